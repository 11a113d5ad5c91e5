"""Each suite's cases and targets, as text tables and as CSV."""
import csv
import re
import shlex
import textwrap
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from .suite import MIB, Case, Results, Suite, Target, peak_bytes, seconds
from .text import WIDTH, duration, number, table


def suite_text(name: str, suite: Suite, results: Results) -> str:
    parts = [f"== {name} =="]
    cases = [_case_row(case, results) for case in _measured(suite, results)]
    header = ["case", "runs", "whole process", "range", "per unit", "system", "peak MiB"]
    parts.append(table(header, cases))
    targets = [_target_row(target, results) for target in suite.targets
               if target.figure.known(results)]
    if targets:
        parts.append(table(["figure", "measured", "target", "verdict"], targets))
    unjudged = [target for target in suite.targets
                if _bound(target) and not target.figure.known(results)]
    if unjudged:
        parts.append(f"Targets not judged, since their cases were not run: {len(unjudged)}.")
    if suite.note:
        parts.append(textwrap.fill(suite.note, WIDTH))
    return "\n\n".join(parts)


def write_cases(path: Path, suites: Mapping[str, Suite], results: Results) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["suite", "case", "n", "threads", "runs", "median_seconds", "least_seconds",
                         "most_seconds", "work", "unit", "peak_bytes", "answer", "command"])
        for name, suite in suites.items():
            for case in _measured(suite, results):
                times = [run.seconds for run in results[case]]
                writer.writerow([name, case.name, case.n, case.threads, len(times),
                                 seconds(case).value(results), min(times), max(times), case.work,
                                 case.unit, peak_bytes(case).value(results),
                                 results[case][0].answer, shlex.join(map(str, case.command))])


def write_targets(path: Path, suites: Mapping[str, Suite], results: Results) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["suite", "figure", "measured", "at_least", "at_most", "verdict"])
        for name, suite in suites.items():
            for target in suite.targets:
                value = target.figure.value(results) if target.figure.known(results) else None
                writer.writerow([name, target.name, value, target.at_least, target.at_most,
                                 "not run" if value is None else _verdict(target, value)])


def _measured(suite: Suite, results: Results) -> list[Case]:
    """In the order of their names, with numbers in them compared as numbers."""
    return sorted((case for case in suite.all_cases() if case in results),
                  key=lambda case: re.sub(r"\d+", lambda digits: digits[0].zfill(24), case.name))


def _case_row(case: Case, results: Results) -> list[str]:
    times = [run.seconds for run in results[case]]
    middle = seconds(case).value(results)
    spread = f"{(max(times) - min(times)) / middle:.0%}" if len(times) > 1 else "-"
    return [case.name, str(len(times)), duration(middle), spread,
            f"{duration(middle / case.work)}/{case.unit}",
            f"{median(run.system_share for run in results[case]):.0%}",
            f"{peak_bytes(case).value(results) / MIB:.1f}"]


def _target_row(target: Target, results: Results) -> list[str]:
    value = target.figure.value(results)
    measured = f"{value:.0f}" if value == round(value) else number(value)
    return [target.name, measured, _bound(target), _verdict(target, value)]


def _bound(target: Target) -> str:
    bounds = ((">=", target.at_least), ("<=", target.at_most))
    return ", ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)


def _verdict(target: Target, value: float) -> str:
    if not _bound(target):
        return ""
    too_low = target.at_least is not None and value < target.at_least
    too_high = target.at_most is not None and value > target.at_most
    return "MISSED" if too_low or too_high else "met"
