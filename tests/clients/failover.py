"""Runs the samples of a three-node scenario against a real cluster, and kills the node that they start at."""

from __future__ import annotations

import contextlib
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cluster import NODES, Cluster, running_cluster
from outcomes import PUBLISHERS
from programs import Program
from tap import Tap, tapping
from vhost import url

MESSAGES = 12
# The last node, so that "the next" has to go round to the first.
START = 3


@dataclass
class Pair:
    """A publisher and a consumer, with a tap in front of each node."""

    name: str
    publisher: Program
    consumer: Program
    taps: dict[int, Tap]

    def addresses(self) -> str:
        return ", ".join(url(tap, self.name) for tap in self.taps.values())

    def nodes_sent(self, method: str) -> set[int]:
        return {node for node, tap in self.taps.items() if tap.sent(method)}


def pair(
    stack: contextlib.ExitStack, cluster: Cluster, home: Path, language: str, mode: str
) -> Pair:
    name = stack.enter_context(cluster.vhost(f"{language}-{mode}"))
    scenario = f"""
        broker.nodes = 3
        publisher = {{ node = {START}, messages = {MESSAGES}, interval = "500ms", confirms = "{mode}" }}
        consumer.node = {START}
    """
    return Pair(
        name,
        Program(home / name, scenario, language, "publisher"),
        Program(home / name, scenario, language, "consumer"),
        {n: stack.enter_context(tapping(cluster.nodes[n].port)) for n in NODES},
    )


def fail_over(cluster: Cluster, home: Path) -> None:
    """The node is also the queues' leader. No work is lost or repeated, though it never returns."""
    with contextlib.ExitStack() as stack:
        pairs = [pair(stack, cluster, home, *kind) for kind in PUBLISHERS]
        for it in pairs:
            stack.enter_context(it.consumer.running(it.addresses()))
        for it in pairs:
            it.consumer.wait_for("ready")
        for it in pairs:
            stack.enter_context(it.publisher.running(it.addresses()))
        for it in pairs:
            it.consumer.wait_for("m1 done")
        cluster.kill([START])
        for it in pairs:
            it.publisher.wait_for(" confirmed", MESSAGES)
            for number in range(1, MESSAGES + 1):
                it.consumer.wait_for(f"m{number} done")
            assert it.consumer.output().count(" done") == MESSAGES, it.consumer.output()
            for method in ("Basic.Publish", "Basic.Consume"):
                assert it.nodes_sent(method) == {START, 1}, (it.name, method)
            print(f"ok   failover-{it.name}", flush=True)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with (
        tempfile.TemporaryDirectory(prefix="acklab-client-") as home,
        running_cluster() as cluster,
    ):
        fail_over(cluster, Path(home))


if __name__ == "__main__":
    main()
