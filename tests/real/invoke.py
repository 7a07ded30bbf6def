"""Runs `acklab test` against the test's own broker, and checks that each campaign clears up."""

from __future__ import annotations

import contextlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from broker import HOST, Broker
from programs import ROOT, wait_until

# It has characters that a URL must escape.
USER, PASSWORD, QUOTED_PASSWORD = "tester", "hunter/2@x", "hunter%2F2%40x"
PYTHON = shlex.quote(sys.executable)
PROGRAMS = shlex.quote(str(ROOT / "tests/real/apps"))
DONE = 'cat "$ACKLAB_DIR/done"'
PATIENCE_S = 600


def shop(words: str) -> str:
    return f"{PYTHON} {PROGRAMS}/shop.py {words}"


def pair(
    worker: str = shop("work"), publish: str = shop("publish"), effects: str = DONE
) -> list[str]:
    return ["--worker", worker, "--publish", publish, "--effects", effects]


def example(name: str) -> list[str]:
    folder = f"{PYTHON} {shlex.quote(str(ROOT / 'examples'))}"
    return pair(
        f"{folder}/{name}_worker.py", f"{folder}/{name}_publish.py", f"{folder}/shipments.py"
    )


def add_user(broker: Broker) -> None:
    broker.api("PUT", f"users/{USER}", {"password": PASSWORD, "tags": "administrator"})


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"found {found!r}, not {wanted!r}")


def survivors(folder: Path) -> list[str]:
    """The processes at work in this folder. It needs the /proc of Linux."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if process.joinpath("cwd").resolve() == folder:
                found.append(process.joinpath("cmdline").read_text())
    return found


@dataclass
class Ended:
    code: int
    out: str
    errors: str

    @property
    def report(self) -> Any:
        if not self.out:
            raise AssertionError(f"there is no report:\n{self.errors}")
        return json.loads(self.out)

    @property
    def verdicts(self) -> dict[str, str]:
        """For each fault, its flaw, or else its verdict."""
        found = {}
        for run in self.report["results"][1:] + self.report["findings"]:
            name = run["fault"] + (f" {run['queue']}" if run["queue"] else "")
            found[name] = run.get("flaw") or run["verdict"]
        return found

    def expect(self, code: int, verdicts: dict[str, str]) -> None:
        if (self.code, self.verdicts) != (code, verdicts):
            raise AssertionError(f"wanted {code} and {verdicts}:\n{self.errors}{self.out}")

    def expect_refusal(self, cause: str) -> None:
        if self.code != 2 or cause not in self.errors:
            raise AssertionError(f"wanted 2 and {cause!r}, got {self.code}:\n{self.errors}")


class Campaign:
    """One `acklab test` at work in a folder of its own, which is also its TMPDIR."""

    def __init__(self, broker: Broker, folder: Path, options: list[str], login: str) -> None:
        self.broker, self.folder = broker, folder
        self.notes = folder / "notes"
        self.notes.mkdir()
        # A worker notes each run's address, which names its virtual host.
        at = options.index("--worker") + 1
        options[at] = f'echo "$AMQP_URL" >>notes/urls; {options[at]}'
        self.process = subprocess.Popen(
            [os.environ["ACKLAB"], "test", "--json", *options]
            + ["--broker", f"amqp://{login}@{HOST}:{broker.port}"]
            + ["--management", f"http://{HOST}:{broker.http_port}"],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def wait_for(self, pattern: str) -> None:
        if not wait_until(lambda: any(self.folder.glob(pattern))):
            raise AssertionError(f"no {pattern} appeared")

    def vhosts_left(self) -> set[str]:
        urls = self.notes / "urls"
        own = {url.split("/")[-1] for url in urls.read_text().split()} if urls.exists() else set()
        return own & {vhost["name"] for vhost in json.loads(self.broker.api("GET", "vhosts"))}

    def end(self) -> Ended:
        out, errors = self.process.communicate(timeout=PATIENCE_S)
        expect(survivors(self.folder), [])
        expect(list(self.folder.glob("acklab-test-*")), [])
        expect(self.vhosts_left(), set())
        files = "".join(path.read_text() for path in self.notes.glob("report.*"))
        for secret in ("hunter", "s3cr3t-body"):
            if secret in out + errors + files:
                raise AssertionError(f"it shows {secret}:\n{errors}")
        return Ended(self.process.returncode, out, errors)


@contextlib.contextmanager
def started(
    broker: Broker, *options: str, login: str = f"{USER}:{QUOTED_PASSWORD}"
) -> Iterator[Campaign]:
    with tempfile.TemporaryDirectory(prefix="acklab-real-") as folder:
        campaign = Campaign(broker, Path(folder).resolve(), list(options), login)
        try:
            yield campaign
        finally:
            campaign.process.terminate()
            campaign.process.wait()


def run(broker: Broker, *options: str) -> Ended:
    with started(broker, *options) as campaign:
        return campaign.end()


def check(
    broker: Broker, options: list[str], verdicts: dict[str, str], export: object = None
) -> Ended:
    """Tries these faults alone."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8-sig") as file:
        print(json.dumps(export), file=file, flush=True)
        definitions = ["--definitions", file.name] if export else []
        kinds = ",".join(name.split()[0] for name in verdicts)
        ended = run(broker, *options, *definitions, "--kinds", kinds)
    found = set(verdicts.values()) - {"not applicable"}
    ended.expect(1 if found - {"holds", "undecided"} else 0 if found == {"holds"} else 2, verdicts)
    return ended
