"""What the Python package adds to the library's own time."""
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ..building import ROOT, shell
from ..runner import DoesNotFit
from ..suite import Case, Output, Settings, Suite, Target, reported, seconds

SMALL, ROUNDS = 64, 30_000
LARGE = 10**6
NUMBERS: dict[str, Callable[[random.Random], float]] = {
    "integers": lambda draw: draw.randint(1, 1000),
    "decimals": lambda draw: draw.randint(1, 10**5) / 100,
    "floats": lambda draw: draw.uniform(1, 10),
}


def declare(settings: Settings) -> Suite:
    return Suite(targets=[*small_targets(settings),
                          *(taking_target(settings, kind) for kind in NUMBERS)])


def build_package() -> None:
    if not shell("install_packages python && build package -Dpython=true -Dcli=false"):
        raise DoesNotFit("the Python package cannot be built")


def exact_cost(output: Output) -> str:
    return str(Fraction(output.json()["cost"]))


def own_seconds(output: Output) -> dict[str, float]:
    return {"seconds": output.json()["seconds"]}


def from_python(name: str, arguments: Sequence[str | Path], expect: Case) -> Case:
    def prepare() -> None:
        build_package()
        if expect.prepare:
            expect.prepare()

    return Case(f"python {name}",
                ["env", f"PYTHONPATH={ROOT}/build-package/src/python", sys.executable,
                 ROOT / "bench/programs/from_python.py", *arguments],
                expect, exact_cost, full_only=True, prepare=prepare, report=own_seconds)


def small_targets(settings: Settings) -> list[Target]:
    in_c = Case(f"python n={SMALL} in C",
                [settings.program("small-solves"), f"n={SMALL}", f"rounds={ROUNDS}"], None,
                exact_cost, full_only=True, report=own_seconds)
    in_python = from_python(f"n={SMALL}", ["small", str(SMALL), str(ROUNDS)], in_c)
    call = reported(in_python, "seconds")
    return [Target(f"python n={SMALL}: microseconds a solve", call * 1e6),
            Target(f"python n={SMALL}: time over the same calls in C",
                   call / reported(replace(in_c, expect=in_python), "seconds"), at_most=1.3)]


def taking_target(settings: Settings, kind: str) -> Target:
    """Only the last few costs are solved, so that the time is that of taking them all."""
    path, first = settings.scratch / f"{kind}.txt", str(LARGE - 7)

    def write_costs() -> None:
        draw = random.Random(1)
        path.write_text("".join(f"{NUMBERS[kind](draw)}\n" for _ in range(LARGE)))

    from_file = Case(f"python {kind} n={LARGE} from a file",
                     [settings.hilo, "solve", "--costs", path, "--from", first, "--json"], None,
                     exact_cost, full_only=True, prepare=write_costs)
    from_array = from_python(f"{kind} n={LARGE} from an array", ["take", path, first], from_file)
    return Target(f"python {kind} n={LARGE}: time to take an array over a file",
                  reported(from_array, "seconds") / seconds(replace(from_file, expect=from_array)),
                  at_most=1)
