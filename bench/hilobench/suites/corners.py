"""Worst-case tables for millions of candidates, and the choice between `corners` and `pruned`."""
import random
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..engine import SHAPES, TARGET_THREADS, Problem, numbers, table, table_sum
from ..suite import (MIB, Case, Settings, Suite, Target, largest, peak_bytes, reported, seconds,
                     smallest)
from .store import size

MILLION = 10**6
MILLION_COST = "15787026"  # as the budget kernel finds it, without a table
COST_RANGES = {"uniform": (1, 1000), "noisy": (10**6, 11 * 10**5)}
ALL_SHAPES = (*SHAPES, "cached", "noisy", "ramp", "falling", "valley", "walk")
YARDSTICK = Problem(60_000)
COMPACT = ["-o", "t.zarr", "--layout=compact"]


def declare(settings: Settings) -> Suite:
    return Suite(targets=[*scattered_targets(settings), *store_targets(settings),
                          *choice_targets(settings)],
                 note=f"d is the time of pruned for cost k at n = {YARDSTICK.n}.")


def write_costs(path: Path, shape: str, n: int) -> None:
    if not path.exists():
        least, most = COST_RANGES[shape]
        costs = random.Random(1).choices(range(least, most + 1), k=n)
        path.write_text("".join(f"{cost}\n" for cost in costs))


def from_file(settings: Settings, shape: str, n: int, threads: int = TARGET_THREADS) -> Case:
    """Its witness stores the table, and has `verify` check it: in full, unless that takes long."""
    path = settings.scratch / f"{shape}-{n}.txt"
    command = [str(settings.hilo), "table", f"--costs={path}", "--json"]
    script = f'"$@" && "$1" verify t.zarr {"--full" if shape == "uniform" else ""} >&2'
    proved = Case(f"proof {shape} n={n}", ["sh", "-c", script, "sh", *command, *COMPACT],
                  None, table_sum)
    return Case(f"corners {shape} file n={n} threads={threads}", [*command, f"--threads={threads}"],
                proved, table_sum, work=n, unit="candidate", n=n, threads=threads, report=numbers,
                full_only=(shape, n) != ("uniform", MILLION),
                prepare=partial(write_costs, path, shape, n))


def scattered_targets(settings: Settings) -> Iterator[Target]:
    d = seconds(table(settings, "pruned", YARDSTICK))
    uniform = from_file(settings, "uniform", MILLION)
    larger = from_file(settings, "uniform", 10 * MILLION)
    yield Target("uniform n=1e6: time over d", seconds(uniform) / d, at_most=0.9)
    yield Target("uniform n=1e6: peak MiB", peak_bytes(uniform) / MIB, at_most=200)
    yield Target("uniform n=1e6: speed of 2 threads over 1",
                 seconds(from_file(settings, "uniform", MILLION, 1)) / seconds(uniform),
                 at_least=1.6)
    yield Target("uniform n=1e7: time over n=1e6", seconds(larger) / seconds(uniform), at_most=13)
    yield Target("uniform n=1e7: peak MiB", peak_bytes(larger) / MIB, at_most=1536)
    yield Target("noisy n=1e6: time over d", seconds(from_file(settings, "noisy", MILLION)) / d,
                 at_most=15)


def stored(settings: Settings, threads: int) -> Case:
    command = [str(settings.hilo), "table", str(MILLION), *COMPACT, "--memory=6G", "--json",
               f"--threads={threads}"]
    return Case(f"corners k store n={MILLION} threads={threads}", command, MILLION_COST,
                lambda output: str(output.json()["cost"]), work=MILLION, unit="candidate",
                n=MILLION, threads=threads, full_only=True, memory=2048 * MIB, report=size)


def store_targets(settings: Settings) -> Iterator[Target]:
    filling = stored(settings, TARGET_THREADS)
    proving = replace(
        filling, name=f"corners k verify n={MILLION} threads={TARGET_THREADS}",
        command=[settings.hilo, "verify", settings.scratch / "t.zarr", "--full", "--memory=6G",
                 "--json", f"--threads={TARGET_THREADS}"],
        expect=str(Problem(MILLION).cells),
        answer=lambda output: str(output.json()["checked_cells"]), report=None,
        prepare=lambda: subprocess.run(filling.command, cwd=settings.scratch, capture_output=True))
    yield Target("k n=1e6, stored: time over d",
                 seconds(filling) / seconds(table(settings, "pruned", YARDSTICK)), at_most=35)
    yield Target("k n=1e6, stored: size in GB", reported(filling, "bytes") / 1e9, at_most=1)
    yield Target("k n=1e6, stored: speed of 2 threads over 1",
                 seconds(stored(settings, 1)) / seconds(filling), at_least=1.6)
    yield Target("k n=1e6: time of verify --full over filling", seconds(proving) / seconds(filling),
                 at_most=5)


def choice_targets(settings: Settings) -> Iterator[Target]:
    def loss(problem: Problem) -> Target:
        # Each kernel is the other's witness: the usual one takes longer than all three runs.
        corners = table(settings, "corners", problem)
        pruned = replace(table(settings, "pruned", problem), expect=corners)
        corners = replace(corners, expect=pruned)
        auto = replace(table(settings, "auto", problem), expect=pruned)
        return Target(f"auto {problem.shape} n={problem.n}: time over the better kernel",
                      seconds(auto) / smallest([seconds(corners), seconds(pruned)]))

    for n in 3_000, 30_000:
        losses = [loss(Problem(n, shape=shape)) for shape in ALL_SHAPES]
        yield from losses
        yield Target(f"auto n={n}: the worst of those", largest(each.figure for each in losses),
                     at_most=1.3)
