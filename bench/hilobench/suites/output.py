"""What `table` does beside filling: first guesses, verifying, and the estimates of a dry run."""
import subprocess
from collections.abc import Iterator
from dataclasses import replace

from ..engine import TARGET_THREADS, Problem, numbers, table_sum, witness
from ..suite import Case, Figure, Output, Settings, Suite, Target, largest, reported, seconds
from .store import size

EXPORTED = 10_000
DENSE = ["-o", "t.zarr"]
COMPACT = [*DENSE, "--layout=compact"]
ESTIMATED: list[tuple[Problem, list[str]]] = [
    (Problem(30_000), []), (Problem(30_000), DENSE), (Problem(30_000), COMPACT),
    (Problem(10_000, "expected"), []), (Problem(10_000, "expected"), DENSE),
    (Problem(10_000, "expected"), COMPACT)]


def declare(settings: Settings) -> Suite:
    return Suite(targets=[*guess_targets(settings), *verify_targets(settings),
                          *estimate_targets(settings)])


def run(settings: Settings, problem: Problem, *options: str) -> Case:
    return Case(" ".join([problem.name("table"), *options]),
                [settings.hilo, "table", str(problem.n), f"--objective={problem.objective}",
                 "--json", f"--threads={TARGET_THREADS}", *options],
                witness(settings, "pruned", problem), table_sum, work=problem.cells, unit="cell",
                n=problem.n, threads=TARGET_THREADS, full_only=True, report=size,
                memory=5 * problem.cells)


def cells(output: Output) -> str:
    return str(output.json()["cells"])


def guess_targets(settings: Settings) -> Iterator[Target]:
    for objective in "worst", "expected":
        costs = run(settings, Problem(EXPORTED, objective), "-o", "t.npy")
        guesses = run(settings, Problem(EXPORTED, objective), "-o", "t.npy", "--guesses")
        yield Target(f"{objective} n={EXPORTED}: .npy of guesses, time over that of costs",
                     seconds(guesses) / seconds(costs), at_most=4)


def verify_targets(settings: Settings) -> Iterator[Target]:
    def over_filling(problem: Problem) -> Target:
        filling = run(settings, problem, *DENSE)
        store = settings.scratch / f"{problem.objective}-{problem.n}.zarr"
        checking = replace(
            filling, name=problem.name("verify"), expect=str(problem.cells), answer=cells,
            command=[settings.hilo, "verify", store, "--json", f"--threads={TARGET_THREADS}"],
            prepare=lambda: subprocess.run([*filling.command[:-1], store], capture_output=True))
        return Target(f"{problem.objective} n={problem.n}: time of verify over filling",
                      seconds(checking) / seconds(filling), at_most=1)

    return map(over_filling, [Problem(30_000), Problem(10_000, "expected")])


def factor(a: Figure, b: Figure) -> Figure:
    return largest([a / b, b / a])


def estimate_targets(settings: Settings) -> Iterator[Target]:
    for problem, options in ESTIMATED:
        real = run(settings, problem, *options)
        dry = replace(run(settings, problem, *options, "--dry-run"), expect=str(problem.cells),
                      answer=cells, report=numbers)
        yield Target(f"{real.name}: factor by which the estimated time is off",
                     factor(reported(dry, "estimated_seconds"), seconds(real)), at_most=3)
        if options:
            yield Target(f"{real.name}: the same for the disk",
                         factor(reported(dry, "estimated_disk"), reported(real, "bytes")),
                         at_most=3)
