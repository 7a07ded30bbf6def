#!/usr/bin/env python3
"""Play cases against a throw-away three-node RabbitMQ and write down what the clients saw.

Needs pika, and rabbitmq-server and epmd on PATH. See README.md.
"""

from __future__ import annotations

import argparse
import itertools
import json
import signal
import sys
import time
from pathlib import Path

from cluster import Cluster, running_cluster
from cluster_player import Outcome, Run, outcomes, play_together, shared_steps
from player import Step
from record import Case, differences, render

CASES = Path(__file__).resolve().parent / "cluster"
LONGEST_QUICK_MS = 15_000
CHECK_TRIES = 2  # a pause of the machine can look like a lost node; a real difference repeats

outage_numbers = itertools.count()


def is_long(case: Case) -> bool:
    return sum(int(step.get("ms", 0)) for step in case["steps"]) > LONGEST_QUICK_MS


def with_outcomes(case: Case, seen: list[Outcome]) -> Case:
    """The case with these outcomes in place of its own. The inverse of `outcomes`."""
    steps: list[Step] = [{k: v for k, v in step.items() if k != "saw"} for step in case["steps"]]
    first = seen[0] if seen else [None] * len(steps)
    others = [
        {str(n): saw for n, (usual, saw) in enumerate(zip(first, other), 1) if saw != usual}
        for other in seen[1:]
    ]
    steps = [step if saw is None else step | {"saw": saw} for step, saw in zip(steps, first)]
    return case | {"steps": steps, "or": others}


def problems_of(run: Run) -> list[str]:
    if run.error:
        return [f"  {run.error}"]
    actual = with_outcomes(run.case, [run.saw])
    recorded = [with_outcomes(run.case, [outcome]) for outcome in outcomes(run.case)]
    each = (differences(case, actual) for case in recorded)
    return min(each, key=len, default=["  it has not been recorded"])


def play(cluster: Cluster, cases: list[Case]) -> list[Run]:
    started = time.monotonic()
    runs = play_together(cluster, f"outage-{next(outage_numbers)}", cases)
    steps = ", ".join(" ".join(map(str, step.values())) for step in shared_steps(cases[0]))
    print(f"-- {steps or 'no fault'}: {time.monotonic() - started:.0f} s", flush=True)
    return runs


def check(cluster: Cluster, cases: dict[Path, Case]) -> int:
    """Returns how many differ."""
    for tries_left in reversed(range(CHECK_TRIES)):
        problems = dict(zip(cases, map(problems_of, play(cluster, list(cases.values())))))
        for path, found in problems.items():
            verdict = "ok  " if not found else "again" if tries_left else "FAIL"
            print(f"{verdict} {path.stem}", *found, sep="\n", flush=True)
        cases = {path: case for path, case in cases.items() if problems[path]}
        if not cases:
            break
    return len(cases)


def record(cluster: Cluster, cases: dict[Path, Case], copies: int, add: bool) -> int:
    """Returns how many could not be played."""
    paths = [path for path in cases for _ in range(copies)]
    runs = play(cluster, [with_outcomes(cases[path], []) for path in paths])
    failed = 0
    for path, case in cases.items():
        own = [run for other, run in zip(paths, runs) if other == path]
        if error := next((run.error for run in own if run.error), None):
            print(f"FAIL {path.stem}\n  {error}", flush=True)
            failed += 1
            continue
        seen = outcomes(case) if add else []
        for run in own:
            if run.saw not in seen:
                seen.append(run.saw)
        version = f"RabbitMQ {own[0].player.admin.version}"
        path.write_text(render(with_outcomes(case, seen) | {"broker": version}))
        print(f"ok   {path.stem}" + f", {len(seen)} outcomes" * (len(seen) > 1), flush=True)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="compare in place of writing")
    mode.add_argument("--add", action="store_true", help="keep the outcomes recorded before")
    parser.add_argument("--copies", type=int, default=1, help="record each this many times at once")
    parser.add_argument("--long", action="store_true", help="take the long cases, not the quick")
    parser.add_argument("cases", nargs="*", type=Path, metavar="CASE.json", help="default: quick")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # still stop the nodes

    outages: dict[str, dict[Path, Case]] = {}
    for path in options.cases or sorted(CASES.glob("*.json")):
        case = json.loads(path.read_text())
        if options.cases or is_long(case) == options.long:
            outages.setdefault(json.dumps(shared_steps(case)), {})[path] = case

    with running_cluster() as cluster:
        failed = sum(
            check(cluster, cases)
            if options.check
            else record(cluster, cases, options.copies, options.add)
            for cases in outages.values()
        )
    total = sum(map(len, outages.values()))
    print(f"{total - failed} of {total} cluster cases {'match' if options.check else 'recorded'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
