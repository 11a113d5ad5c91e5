"""Tables for the expected cost, where `pruned` has only `cubic` and `reference` to beat."""
from collections.abc import Iterator

from ..engine import (SHAPES, TARGET_THREADS, Problem, memory_share, nanoseconds_per_cell, sizes,
                      table)
from ..suite import Case, Chart, Settings, Suite, Target, reported, seconds

OVER_CUBIC = {"k": 8, "random": 3}
NEVER_MUCH_SLOWER = round(1 / 1.3, 3)


def declare(settings: Settings) -> Suite:
    return Suite(list(sweeps(settings)), list(targets(settings)), [size_chart(settings)])


def expected(settings: Settings, kernel: str, n: int, shape: str = "k",
             threads: int = TARGET_THREADS) -> Case:
    return table(settings, kernel, Problem(n, "expected", shape), threads)


def sweeps(settings: Settings) -> Iterator[Case]:
    for kernel in ("cubic", "pruned"):
        for n in sizes(settings, kernel, (4_000,)):
            for threads in settings.threads or [TARGET_THREADS]:
                yield from (expected(settings, kernel, n, shape, threads) for shape in SHAPES)


def targets(settings: Settings) -> Iterator[Target]:
    def over_cubic(n: int, shape: str, at_least: float) -> Target:
        return Target(f"pruned {shape} n={n}: speed over cubic",
                      seconds(expected(settings, "cubic", n, shape))
                      / seconds(expected(settings, "pruned", n, shape)), at_least=at_least)

    yield Target("cubic n=4000: speed over reference",
                 seconds(expected(settings, "reference", 4_000))
                 / seconds(expected(settings, "cubic", 4_000)), at_least=30)
    for shape in SHAPES:
        yield over_cubic(10_000, shape, OVER_CUBIC.get(shape, NEVER_MUCH_SLOWER))
    yield over_cubic(20_000, "k", 20)
    half, whole = (expected(settings, "pruned", n) for n in (20_000, 40_000))
    yield Target("pruned k: time of n=40000 over n=20000", seconds(whole) / seconds(half),
                 at_most=5.5)
    for case in (expected(settings, "pruned", 10_000), whole):
        yield Target(f"pruned k n={case.n}: share used of the memory allowed",
                     memory_share(case, 1.3), at_most=1)
    for shape in SHAPES:
        yield Target(f"pruned {shape} n=10000: % of splits examined",
                     reported(expected(settings, "pruned", 10_000, shape), "split_share") * 100)


def size_chart(settings: Settings) -> Chart:
    lines = {
        "textbook loop, 1 thread": ("reference", (1_000, 2_000, 4_000)),
        "cubic, 2 threads": ("cubic", (2_000, 4_000, 10_000, 20_000)),
        "pruned, 2 threads": ("pruned", (2_000, 4_000, 10_000, 20_000, 40_000)),
    }
    return Chart("expected", "Filling the whole table: expected cost, cost k", "candidates",
                 "nanoseconds per cell (lower is better)",
                 {label: {n: nanoseconds_per_cell(expected(settings, kernel, n))
                          for n in sizes(settings, kernel, usual)}
                  for label, (kernel, usual) in lines.items()})
