"""Times `acklab test`. benches/real.mjs runs it. With an address, it is a publisher under test."""

from __future__ import annotations

import json
import os
import shlex
import statistics
import sys
import time
from pathlib import Path

import pika
from broker import Broker, running_broker
from invoke import PYTHON, add_user, example, expect, pair, run, shop, started
from vhost import url

CAMPAIGNS = 5
CONFIRMS = 2000
CAMPAIGN_S_MAX = 10
ADDED_MS_MAX = 1


def time_confirms(direct_url: str) -> None:
    """The two ways take turns, so that both meet the same noise."""
    times: list[list[float]] = [[], []]
    channels = []
    for address in (direct_url, os.environ["AMQP_URL"]):
        channels.append(
            channel := pika.BlockingConnection(pika.URLParameters(address)).channel()
        )
        channel.queue_declare("timed", exclusive=True)
        channel.confirm_delivery()
    for _ in range(CONFIRMS):
        for channel, taken in zip(channels, times):
            start = time.perf_counter()
            channel.basic_publish("", "timed", bytes(200))
            taken.append((time.perf_counter() - start) * 1000)
    Path("notes/confirms").write_text(
        json.dumps([statistics.median(it) for it in times])
    )


def measure(broker: Broker) -> bool:
    add_user(broker)
    print(f"| Campaign | Median of {CAMPAIGNS} | Longest |\n|---|---|---|")
    medians = []
    for name, code in (("careless", 1), ("mended", 0)):
        seconds = []
        for _ in range(CAMPAIGNS):
            start = time.monotonic()
            expect(run(broker, *example(name)).code, code)
            seconds.append(time.monotonic() - start)
        medians.append(statistics.median(seconds))
        print(f"| The {name} example | {medians[-1]:.1f} s | {max(seconds):.1f} s |")
    with broker.vhost("direct"):
        timer = f"{PYTHON} {shlex.quote(str(Path(__file__).resolve()))} {url(broker, 'direct')}"
        publish = f"[ -e notes/confirms ] || {timer}; {shop('publish')}"
        with started(
            broker, *pair(publish=publish), "--kinds=nack", "--timeout=5m"
        ) as campaign:
            expect(campaign.end().code, 0)
            direct, proxied = json.loads((campaign.notes / "confirms").read_text())
    print(
        f"\nThe median of {CONFIRMS} confirms: {direct:.2f} ms directly, {proxied:.2f} ms by proxy."
    )
    return max(medians) <= CAMPAIGN_S_MAX and proxied - direct < ADDED_MS_MAX


if __name__ == "__main__":
    if sys.argv[1:]:
        time_confirms(sys.argv[1])
    else:
        with running_broker() as server:
            sys.exit(0 if measure(server) else 1)
