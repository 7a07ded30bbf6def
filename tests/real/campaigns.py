"""Runs `acklab test` on programs whose flaws are known, against a real RabbitMQ."""

from __future__ import annotations

import subprocess
import sys
import time
import traceback
import xml.etree.ElementTree as ET
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from broker import Broker, running_broker
from programs import ROOT

import generated
import harmless
from invoke import (
    PROGRAMS,
    PYTHON,
    Ended,
    add_user,
    check,
    example,
    expect,
    pair,
    run,
    shop,
    started,
)

# A campaign mostly waits.
AT_A_TIME = 4
CARELESS = {
    # pika's close raises an error, so this publisher does fail.
    "cut-publish": "holds",
    "cut-confirm": "not applicable",
    "nack": "no-confirms",
    "unroutable": "not-mandatory",
    "duplicate": "not-idempotent",
    "cut-delivery": "holds",
    "cut-ack": "not-idempotent",
    "kill-after-delivery": "holds",
    "kill-midway": "early-ack",
    "kill-after-ack": "early-ack",
    "kill-before-ack": "holds",
}
EXPORT = {
    "vhosts": [{"name": "/"}, {"name": "live", "metadata": {"default_queue_type": "quorum"}}],
    "exchanges": [
        {"vhost": "live", "name": name, "type": kind, "durable": True, "arguments": {}}
        for name, kind in (("shop", "direct"), ("rest", "fanout"))
    ],
    "queues": [
        {"vhost": "live", "name": name, "durable": True, "arguments": {}}
        for name in ("orders", "parked")
    ],
    "bindings": [
        {"vhost": "live", "source": source, "destination": queue, "routing_key": "order"}
        | {"destination_type": "queue", "arguments": {}}
        for source, queue in (("shop", "orders"), ("rest", "parked"))
    ],
    "parameters": [
        {"vhost": "live", "component": "operator_policy", "name": "cap"}
        | {
            "value": {
                "pattern": "",
                "priority": 0,
                "definition": {"max-length": 9},
                "apply-to": "queues",
            }
        }
    ],
    "policies": [
        {"vhost": "live", "name": kind, "apply-to": kind, "pattern": pattern}
        | {"definition": {key: "rest"}, "priority": 0}
        for kind, pattern, key in (
            ("queues", "^orders$", "dead-letter-exchange"),
            ("exchanges", "^shop$", "alternate-exchange"),
        )
    ],
}


def celery(is_mended: bool) -> list[str]:
    start = f"cd {PROGRAMS} && MENDED={int(is_mended)} {PYTHON}"
    return pair(f"{start} -m celery -A celery_shop worker -c 1 -E", f"{start} celery_shop.py")


AIO = f"{PYTHON} {PROGRAMS}/aio_shop.py"
CASES: dict[str, tuple[list[str], dict[str, str]]] = {
    "Celery as it comes": (
        celery(False),
        {"nack": "no-confirms", "cut-delivery": "holds", "kill-after-ack": "early-ack"},
    ),
    "Celery, mended": (celery(True), {"cut-confirm": "holds", "kill-before-ack": "holds"}),
    "aio-pika": (
        pair(f"{AIO} work", f"{AIO} publish"),
        {"nack": "holds", "unroutable": "ignores-return", "cut-ack": "not-idempotent"},
    ),
    "slow work after an automatic ack": (
        pair(shop("work slow auto-acks")),
        {"cut-confirm": "holds", "cut-delivery": "auto-ack", "cut-ack": "not applicable"},
    ),
    "an id that is recorded before the work": (
        pair(shop("work thorough claims-first")),
        {"kill-after-delivery": "holds", "kill-midway": "skips-unfinished"},
    ),
    "a compressed body": (
        pair(shop("work compresses repeats"), shop("publish compresses")),
        {"duplicate": "not-idempotent", "kill-before-ack": "not-idempotent"},
    ),
    "two workers": (
        [*pair(shop("work repeats")), "--worker", shop("work repeats")],
        {"kill-after-delivery": "holds", "kill-before-ack": "not-idempotent"},
    ),
    "two queues": (
        [*pair(shop("work auto-acks")), "--worker", shop("work audits")],
        {"cut-delivery audit": "holds", "cut-delivery orders": "auto-ack"},
    ),
    "an outbox": (
        [
            *pair(publish='touch "$ACKLAB_DIR/outbox-$ACKLAB_ID"'),
            "--worker",
            shop("relay optional"),
        ],
        {"cut-publish": "holds", "unroutable": "not-mandatory"},
    ),
    "polling and transactions": (
        pair(shop("work polls repeats"), shop("publish transacts")),
        {"cut-confirm": "holds", "cut-ack": "not-idempotent"},
    ),
    "a reject with nowhere to go": (
        pair(shop("work rejects-repeats")),
        {"cut-delivery": "rejects"},
    ),
    "an auto-delete queue": (pair(shop("work auto-deletes")), {"cut-delivery": "queue-forgets"}),
    "no fault that applies": (pair(shop("work auto-acks")), {"cut-ack": "not applicable"}),
}


def case(options: list[str], verdicts: dict[str, str], broker: Broker) -> None:
    check(broker, options, verdicts)


def an_export_gives_the_topology(broker: Broker) -> None:
    options = pair(shop("work declares-nothing rejects-repeats"))
    verdicts = {"nack": "holds", "unroutable": "not applicable", "cut-delivery": "holds"}
    last = check(broker, options, verdicts, EXPORT).report["results"][-1]
    expect((last["fate"], "parked" in last["why"]), ("dead", True))


def a_worker_that_never_reconnects_is_restarted(broker: Broker) -> None:
    options = [*pair(shop("work never-reconnects")), "--timeout", "16s"]
    last = check(broker, options, {"cut-delivery": "holds"}).report["results"][-1]
    expect("restarted it" in last["why"], True)


def a_worker_that_needs_a_lock_runs_alone(broker: Broker) -> None:
    options = [*pair(f"flock -n notes/lock {shop('work')}"), "--jobs", "2"]
    ended = check(broker, options, {"nack": "holds", "duplicate": "holds"})
    expect("run alone" in ended.errors, True)


def expect_of_example(ended: Ended, code: int, verdicts: dict[str, str]) -> None:
    """A busy machine can miss the middle of an example's 200 ms. Longer work tests that kill."""
    if (midway := ended.verdicts["kill-midway"]) in ("holds", "not applicable"):
        verdicts = verdicts | {"kill-midway": midway}
    ended.expect(code, verdicts)


def the_careless_example(broker: Broker) -> None:
    reports = [f"--report=notes/report.{suffix}" for suffix in ("xml", "md", "txt", "html")]
    with started(broker, *example("careless"), *reports) as campaign:
        expect_of_example(ended := campaign.end(), 1, CARELESS)
        suite = ET.parse(campaign.notes / "report.xml")
        expect(
            [len(suite.findall(f".//{it}")) for it in ("testcase", "failure", "skipped")],
            [
                12,
                len(ended.report["findings"]),
                list(ended.verdicts.values()).count("not applicable"),
            ],
        )
        for suffix in ("md", "txt"):
            expect(
                "acked before its work" in (campaign.notes / f"report.{suffix}").read_text(), True
            )
        page = [ROOT / "tests/real/page.mjs", campaign.notes / "report.html"]
        subprocess.run(["node", *page], check=True)


def the_mended_example(broker: Broker) -> None:
    expect_of_example(run(broker, *example("mended")), 0, dict.fromkeys(CARELESS, "holds"))


Check = Callable[[Broker], None]


def named(*checks: Check) -> dict[str, Check]:
    return {it.__name__.replace("_", " "): it for it in checks}


# These have the machine to themselves: they are heavy, or their work is too short for a busy one.
ALONE = named(the_careless_example, the_mended_example, generated.twenty_repeats_agree)
TOGETHER: dict[str, Check] = {
    **generated.CHECKS,
    **{name: partial(case, *it) for name, it in CASES.items()},
    **named(
        an_export_gives_the_topology,
        a_worker_that_never_reconnects_is_restarted,
        a_worker_that_needs_a_lock_runs_alone,
    ),
    **harmless.CHECKS,
}


def passes(broker: Broker, name: str) -> bool:
    start = time.monotonic()
    try:
        (ALONE | TOGETHER)[name](broker)
    except Exception:  # noqa: BLE001 (each failure is printed, and the other checks go on)
        print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok {name} ({time.monotonic() - start:.0f} s)", flush=True)
    return True


def check_all(broker: Broker, wanted: list[str]) -> bool:
    add_user(broker)
    results: list[bool] = []
    for checks, at_a_time in ((ALONE, 1), (TOGETHER, AT_A_TIME)):
        names = [name for name in checks if not wanted or any(it in name for it in wanted)]
        with ThreadPoolExecutor(at_a_time) as pool:
            results += pool.map(partial(passes, broker), names)
    return bool(results) and all(results)


if __name__ == "__main__":
    with running_broker() as server:
        sys.exit(0 if check_all(server, sys.argv[1:]) else 1)
