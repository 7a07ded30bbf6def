"""On the programs that `acklab code` writes, the real verdicts must equal the finder's."""

from __future__ import annotations

import contextlib
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from broker import Broker
from programs import GO, ROOT, SUFFIXES, acklab, write_sample

from invoke import PYTHON, expect, pair, run

SETTINGS = {
    "safe": "",
    "careless": """
        publisher.confirms = "off"
        publisher.mandatory = false
        consumer.ack = "on-receipt"
        consumer.idempotent = false
    """,
    "not idempotent": "consumer.idempotent = false",
}
# The finder's name for each kind of fault that `acklab test` has too.
KINDS = {
    "cut-publisher": ["cut-publish", "cut-confirm"],
    "nack": ["nack"],
    "unbind": ["unroutable"],
    "cut-consumer": ["cut-delivery", "cut-ack"],
    "crash-consumer": ["kill-after-delivery", "kill-midway", "kill-after-ack", "kill-before-ack"],
}
REPEATS = 20
PROMISES = ["no-loss", "no-duplicates"]
# A sample's work takes no time, so it gets the pause that a user's own work would have.
WORK = {
    "python": (r"^def write\(.*\n", "    time.sleep(0.6)\n"),
    "node": (r"^async function write\(.*\n", "await new Promise((end) => setTimeout(end, 600));\n"),
    "go": (r"^func write\(.*\n", "time.Sleep(600 * time.Millisecond)\n"),
}
ROWS = "import sqlite3; [print('order', *r) for r in sqlite3.connect('orders.db').execute('SELECT * FROM orders')]"


def build(folder: Path, scenario: str, language: str, side: str) -> str:
    source = write_sample(folder, scenario, language, side)
    if side == "consumer":
        start, pause = WORK[language]
        text, count = re.subn(start, rf"\g<0>{pause}", source.read_text(), flags=re.MULTILINE)
        expect(count, 1)
        source.write_text(text)
    if language == "go":
        subprocess.run(
            ["go", "build", "-o", folder / side, source], env=os.environ | GO, check=True
        )
        return shlex.quote(str(folder / side))
    return f"{PYTHON if language == 'python' else 'node'} {shlex.quote(str(source))}"


def finder_breaks(scenario: str, kind: str, promise: str) -> bool:
    options = ["--json", "--no-fix", "--faults", "1", "--messages", "1"]
    try:
        acklab(scenario, "check", *options, "--kinds", kind, "--promises", promise)
    except subprocess.CalledProcessError as error:
        expect((error.returncode, json.loads(error.output)["holds"]), (1, False))
        return True
    return False


def scenario_of(settings: str) -> str:
    return f'publisher.messages = 1\nconsumer.work = "600ms"\n{SETTINGS[settings]}'


@contextlib.contextmanager
def samples(language: str, scenario: str) -> Iterator[list[str]]:
    """The options with which `acklab test` runs them."""
    with tempfile.TemporaryDirectory(prefix="acklab-samples-") as name:
        folder = Path(name)
        (folder / "node_modules").symlink_to(ROOT / "node_modules")
        worker, publisher = (
            build(folder, scenario, language, it) for it in ("consumer", "publisher")
        )
        rows = f'{PYTHON} -c "{ROWS}"' if language == "python" else "cat orders.log done/*[!t] 2>&-"
        # The samples print their belief, and their one message is always order 1.
        commands = [
            worker,
            f"{publisher} | grep -E '^m1 (sent|confirmed)'",
            f'{rows} | sed -n "s/^order 1$/$ACKLAB_ID/p"',
        ]
        yield pair(*(f'cd "$ACKLAB_DIR" && {it}' for it in commands))


def twenty_repeats_agree(broker: Broker) -> None:
    """In Go, whose programs cost the least to start."""
    with samples("go", scenario_of("careless")) as options, ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(lambda _: run(broker, *options), range(REPEATS)))
    for ended in ends:
        ended.expect(1, ends[0].verdicts)
        expect(ended.report, ends[0].report)


def compare(language: str, settings: str, broker: Broker) -> None:
    scenario = scenario_of(settings)
    with samples(language, scenario) as options:
        ended = run(broker, *options)
    broken = {(it["fault"], it["promise"]) for it in ended.report["findings"]}
    real = {
        (kind, promise)
        for kind, faults in KINDS.items()
        for promise in PROMISES
        if any((fault, promise) in broken for fault in faults)
    }
    simulated = {(k, p) for k in KINDS for p in PROMISES if finder_breaks(scenario, k, p)}
    if real != simulated or "undecided" in ended.verdicts.values():
        raise AssertionError(f"they differ in {real ^ simulated}:\n{ended.errors}{ended.out}")
    expect(ended.code, 0 if settings == "safe" else 1)


CHECKS = {
    f"generated: {language}, {settings}": partial(compare, language, settings)
    for language in SUFFIXES
    for settings in SETTINGS
}
