"""It harms nothing. `Campaign.end` checks after every campaign that nothing of it is left."""

from __future__ import annotations

import json
import signal
from collections.abc import Callable
from functools import partial

from broker import APP, PASSWORD, Broker
from programs import wait_until
from vhost import drain, open_channel

from invoke import DONE, USER, check, expect, pair, run, shop, started, survivors

# One child ignores signals, one leaves the group, and one is a daemon with no trace of its origin.
UNRULY = "(trap '' TERM INT HUP; sleep 600) & setsid sleep 600 & (env -i setsid sleep 600 &); "


def a_signal(number: signal.Signals, broker: Broker) -> None:
    with started(broker, *pair(UNRULY + shop("work hangs"))) as campaign:
        campaign.wait_for("acklab-test-*/hanging")
        expect(len(campaign.vhosts_left()), 1)
        expect(sum(it.startswith("sleep") for it in survivors(campaign.folder)), 3)
        campaign.process.send_signal(number)
        campaign.process.send_signal(number)
        expect(campaign.end().code, -number)


def ctrl_c_among_many_runs(broker: Broker) -> None:
    publish = (
        f"if [ -e notes/first ]; then touch notes/second; fi; touch notes/first; {shop('publish')}"
    )
    with started(broker, *pair(publish=publish), "--jobs", "4") as campaign:
        campaign.wait_for("notes/second")
        campaign.process.send_signal(signal.SIGINT)
        expect(campaign.end().code, -signal.SIGINT)


def sigkill_leaves_no_process(broker: Broker) -> None:
    with started(broker, *pair("sleep 600 & " + shop("work hangs"))) as campaign:
        campaign.wait_for("acklab-test-*/hanging")
        campaign.process.kill()
        expect(wait_until(lambda: not survivors(campaign.folder)), True)
        for vhost in campaign.vhosts_left():
            broker.api("DELETE", f"vhosts/{vhost}")


def a_refusal(options: list[str], cause: str, broker: Broker) -> None:
    run(broker, *options).expect_refusal(cause)


def a_login_that_will_not_do(broker: Broker) -> None:
    for login, cause in (
        (f"{USER}:hunter3", "refused the login"),
        (f"{APP}:{PASSWORD}", "administrator"),
    ):
        with started(broker, *pair(), login=login) as campaign:
            campaign.end().expect_refusal(cause)


def other_virtual_hosts_are_untouched(broker: Broker) -> None:
    """The programs ask for one by name, and the export names it too."""
    with broker.vhost("bystander"):
        broker.permit("bystander", USER)
        with open_channel(broker, "bystander") as channel:
            channel.queue_declare("orders", durable=True)
            channel.basic_publish("", "orders", b"precious")
        before = broker.api("GET", "definitions/bystander")
        export = {
            "users": [{"name": "intruder", "password": "x", "tags": []}],
            "vhosts": [{"name": "bystander"}, {"name": "absent"}],
            "queues": [{"name": "extra", "vhost": "bystander", "durable": True}],
            "parameters": [{"component": "shovel", "name": "s", "vhost": "bystander", "value": {}}],
        }
        options = pair(shop("work own-vhost"), shop("publish own-vhost"))
        check(broker, options, {"cut-ack": "holds"}, export)
        expect(broker.api("GET", "definitions/bystander"), before)
        expect(len(list(drain(broker, "bystander"))), 1)
    names = [
        it["name"] for kind in ("users", "vhosts") for it in json.loads(broker.api("GET", kind))
    ]
    expect({"intruder", "absent"} & set(names), set())


def the_proxy_is_on_loopback_and_the_folder_is_new(broker: Broker) -> None:
    """Linux lists a socket that listens on 127.0.0.1 as 0100007F."""
    is_loopback = 'port=${AMQP_URL##*:}; grep -q "0100007F:$(printf %04X "${port%%/*}") 0*:0000 0A" /proc/net/tcp'
    publish = f'{is_loopback} && [ -z "$(ls -A "$ACKLAB_DIR")" ] && {shop("publish")}'
    expect(check(broker, pair(publish=publish), {"duplicate": "holds"}).report["runs"], 2)


def a_kill_reaches_a_worker_in_another_group(broker: Broker) -> None:
    worker = f"setsid {shop('work thorough auto-acks')} & wait"
    check(broker, pair(worker), {"kill-midway": "auto-ack"})


SHORT = ["--timeout", "10s"]
REFUSALS = {
    "a worker that never connects": (pair(UNRULY + "sleep 600") + SHORT, "did not connect"),
    "a worker that hangs": (pair(shop("work hangs")) + SHORT, "still unacknowledged"),
    "a publisher that hangs": (pair(publish=UNRULY + "yes | sleep 600") + SHORT, "still running"),
    "effects that hang": (pair(effects=UNRULY + "sleep 600") + SHORT, "did not end"),
    "a worker that exits": (pair('echo "oops at $AMQP_URL"'), "oops at amqp://tester:***@"),
    "a publisher that fails": (pair(publish="exit 3"), "--publish command failed"),
    "a publisher that sends nothing": (pair(publish="true"), "saw no publish"),
    "effects that are missing": (pair(effects="./no-such-program"), "--effects command failed"),
    "effects that are always there": (pair(effects="echo $ACKLAB_ID"), "before anything"),
    "effects that come double": (pair(effects=f"{DONE}; {DONE}"), "printed 2 lines"),
    "effects that never come": (pair(effects="true") + SHORT, "printed no line"),
}

CHECKS: dict[str, Callable[[Broker], None]] = {
    **{
        f"harmless: {it.name}": partial(a_signal, it)
        for it in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    },
    **{f"harmless: {name}": partial(a_refusal, *case) for name, case in REFUSALS.items()},
    **{
        f"harmless: {it.__name__}": it
        for it in (
            a_login_that_will_not_do,
            ctrl_c_among_many_runs,
            sigkill_leaves_no_process,
            other_virtual_hosts_are_untouched,
            the_proxy_is_on_loopback_and_the_folder_is_new,
            a_kill_reaches_a_worker_in_another_group,
        )
    },
}
