"""The kernel that needs no table, against what the deque baseline takes for only n = 10,000."""
import os
from itertools import pairwise

from ..engine import Problem, deque
from ..suite import MIB, Case, Output, Settings, Suite, Target, peak_bytes, seconds

BASELINE_N = 10_000
SEQUENCE_N = 200_000
DECADES = (10**5, 10**6, 10**7)  # fewer terms take no longer than starting a process
EULER_328 = "260511850222"
COST_AT_LIMIT = "53960757718747709498"  # a separate implementation of the method agrees


def declare(settings: Settings) -> Suite:
    baseline = seconds(deque(settings, Problem(BASELINE_N)))
    limit = Case("budget solve n=1e18", [settings.hilo, "solve", "1e18"], expect=COST_AT_LIMIT)
    total = Case(f"budget sequence --sum n={SEQUENCE_N}",
                 [settings.hilo, "sequence", str(SEQUENCE_N), "--sum"], expect=EULER_328,
                 work=SEQUENCE_N, unit="term")
    over_baseline = f"speed over deque n={BASELINE_N}"
    targets = [
        Target(f"solve 1e18: {over_baseline}", baseline / seconds(limit), at_least=20),
        Target("solve 1e18: MiB", peak_bytes(limit) / MIB, at_most=16),
        Target(f"sequence {SEQUENCE_N}: {over_baseline}",
               baseline / seconds(sequence(settings, SEQUENCE_N)), at_least=4),
        *(Target(f"sequence {large}: time over that of {small}",
                 seconds(sequence(settings, large)) / seconds(sequence(settings, small)),
                 at_most=15) for small, large in pairwise(DECADES)),
        Target(f"sequence {DECADES[-1]}: MiB", peak_bytes(sequence(settings, DECADES[-1])) / MIB),
    ]
    return Suite([total, strategy(settings, 10**6)], targets)


def solve(settings: Settings, n: int) -> Case:
    """A witness: it solves the one range afresh."""
    return Case(f"budget solve n={n}", [settings.hilo, "solve", str(n)], expect=None)


def sequence(settings: Settings, n: int) -> Case:
    return Case(f"budget sequence n={n}", [settings.hilo, "sequence", str(n)],
                expect=solve(settings, n), answer=last_term, work=n, unit="term")


def strategy(settings: Settings, n: int) -> Case:
    return Case(f"budget strategy --json n={n}", [settings.hilo, "strategy", str(n), "--json"],
                expect=solve(settings, n), answer=lambda output: str(output.json()["cost"]),
                work=n, unit="candidate")


def last_term(output: Output) -> str:
    with output.stdout.open("rb") as file:
        file.seek(-64, os.SEEK_END)
        return file.read().split()[-1].decode()
