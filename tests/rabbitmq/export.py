#!/usr/bin/env python3
"""Build two set-ups on a throw-away RabbitMQ, and save its exports for the import tests.

Beside them goes observed.json: where the broker put the messages sent down some routes.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from broker import ADMIN, Broker, running_broker
from player import Player

EXPORTS = Path(__file__).resolve().parent / "exports"
MESSAGES = 6
DLX = {"x-dead-letter-exchange": "dlx"}
QUORUM = {"x-queue-type": "quorum"}
CLASSIC = {"x-queue-type": "classic"}

EXCHANGES: dict[str, tuple[str, dict[str, Any]]] = {
    "orders": ("topic", {"alternate-exchange": "unrouted"}),
    "unrouted": ("fanout", {}),
    "dlx": ("topic", {}),
    "limits": ("direct", {}),
    "regions": ("direct", {}),
    "by-header": ("headers", {}),
}
QUEUES: dict[str, dict[str, Any]] = {
    "billing": {"x-dead-letter-exchange": "", "x-dead-letter-routing-key": "billing.retry"},
    "billing.retry": CLASSIC
    | {"x-message-ttl": 5000, "x-dead-letter-exchange": "", "x-dead-letter-routing-key": "billing"},
    "shipping": QUORUM | DLX | {"x-delivery-limit": 5, "x-single-active-consumer": True},
    "audit": {"x-queue-type": "stream"},
    "parked": CLASSIC,
    "strays": CLASSIC | {"x-max-priority": 5},
    "europe": CLASSIC,
    "limit.classic": CLASSIC | DLX | {"x-max-length": 4, "x-overflow": "drop-head"},
    "limit.quorum": QUORUM | DLX | {"x-max-length": 2, "x-overflow": "drop-head"},
    "limit.urgent": CLASSIC,
    "limit.operated": CLASSIC,
    "unfit.classic": CLASSIC,
    "unfit.quorum": QUORUM,
}
LIMITED = [name for name in QUEUES if name.startswith(("limit.", "unfit."))]
# Source, q for a queue or e for an exchange, destination, key.
BINDINGS = [
    ("orders", "q", "billing", "order.*"),
    ("orders", "q", "shipping", "order.paid"),
    ("orders", "q", "audit", "order.#"),
    ("orders", "e", "regions", "region.*"),
    ("orders", "e", "by-header", "tagged.*"),
    ("regions", "q", "europe", "region.eu"),
    ("unrouted", "q", "strays", ""),
    ("dlx", "q", "parked", "#"),
    ("amq.topic", "q", "europe", "eu.#"),
    *[("limits", "q", name, name) for name in LIMITED],
]
# Name, pattern, apply-to, priority, definition.
POLICIES: list[tuple[str, str, str, int, dict[str, Any]]] = [
    ("cap", r"^limit\.", "queues", 1, {"max-length": 3, "overflow": "reject-publish"}),
    ("urgent", r"urgent$", "classic_queues", 5, {"max-length": 5}),
    ("quorum-only", r"urgent$", "quorum_queues", 9, {"max-length": 1}),
    ("unfit", r"^(?!limit)\w+\.(classic|quorum)", "all", 2, {"max-length": 1, "delivery-limit": 7}),
    ("rest", "^regions$", "exchanges", 0, {"alternate-exchange": "unrouted"}),
]
ROUTES = [
    *[("orders", key) for key in ("order.paid", "order.a.b", "typo", "region.eu", "region.us")],
    *[("limits", key) for key in (*LIMITED, "typo")],
    ("amq.topic", "eu.fr"),
    ("", "shipping"),
]


def build_shop(broker: Broker) -> None:
    broker.api("PUT", "vhosts/shop", {"default_queue_type": "quorum"})
    for name, (kind, arguments) in EXCHANGES.items():
        body = {"type": kind, "durable": True, "arguments": arguments}
        broker.api("PUT", f"exchanges/shop/{name}", body)
    for name, arguments in QUEUES.items():
        broker.api("PUT", f"queues/shop/{name}", {"durable": True, "arguments": arguments})
    for source, kind, destination, key in BINDINGS:
        broker.api("POST", f"bindings/shop/e/{source}/{kind}/{destination}", {"routing_key": key})
    for name, pattern, kind, priority, definition in POLICIES:
        body = {"pattern": pattern, "apply-to": kind, "priority": priority}
        broker.api("PUT", f"policies/shop/{name}", body | {"definition": definition})
    body = {"pattern": "operated", "apply-to": "queues", "definition": {"max-length": 2}}
    broker.api("PUT", "operator-policies/shop/ceiling", body)


def observe(broker: Broker, exchange: str, key: str) -> dict[str, Any]:
    """Publish down one route of a new shop, with no consumers."""
    with broker.vhost("shop"):
        build_shop(broker)
        player = Player(broker, "shop")
        player.play({"do": "open", "ch": "p"})
        player.play({"do": "confirm", "ch": "p"})
        publish = {"do": "publish", "ch": "p", "exchange": exchange, "key": key, "msgs": ["m"]}
        answers = [player.play(publish)[-1]["ev"] for _ in range(MESSAGES)]
        # A stream reports its length late, so it is left out.
        looks = [
            player.play({"do": "look", "queue": name})[0] for name in QUEUES if name != "audit"
        ]
        player.finish()
    ready = {look["queue"]: look["ready"] for look in looks if look["ready"]}
    return {"exchange": exchange, "key": key, "answers": answers, "ready": ready}


def build_thousand(broker: Broker) -> None:
    """Ten regions of a hundred queues, the last of which takes their dead letters."""
    broker.api("PUT", "vhosts/fleet")
    broker.permit("fleet", ADMIN)
    player = Player(broker, "fleet")
    player.do_exchange("events", "topic")
    player.do_exchange("everyone", "fanout")
    for number in range(1000):
        region, unit = divmod(number, 100)
        name, last = f"r{region}.u{unit}", f"r{region}.u99"
        arguments = {"x-dead-letter-exchange": "", "x-dead-letter-routing-key": last}
        player.do_queue(name, "classic", args={} if name == last else arguments)
        if name != last:
            player.do_bind(name, "events", f"{name}.*")
            player.do_bind(name, "everyone")
    player.finish()


def main() -> None:
    with running_broker() as broker:
        observed = ",\n".join(json.dumps(observe(broker, *route)) for route in ROUTES)
        (EXPORTS / "observed.json").write_text(f"[\n{observed}\n]\n")
        with broker.vhost("shop"):
            build_shop(broker)
            (EXPORTS / "shop.json").write_bytes(broker.api("GET", "definitions"))
            (EXPORTS / "shop-vhost.json").write_bytes(broker.api("GET", "definitions/shop"))
            broker.control("export_definitions", str(EXPORTS / "shop-ctl.json"))
        build_thousand(broker)
        (EXPORTS / "thousand.json").write_bytes(broker.api("GET", "definitions"))


if __name__ == "__main__":
    main()
