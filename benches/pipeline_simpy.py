"""The pipeline of pipeline.toml in SimPy, with no faults and no ledger. Prints one line of JSON."""

from __future__ import annotations

import json
import statistics
import time
import tomllib
from collections.abc import Generator
from pathlib import Path
from typing import Any

import simpy

RUNS = 3
Process = Generator[simpy.Event, Any, None]


def microseconds(duration: str) -> int:
    return 1000 * int(duration.removesuffix("ms"))


class Pipeline:
    def __init__(self, scenario: dict[str, Any]) -> None:
        self.env = simpy.Environment()
        self.messages: int = scenario["publisher"]["messages"]
        self.latency = microseconds(scenario["network"]["latency"])
        self.sync = microseconds(scenario["broker"]["sync"])
        self.work = microseconds(scenario["consumer"]["work"])
        self.unconfirmed = simpy.Container(self.env, scenario["publisher"]["window"])
        self.unacked = simpy.Container(self.env, scenario["consumer"]["prefetch"])
        self.inbox = simpy.Store(self.env)
        self.confirmed = 0
        self.done: set[int] = set()

    def publisher(self) -> Process:
        for message in range(self.messages):
            yield self.unconfirmed.put(1)
            self.env.process(self.publish(message))

    def publish(self, message: int) -> Process:
        yield self.env.timeout(self.latency)
        yield self.env.timeout(self.sync)
        self.inbox.put(message)
        yield self.env.timeout(self.latency)
        self.confirmed += 1
        self.unconfirmed.get(1)

    def broker(self) -> Process:
        while True:
            yield self.unacked.put(1)
            message = yield self.inbox.get()
            self.env.process(self.consume(message))

    def consume(self, message: int) -> Process:
        yield self.env.timeout(self.latency)
        yield self.env.timeout(self.work)
        self.done.add(message)
        yield self.env.timeout(self.latency)
        self.unacked.get(1)

    def run(self) -> float:
        """Runs it to rest, and returns the CPU seconds that this took."""
        start = time.process_time()
        self.env.process(self.publisher())
        self.env.process(self.broker())
        self.env.run()
        assert self.confirmed == len(self.done) == self.messages
        return time.process_time() - start


def main() -> None:
    scenario = tomllib.loads(
        Path(__file__).with_name("pipeline.toml").read_text(encoding="utf-8")
    )
    seconds = []
    for _ in range(RUNS):
        pipeline = Pipeline(scenario)
        seconds.append(pipeline.run())
    line = {
        "version": simpy.__version__,
        "messages": pipeline.messages,
        "per_second": round(pipeline.messages / statistics.median(seconds)),
        "simulated_us": pipeline.env.now,
    }
    print(json.dumps(line))


if __name__ == "__main__":
    main()
