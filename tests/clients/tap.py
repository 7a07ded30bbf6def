"""A relay on loopback that records what clients send to the broker."""

from __future__ import annotations

import contextlib
import socket
import socketserver
import threading
from collections.abc import Iterator
from typing import Any

from broker import HOST
from pika import frame

# The class and method numbers of `basic.publish`.
PUBLISH = b"\x00\x3c\x00\x28"


def pump(
    source: socket.socket,
    sink: socket.socket,
    record: bytearray,
    stop: threading.Event | None = None,
) -> None:
    """With `stop`, nothing is passed on from the first publish, which sets it."""
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            record += data
            if stop and PUBLISH in record:
                stop.set()
            else:
                sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


class Relay(socketserver.BaseRequestHandler):
    server: Tap

    def handle(self) -> None:
        try:
            broker = socket.create_connection((HOST, self.server.broker_port))
        except ConnectionRefusedError:
            return  # the node is down, which the client sees as a closed socket
        self.server.streams.append(sent := bytearray())
        with broker:
            for end in (broker, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = threading.Thread(
                target=pump, args=(broker, self.request, bytearray()), daemon=True
            )
            back.start()
            stop = self.server.stopped if self.server.stops_at_publish else None
            pump(self.request, broker, sent, stop)
            back.join()


class Tap(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, broker_port: int, stops_at_publish: bool) -> None:
        super().__init__((HOST, 0), Relay)
        self.broker_port, self.port = broker_port, self.server_address[1]
        self.stops_at_publish, self.stopped = stops_at_publish, threading.Event()
        self.streams: list[bytearray] = []
        """What was sent on each connection."""

    def sent(self, name: str) -> list[Any]:
        """The methods with a name such as `Basic.Ack`, from every connection."""
        methods = []
        for stream in map(bytes, self.streams):
            while (decoded := frame.decode_frame(stream))[1]:
                stream = stream[decoded[0] :]
                if isinstance(decoded[1], frame.Method):
                    methods.append(decoded[1].method)
        return [method for method in methods if method.NAME == name]


@contextlib.contextmanager
def tapping(broker_port: int, stops_at_publish: bool = False) -> Iterator[Tap]:
    with Tap(broker_port, stops_at_publish) as tap:
        threading.Thread(target=tap.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield tap
        finally:
            tap.shutdown()
