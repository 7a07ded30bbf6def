"""A throw-away three-node RabbitMQ on loopback, whose nodes can be stopped and cut off.

Each node has its own epmd, where the names of its peers lead to relays. A relay that holds its
bytes back, with the sockets still open, is what a partition looks like to Erlang.
"""

from __future__ import annotations

import contextlib
import itertools
import secrets
import socket
import struct
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from broker import APP, HOST, PASSWORD, START_TIMEOUT_S, Broker

NODES = (1, 2, 3)

# One scheduler each and no busy waiting, so that three nodes fit on a small machine.
ERLANG_FLAGS = "+S 1 +sbwt none +sbwtdcpu none +sbwtdio none"

# A node must have been heard from for a few polls before its silence starts an election.
ACQUAINTED_S = 15

FORMATION = "cluster_formation.peer_discovery_backend = classic_config\n" + "".join(
    f"cluster_formation.classic_config.nodes.{node} = acklab{node}@localhost\n" for node in NODES
)


def in_background(work: Callable[..., None], *args: object) -> None:
    threading.Thread(target=work, args=args, daemon=True).start()


def eventually(attempt: Callable[[], object]) -> None:
    """Repeats something that fails until a node is ready for it."""
    deadline = time.monotonic() + START_TIMEOUT_S
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError, RuntimeError):
            attempt()
            return
        time.sleep(0.2)
    attempt()


class Relay:
    """Carries the connections that one node makes to another, while `passing` is set."""

    def __init__(self, target_port: int) -> None:
        self.target_port = target_port
        self.listener = socket.create_server((HOST, 0))
        self.port: int = self.listener.getsockname()[1]
        self.passing = threading.Event()
        self.passing.set()
        in_background(self._accept)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                in_background(self._join, self.listener.accept()[0])

    def _join(self, near: socket.socket) -> None:
        self.passing.wait()
        target = (HOST, self.target_port)
        with near, contextlib.suppress(OSError), socket.create_connection(target) as far:
            for sock in (near, far):
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            in_background(self._carry, far, near)
            self._carry(near, far)

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.passing.wait()
                sink.sendall(data)
        self.passing.wait()  # a close does not cross a partition either
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


def register(epmd_port: int, name: str, port: int) -> socket.socket:
    """Gives `name` a port in an epmd (ALIVE2_REQ), for as long as the socket stays open."""
    eventually(lambda: socket.create_connection((HOST, epmd_port)).close())
    sock = socket.create_connection((HOST, epmd_port))
    request = struct.pack(">cHcBHHH", b"x", port, b"M", 0, 6, 6, len(name))
    request += name.encode() + b"\0\0"
    sock.sendall(struct.pack(">H", len(request)) + request)
    if sock.recv(2, socket.MSG_WAITALL)[1:] != b"\0":
        raise RuntimeError(f"epmd refused {name}")
    return sock


class Cluster:
    """Nodes 1 to 3, with RabbitMQ's default timers. Use `running_cluster` to get one."""

    def __init__(self, home: Path, stack: contextlib.ExitStack) -> None:
        self.nodes: dict[int, Broker] = {}
        self.relays: dict[tuple[int, int], Relay] = {}
        self.down = set(NODES)
        self.isolated: set[int] = set()
        self.last_start = time.monotonic()
        cookie = secrets.token_hex(16)
        for number in NODES:
            folder = home / str(number)
            folder.mkdir()
            node = self.nodes[number] = Broker(folder, quick_timers=False)
            node.env["RABBITMQ_NODENAME"] = f"acklab{number}@localhost"
            node.env["RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS"] = ERLANG_FLAGS
            with (folder / "rabbitmq.conf").open("a") as config:
                config.write(FORMATION)
            (folder / ".erlang.cookie").write_text(cookie)
            (folder / ".erlang.cookie").chmod(0o400)
            stack.enter_context(node.supervised())
        for near, far in itertools.permutations(NODES, 2):
            relay = self.relays[near, far] = Relay(self.nodes[far].dist_port)
            stack.enter_context(relay.listener)
            stack.enter_context(register(self.nodes[near].epmd_port, f"acklab{far}", relay.port))

    def in_majority(self) -> set[int]:
        """The running nodes that can reach a majority."""
        together = set(NODES) - self.down - self.isolated
        return together if 2 * len(together) > len(NODES) else set()

    def start(self, nodes: Iterable[int]) -> None:
        """Starts them side by side, as a node does not finish booting without a majority."""
        numbers = self.down.intersection(nodes)
        with ThreadPoolExecutor(len(NODES)) as pool:
            list(pool.map(Broker.start, (self.nodes[number] for number in numbers)))
        # A node listens a moment before it counts as running, and would miss a new virtual host.
        for number in numbers:
            eventually(partial(self.nodes[number].api, "GET", "health/checks/is-in-service"))
        self.down -= numbers
        if numbers:
            self.last_start = time.monotonic()

    def kill(self, nodes: Iterable[int]) -> None:
        numbers = set(nodes)
        for number in numbers:
            self.nodes[number].send_stop(kill=True)
        self._await_end(numbers, kill=True)

    def stop(self, nodes: Iterable[int]) -> None:
        self._await_end(set(nodes), kill=False)

    def _await_end(self, numbers: set[int], kill: bool) -> None:
        for number in sorted(numbers):
            self.nodes[number].stop(kill)
        self.down |= numbers

    def isolate(self, nodes: Iterable[int]) -> None:
        """Cuts each off from all other nodes. Clients still reach it."""
        time.sleep(max(0, self.last_start + ACQUAINTED_S - time.monotonic()))
        self.isolated.update(nodes)
        for ends, relay in self.relays.items():
            if self.isolated.intersection(ends):
                relay.passing.clear()

    def heal(self) -> None:
        self.isolated.clear()
        for relay in self.relays.values():
            relay.passing.set()

    def restore(self) -> None:
        self.heal()
        self.start(NODES)

    @contextlib.contextmanager
    def vhost(self, name: str) -> Iterator[str]:
        """An empty virtual host. The cluster is made whole again before it is removed."""
        with self.nodes[1].vhost(name):
            try:
                yield name
            finally:
                self.restore()


def form(stack: contextlib.ExitStack) -> Cluster:
    """Starts three blank nodes. If that fails, nothing of them is left."""
    with contextlib.ExitStack() as attempt:
        home = attempt.enter_context(tempfile.TemporaryDirectory(prefix="acklab-cluster-"))
        cluster = Cluster(Path(home), attempt)
        cluster.start(NODES)
        stack.push(attempt.pop_all())
    return cluster


@contextlib.contextmanager
def running_cluster() -> Iterator[Cluster]:
    with contextlib.ExitStack() as stack:
        try:
            cluster = form(stack)
        except RuntimeError as error:
            # A blank node can fail to boot while it joins its peers, with `erpc noconnection`.
            print(f"{error}\nThe cluster is formed a second time.", file=sys.stderr)
            cluster = form(stack)
        cluster.nodes[1].api("PUT", f"users/{APP}", {"password": PASSWORD, "tags": ""})
        yield cluster
