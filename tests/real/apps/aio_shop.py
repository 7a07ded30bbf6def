"""An aio-pika pair as its guide has them: confirms and late acks, and no look for a repeat."""

import asyncio
import os
import sys
from pathlib import Path

import aio_pika


async def on_message(message: aio_pika.abc.AbstractIncomingMessage) -> None:
    async with message.process():
        await asyncio.sleep(0.2)
        with (Path(os.environ["ACKLAB_DIR"]) / "done").open("a") as done:
            print(message.body.decode(), file=done)


async def main() -> None:
    async with await aio_pika.connect_robust(os.environ["AMQP_URL"]) as connection:
        channel = await connection.channel()
        if sys.argv[1] == "publish":
            message = aio_pika.Message(os.environ["ACKLAB_ID"].encode())
            await channel.default_exchange.publish(message, routing_key="orders")
        else:
            await (await channel.declare_queue("orders", durable=True)).consume(on_message)
            await asyncio.Future()


asyncio.run(main())
