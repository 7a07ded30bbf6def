"""Publishes one order, and fails unless the broker confirms that a queue has it."""

import json
import os

import pika

connection = pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"]))
channel = connection.channel()
channel.confirm_delivery()  # a nack, a return or a lost connection now raises an error
body = json.dumps({"order": os.environ["ACKLAB_ID"]})
persistent = pika.BasicProperties(delivery_mode=pika.DeliveryMode.Persistent)
channel.basic_publish("", "orders", body, persistent, mandatory=True)
connection.close()
