"""Plays cases on a cluster. Cases with the same faults and waits go through them together."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from pika import spec

from clients import Channel, Event
from cluster import NODES, Cluster
from player import Player, Step, arguments_of
from record import UNPLAYABLE, Case

Outcome = list[list[Event] | None]  # what each step saw; None for one that does not settle

# The steps that act on the whole cluster, and how long each is left to take effect, in seconds.
SHARED = {"kill": 1.5, "stop": 1.5, "start": 3.0, "isolate": 0.0, "heal": 3.0, "wait": 0.0}

PATIENCE_S = 30  # for an answer that must come
SILENCE_S = 1.0  # for one from a node that has no majority
QUIET_S = 0.15
STAGGER_S = 0.0005  # so that the copies of a race meet the fault at different stages
# A node that is killed within half a second of a declare forgets its share of that quorum queue.
SETTLE_IN_S = 1.5


def settles(step: Step) -> bool:
    return bool(step.get("settle", True))


def outcomes(case: Case) -> list[Outcome]:
    """The recorded outcomes: the steps' own, then each that `or` lists by its differences."""
    first = [step.get("saw") for step in case["steps"]]
    if all(saw is None for saw in first):
        return []
    changes: list[dict[str, list[Event]]] = [{}, *case.get("or", [])]
    return [[other.get(str(n), saw) for n, saw in enumerate(first, 1)] for other in changes]


def placement(case: Case) -> dict[int, int]:
    """The real node for each of a case's. Nodes are alike, so its first fault can hit node 1."""
    struck = [node for step in case["steps"] for node in step.get("nodes", [])]
    return dict(zip(dict.fromkeys([*struck, *NODES]), NODES, strict=True))


def shared_steps(case: Case) -> list[Step]:
    """The faults and waits of a case, as the real nodes get them."""
    real = placement(case)
    steps = [{"do": s["do"], **arguments_of(s)} for s in case["steps"] if s["do"] in SHARED]
    return [
        s | {"nodes": sorted(real[n] for n in s["nodes"])} if "nodes" in s else s for s in steps
    ]


class ClusterPlayer(Player):
    """One case's clients. Silence is an outcome here, so an answer may be waited for in vain."""

    def __init__(self, cluster: Cluster, vhost: str, real: dict[int, int]) -> None:
        super().__init__(cluster.nodes[real[1]], vhost)
        self.cluster = cluster
        self.real = real
        self.node_of: dict[str, int] = {}  # each connection's real node
        self.allowed: list[list[Event]] = []  # what this step may see, if it has been recorded
        self.is_patient = True  # a `wait` is not, as it must last as long as it says

    def _settle(self) -> None:
        clients = self.clients
        if self.allowed:
            clients.listen(PATIENCE_S, lambda: self.looked + clients.seen() in self.allowed)
        channels = [channel for channel in clients.channels.values() if channel.served]
        for channel in channels:
            if not channel.replies_due:
                with contextlib.suppress(ConnectionError):
                    channel.request(spec.Channel.Flow(active=True))  # changes nothing

        def answered(channel: Channel) -> bool:
            return not (channel.served and (channel.replies_due or channel.unconfirmed))

        majority = self.cluster.in_majority()
        sure = [c for c in channels if self.node_of[c.connection.name] in majority]
        clients.listen(SILENCE_S, lambda: all(map(answered, channels)))
        if self.is_patient and not self.cluster.isolated:
            clients.listen(PATIENCE_S, lambda: all(map(answered, sure)))
        count = -1
        while count != clients.event_count():
            count = clients.event_count()
            clients.listen(QUIET_S)

    def _administer(self, node: int) -> None:
        self.admin.cut()
        self.broker = self.cluster.nodes[self.real[node]]
        self.admin = self._connect_admin()

    def do_open(self, ch: str, conn: str | None = None, heartbeat: int = 0, node: int = 1) -> None:
        real = self.node_of.setdefault(conn or ch, self.real[node])
        self.clients.open(ch, conn or ch, self.cluster.nodes[real].port, heartbeat)

    def do_look(self, queue: str, drain: bool = False, node: int = 1) -> None:
        self._administer(node)
        # No client is told of a requeue or a recovery, so ask until the length is a recorded one.
        lengths = [saw[0].get("ready") for saw in self.allowed]
        deadline = time.monotonic() + PATIENCE_S
        while lengths and self._ready(queue) not in lengths and time.monotonic() < deadline:
            self.clients.listen(QUIET_S)
        super().do_look(queue, drain)

    def do_declare(self, ch: str, queue: str, type: str) -> None:
        arguments = {"x-queue-type": type}
        self.clients[ch].request(spec.Queue.Declare(queue=queue, durable=True, arguments=arguments))


@dataclass
class Run:
    """One case on its way through an outage that it may share with others."""

    case: Case
    player: ClusterPlayer
    saw: Outcome = field(default_factory=list)
    error: str | None = None

    def _steps_left(self) -> list[Step]:
        return [] if self.error else self.case["steps"][len(self.saw) :]

    def _take(self, step: Step, act: Callable[[], Any]) -> None:
        player, done = self.player, len(self.saw)
        possible = [outcome[done] for outcome in outcomes(self.case) if outcome[:done] == self.saw]
        player.allowed = [saw for saw in possible if saw is not None]
        player.is_patient = step["do"] != "wait"
        try:
            player.looked = []
            act()
            self.saw.append(player.observe() if settles(step) else None)
        except UNPLAYABLE as error:
            self.error = f"step {done + 1} could not be played: {error!r}"

    def play_own_steps(self, unsettled_too: bool) -> None:
        """Plays up to the next shared step, or up to the unsettled steps that lead into it."""
        while (left := self._steps_left()) and left[0]["do"] not in SHARED:
            ahead = next((step for step in left if step["do"] in SHARED or settles(step)), left[-1])
            if ahead["do"] in SHARED and not unsettled_too:
                return
            self._take(left[0], lambda: self.player.perform(left[0]))

    def sit_through(self, shared: Future[None]) -> None:
        def listen(step: Step) -> None:
            while not shared.done():
                self.player.clients.listen(0.1)
            self.player.clients.listen(SHARED[step["do"]] if settles(step) else 0)

        if left := self._steps_left():
            self._take(left[0], lambda: listen(left[0]))


def perform_shared(cluster: Cluster, step: Step) -> None:
    if step["do"] == "wait":
        time.sleep(step["ms"] / 1000)
    else:
        getattr(cluster, step["do"])(**arguments_of(step))


def play_together(cluster: Cluster, name: str, cases: list[Case]) -> list[Run]:
    """Plays cases that have the same `shared_steps`, each in a virtual host of its own."""
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(len(cases) + 1) as pool:
        runs = []
        for number, case in enumerate(cases):
            vhost = stack.enter_context(cluster.vhost(f"{name}-{number}"))
            runs.append(Run(case, ClusterPlayer(cluster, vhost, placement(case))))
            stack.callback(runs[-1].player.finish)
        for number, step in enumerate(shared_steps(cases[0])):
            list(pool.map(Run.play_own_steps, runs, [False] * len(runs)))
            time.sleep(SETTLE_IN_S if number == 0 else 0)
            for run in runs:
                time.sleep(STAGGER_S)
                run.play_own_steps(unsettled_too=True)
            shared = pool.submit(perform_shared, cluster, step)
            list(pool.map(Run.sit_through, runs, [shared] * len(runs)))
            shared.result()
        list(pool.map(Run.play_own_steps, runs, [True] * len(runs)))
    return runs
