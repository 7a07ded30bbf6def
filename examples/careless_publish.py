"""Publishes one order, and hopes for the best."""

import json
import os

import pika

connection = pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"]))
channel = connection.channel()
channel.basic_publish("", "orders", json.dumps({"order": os.environ["ACKLAB_ID"]}))
connection.close()
