"""Checks that the samples compile, with no unknown or unused names, under many mixes of settings."""

from __future__ import annotations

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

from programs import GO, ROOT, SUFFIXES, write_sample

MIXES = int(os.environ.get("ACKLAB_MIXES", "60"))
FLAG: list[object] = [True, False]
Choices = dict[str, dict[str, list[object]]]

# Repeats make the settings that bring most lines the likeliest.
SHARED: Choices = {
    "network": {"heartbeat": ["10s", "none"]},
    "publisher": {
        "resend": FLAG,
        "outbox": FLAG,
        "interval": ["0ms", "5ms"],
        "wait-before-exit": FLAG,
        "keys": [[], ["ann", "bo"]],
    },
    "consumer": {
        "count": [0, 1, 1, 1, 1, 2],
        "ack": [*["after-work"] * 4, "on-receipt", "never"],
        "attempts": [3, 3, "unlimited"],
        "backoff": ["none", "fixed", "exponential"],
        "jitter": ["none", "equal", "full", "decorrelated"],
        "idempotent": [True, True, False],
        "idempotency": ["atomic", "check-then-record"],
        "on-failure": [*["retry"] * 4, "requeue", "reject", "swallow"],
        "backoff-in": ["broker", "worker"],
        "timeout": ["1m", "none", "29d"],
        "concurrency": ["unlimited", 2],
        "blocks-heartbeats": FLAG,
        "on-give-up": ["dead-letter", "ack"],
        "on-repeat": ["ack", "ignore"],
        "single-active": FLAG,
        "shutdown": ["finish", "abandon", "stay-subscribed"],
    },
}
CONFIRMS: dict[str, list[object]] = {
    "confirms": ["off", "each", "batch", "window"],
    "persistent": FLAG,
    "confirm-timeout": ["5s", "none"],
    "honour-multiple": FLAG,
}
OWN: dict[str, Choices] = {
    "rabbitmq": {
        "publisher": {**CONFIRMS, "mandatory": FLAG, "ttl": ["none", "2s"]},
        "broker": {"nodes": [1, 1, 3, 5]},
    },
    "folders": {"publisher": CONFIRMS, "broker": {"dead-letter": FLAG}},
    "amps": {
        "amps": {
            "client": ["ha", "plain"],
            "request-ack": ["none", "first", "every", 1000],
            "handler": ["failed-write", "last-chance", "none"],
            "version": [5, 4],
        }
    },
}
POISON = ["", '[[action]]\ndo = "poison"\n', '[[action]]\ndo = "poison"\nmessage = 2\n']
LISTED = '[[queue]]\nname = "jobs"\ntype = "{}"\ndead-letter-exchange = "retry"\n'
STEPS = ["call Card", "call Mail", "write", "publish paid", "publish unheeded"]
SERVICES = """
api = [{{ name = "Card" }}, {{ name = "Mail", idempotency-key = false }}]
service = [
    {{ name = "Payment", on = "order.created", steps = {}, outbox = {} }},
    {{ name = "Shipping", on = "paid" }},
]
"""


def services(dice: random.Random) -> str:
    steps = [*dice.sample(STEPS, dice.randint(0, len(STEPS))), "ack"]
    dice.shuffle(steps)
    return SERVICES.format(json.dumps(steps), json.dumps(dice.choice(FLAG)))


def mix(kind: str, dice: random.Random) -> str:
    tables: dict[str, dict[str, object]] = {"broker": {"kind": kind}}
    for table, keys in [*SHARED.items(), *OWN[kind].items()]:
        tables.setdefault(table, {}).update(
            {key: dice.choice(of) for key, of in keys.items()}
        )
    if tables["broker"].get("nodes", 1) != 1:
        for side in ("publisher", "consumer"):
            tables[side]["node"] = dice.choice([1, 3])
    tail = dice.choice(POISON)
    if dice.random() < 0.5:
        tail = services(dice) + tail
    elif kind == "rabbitmq" and dice.random() < 0.4:
        del tables["consumer"]["count"]
        tail += LISTED.format(dice.choice(["quorum", "classic"]))
    lines = (
        f"{table}.{key} = {json.dumps(value)}\n"
        for table, keys in tables.items()
        for key, value in keys.items()
    )
    return "".join(lines) + tail


def main() -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory(prefix="acklab-samples-") as folder:
        for kind in OWN:
            for number in range(MIXES):
                scenario = mix(kind, dice)
                for language in SUFFIXES if kind == "rabbitmq" else ["python"]:
                    for side in ("publisher", "consumer"):
                        place = Path(folder, f"{kind}-{number}-{side}")
                        write_sample(place, scenario, language, side)
        eslint = [str(ROOT / "node_modules/.bin/eslint"), "--no-config-lookup"]
        eslint += [
            "--global",
            "AbortSignal,Buffer,URL,console,fetch,process,setTimeout",
        ]
        eslint += ["--rule", '{"no-undef": 2, "no-const-assign": 2, "prefer-const": 2}']
        eslint += ["--rule", '{"no-unused-vars": [2, {"args": "none"}]}', "."]
        ruff = [
            "ruff",
            "check",
            "--isolated",
            "--quiet",
            "--no-cache",
            "--select",
            "F,E9",
            ".",
        ]
        for command in (ruff, eslint, ["go", "vet", "./..."]):
            subprocess.run(command, cwd=folder, env=os.environ | GO, check=True)
        if untidy := subprocess.check_output(
            ["gofmt", "-d", "."], cwd=folder, text=True
        ):
            raise SystemExit(untidy)
    print(f"ok   the samples compile in {MIXES} mixes of settings for each broker")


if __name__ == "__main__":
    main()
