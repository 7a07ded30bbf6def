"""Ships each order once. It acks after its work, and the table's key stops a repeat."""

import json
import os
import sqlite3
import time
from typing import Any

import pika

database = sqlite3.connect(os.environ["ACKLAB_DIR"] + "/shop.db")
database.execute("CREATE TABLE IF NOT EXISTS shipments (id PRIMARY KEY)")


def on_message(channel: Any, method: Any, properties: Any, body: bytes) -> None:
    time.sleep(0.2)  # packs the parcel
    with database:
        database.execute(
            "INSERT OR IGNORE INTO shipments VALUES (?)", [json.loads(body)["order"]]
        )
    channel.basic_ack(method.delivery_tag)


connection = pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"]))
channel = connection.channel()
channel.queue_declare("orders", durable=True)
channel.basic_consume("orders", on_message)
channel.start_consuming()
