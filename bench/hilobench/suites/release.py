"""`pruned` against the first release, which is built beside it; and expected costs on disk."""
from collections.abc import Iterator
from dataclasses import replace

from ..building import ROOT, shell
from ..engine import RULES, SHAPES, TARGET_THREADS, Problem, table
from ..runner import DoesNotFit
from ..suite import (MIB, Case, Settings, Suite, Target, peak_bytes, reported, seconds,
                     seconds_per_unit)
from .store import bytes_in

RELEASE = "7e779e3"
LARGE = 40_000
STORED = Problem(200_000, "expected")
NO_SLOWER = 0.9  # two runs of one program differ by as much


def declare(settings: Settings) -> Suite:
    return Suite(targets=[*kernel_targets(settings), *store_targets(settings)])


def build_release() -> None:
    if not shell(f"install_packages release && ROOT=$(release_source {RELEASE}) && "
                 "build bench -Dbench=true"):
        raise DoesNotFit("the release cannot be built from this checkout")


def both(settings: Settings, problem: Problem) -> tuple[Case, Case]:
    """Today's run and the release's, which must find the same sum."""
    today = table(settings, "pruned", problem)
    program = ROOT / f"build-release/{RELEASE}/build-bench/bench/fill"
    then = replace(today, name=f"release {today.name}", command=[program, *today.command[1:]],
                   expect=today, full_only=True, prepare=build_release)
    return today, then


def kernel_targets(settings: Settings) -> Iterator[Target]:
    for shape, speed, memory in ("k", 2, 0.6), ("random", 3, 0.35):
        today, then = both(settings, Problem(LARGE, "expected", shape))
        name = f"expected {shape} n={LARGE}"
        yield Target(f"{name}: speed over the release", seconds(then) / seconds(today),
                     at_least=speed)
        yield Target(f"{name}: peak memory over the release's",
                     peak_bytes(today) / peak_bytes(then), at_most=memory)
    for objective, n in ("expected", 10_000), ("worst", 20_000):
        problems = [Problem(n, objective, shape) for shape in SHAPES]
        problems += [Problem(n, objective, rules=rules) for rules in RULES[1:]]
        for problem in problems:
            today, then = both(settings, problem)
            yield Target(f"{problem.name('pruned')}: speed over the release",
                         seconds(then) / seconds(today), at_least=NO_SLOWER)


def store_targets(settings: Settings) -> Iterator[Target]:
    """The store is filled once, and stays for `verify`, which vouches for its cells."""
    store = settings.scratch / "expected.zarr"
    options = ["--json", f"--threads={TARGET_THREADS}"]
    filling = Case(f"expected store n={STORED.n} memory=8G",
                   [settings.hilo, "table", str(STORED.n), "--objective=expected", "-o", store,
                    "--layout=compact", "--memory=8G", *options],
                   str(STORED.cells), lambda output: str(output.json()["cells"]),
                   work=STORED.cells, unit="cell", n=STORED.n, threads=TARGET_THREADS,
                   full_only=True, memory=8192 * MIB, report=lambda _: {"bytes": bytes_in(store)})
    checking = replace(filling, name=f"expected verify n={STORED.n}", memory=0, report=None,
                       command=[settings.hilo, "verify", store, *options])
    filling = replace(filling, expect=checking)
    name = f"expected store n={STORED.n}"
    today, then = both(settings, Problem(LARGE, "expected"))
    yield Target(f"{name}: time a cell over the release's n={LARGE} in memory",
                 seconds_per_unit(filling) / seconds_per_unit(then), at_most=2.5)
    yield Target(f"{name}: the same over today's",
                 seconds_per_unit(filling) / seconds_per_unit(today))
    yield Target(f"{name}: bytes on disk for a cell", reported(filling, "bytes") / STORED.cells,
                 at_most=0.1)
    yield Target(f"{name}: peak memory over --memory", peak_bytes(filling) / (8192 * MIB),
                 at_most=1)
    yield Target(f"{name}: time of verify over filling", seconds(checking) / seconds(filling),
                 at_most=1)
