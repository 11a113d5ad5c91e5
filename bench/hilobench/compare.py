"""Sets two results side by side."""
from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from . import noise
from .journal import FORMAT, RESULTS
from .runner import Failure
from .text import WIDTH, duration, number, table

RULE = ("A difference counts if it is beyond the noise: the spreads of the middle halves of both "
        f"sets of runs, added, and at least {noise.LEAST_NOISE:.0%}. That takes "
        f"{noise.LEAST_SAMPLES} runs on each side.")


@dataclass(frozen=True)
class Recorded:
    """What a results.json says. Headlines are speeds, and cases are seconds."""

    origin: str
    warnings: list[str]
    units: dict[str, str]
    headlines: dict[str, list[float]]
    cases: dict[str, list[float]]

    @staticmethod
    def read(path: Path) -> Recorded:
        file = path / RESULTS if path.is_dir() else path
        try:
            fields = json.loads(file.read_bytes())
            if fields["format"] > FORMAT:
                raise Failure(f"{file} is from a newer benchmark, with format {fields['format']}")
            machine = fields["machine"]
            return Recorded(
                f"{path}: {fields['host']}, {fields['date']}, {machine['cpu']}, "
                f"{machine['cores']} cores, commit {fields['commit'] or 'unknown'}, "
                f"run as: {' '.join(['bench/run.sh', *fields['arguments']])}",
                list(fields["warnings"]),
                {each["name"]: each["unit"] for each in fields["headlines"]},
                {each["name"]: _positive(each["samples"]) for each in fields["headlines"]},
                {each["name"]: _positive([run["seconds"] for run in each["samples"]])
                 for each in fields["cases"]})
        except (ValueError, KeyError, TypeError) as error:
            raise Failure(f"{file} is not a {RESULTS} of this benchmark: {error!r}") from error


def _positive(samples: list[float]) -> list[float]:
    if not samples or not all(sample > 0 for sample in samples):
        raise ValueError(f"samples must be positive, not {samples}")
    return samples


@dataclass(frozen=True)
class Difference:
    name: str
    medians: tuple[float, float]
    ratio: float  # B's speed over A's
    noise: float | None  # as a factor

    @property
    def verdict(self) -> str:
        if self.noise is None:
            return "too few runs"
        if self.ratio > self.noise:
            return "B is faster"
        if self.ratio < 1 / self.noise:
            return "B is slower"
        return "equal" if self.noise <= 1 + 2 * noise.WIDE else "too noisy to tell"


def differences(first: Mapping[str, list[float]], second: Mapping[str, list[float]],
                are_times: bool) -> list[Difference]:
    def difference(name: str) -> Difference:
        a, b = median(first[name]), median(second[name])
        return Difference(name, (a, b), a / b if are_times else b / a,
                          noise.between(first[name], second[name]))

    return [difference(name) for name in first if name in second]


def compare(a: Recorded, b: Recorded) -> tuple[str, Sequence[Difference]]:
    """The text, and the differences to plot: the headlines, or else the cases."""
    headlines = differences(a.headlines, b.headlines, are_times=False)
    cases = differences(a.cases, b.cases, are_times=True)
    if not headlines and not cases:
        raise Failure("these results have no figure and no case in common")
    parts = ["\n".join([*_origin_lines("A", a), *_origin_lines("B", b)])]
    judgement = ["speed of B over A", "noise", "verdict"]
    if headlines:
        parts.append(table(["figure (higher is better)", "A", "B", *judgement],
                           [[f"{each.name}, {a.units[each.name]}", *map(number, each.medians),
                             *_judge(each)] for each in headlines]))
    parts.append(textwrap.fill(RULE, WIDTH))
    if cases:
        parts.append(table(["case (lower is better)", "A", "B", *judgement],
                           [[each.name, *map(duration, each.medians), *_judge(each)]
                            for each in cases]))
    if alone := len(a.cases.keys() ^ b.cases.keys()):
        parts.append(f"Cases that only one of them ran: {alone}.")
    return "\n\n".join(parts), headlines or cases


def _origin_lines(letter: str, recorded: Recorded) -> Iterator[str]:
    yield from textwrap.wrap(f"{letter} is {recorded.origin}", WIDTH, subsequent_indent="  ")
    for warning in recorded.warnings:
        yield from textwrap.wrap(f"  WARNING: {warning}", WIDTH, subsequent_indent="  ")


def _judge(difference: Difference) -> list[str]:
    return [f"{difference.ratio:.2f}", f"{difference.noise - 1:.0%}" if difference.noise else "-",
            difference.verdict]
