"""A Celery task, as it comes or (with MENDED=1) with late acks and confirms. Run it to publish."""

import os
import time
from pathlib import Path

from celery import Celery  # type: ignore[import-untyped]

IS_MENDED = os.environ.get("MENDED") == "1"
DONE = Path(os.environ["ACKLAB_DIR"]) / "done"

app = Celery("shop", broker=os.environ["AMQP_URL"])
app.conf.task_acks_late = IS_MENDED
app.conf.broker_transport_options = {"confirm_publish": IS_MENDED}


@app.task(name="ship")
def ship(order: str) -> None:
    time.sleep(1)
    if not (IS_MENDED and DONE.exists()):
        with DONE.open("a") as done:
            print(order, file=done)


if __name__ == "__main__":
    ship.delay(os.environ["ACKLAB_ID"])
