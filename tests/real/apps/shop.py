"""A pika publisher and worker with no flaw. Each word after the role gives them one habit."""

from __future__ import annotations

import json
import os
import sys
import time
import zlib
from pathlib import Path
from typing import Any

import pika

ROLE, *HABITS = sys.argv[1:]
FOLDER = Path(os.environ["ACKLAB_DIR"])
QUEUE = "audit" if "audits" in HABITS else "orders"
WORK_S = 2.5 if "slow" in HABITS else 1 if "thorough" in HABITS else 0.2


def publish(channel: Any, order: str) -> None:
    body = json.dumps({"order": order, "card": "s3cr3t-body" * 30_000}).encode()
    body = zlib.compress(body) if "compresses" in HABITS else body
    if "transacts" in HABITS:
        channel.tx_select()
    else:
        channel.confirm_delivery()
    channel.basic_publish("shop", "order", body, mandatory="optional" not in HABITS)
    if "transacts" in HABITS:
        channel.tx_commit()


def work(body: bytes) -> None:
    order = json.loads(zlib.decompress(body) if "compresses" in HABITS else body)["order"]
    if "claims-first" in HABITS:
        if (FOLDER / "claim").exists():
            return
        (FOLDER / "claim").touch()
    time.sleep(WORK_S)
    if "repeats" in HABITS:
        with (FOLDER / "done").open("a") as done:
            print(order, file=done)
    else:
        (draft := FOLDER / str(os.getpid())).write_text(order + "\n")
        draft.replace(FOLDER / "done")


def on_message(channel: Any, method: Any, properties: Any, body: bytes) -> None:
    if "hangs" in HABITS:
        (FOLDER / "hanging").touch()
        time.sleep(600)
    if "rejects-repeats" in HABITS and method.redelivered:
        channel.basic_reject(method.delivery_tag, requeue=False)
        return
    if "audits" not in HABITS:
        work(body)
    if "auto-acks" not in HABITS:
        channel.basic_ack(method.delivery_tag)


def consume(channel: Any) -> None:
    if "declares-nothing" not in HABITS:
        channel.exchange_declare("shop", "direct")
        channel.queue_declare(QUEUE, durable=True, auto_delete="auto-deletes" in HABITS)
        channel.queue_bind(QUEUE, "shop", "order")
    while "polls" in HABITS:
        if (got := channel.basic_get(QUEUE))[0]:
            on_message(channel, *got)
        time.sleep(0.05)
    channel.basic_consume(QUEUE, on_message, auto_ack="auto-acks" in HABITS)
    try:
        channel.start_consuming()
    finally:
        time.sleep(600 if "never-reconnects" in HABITS else 0)


def relay(channel: Any) -> None:
    while True:
        for row in FOLDER.glob("outbox-*"):
            publish(channel, row.name.removeprefix("outbox-"))
            row.unlink()
        time.sleep(0.05)


parameters = pika.URLParameters(os.environ["AMQP_URL"])
if "own-vhost" in HABITS:
    parameters.virtual_host = "bystander"
with pika.BlockingConnection(parameters) as connection:
    if ROLE == "publish":
        publish(connection.channel(), os.environ["ACKLAB_ID"])
    else:
        {"work": consume, "relay": relay}[ROLE](connection.channel())
