"""Cases that fill a table, and the limits that they are held against. Suites share them."""
import json
from dataclasses import dataclass, replace

from .suite import MIB, Case, Figure, Output, Settings, peak_bytes, reported, seconds_per_unit

SHAPES = ("k", "random", "equal", "steep", "spiky")
RULES = ("free-hit", "paid-hit", "confirm", "bisect")

TARGET_THREADS = 2
TILED_BYTES = {"worst": 5, "expected": 9}  # for each cell, roughly

# Beyond these sizes a method takes too long, whatever --n asks for.
LARGEST_N = {"reference": 4_000, "cubic": 20_000, "deque": 30_000}


@dataclass(frozen=True)
class Problem:
    n: int
    objective: str = "worst"
    shape: str = "k"
    rules: str = "free-hit"

    @property
    def cells(self) -> int:
        return self.n * (self.n + 1) // 2

    @property
    def splits(self) -> int:
        """Those that the triple loop tries."""
        between = (self.n**3 - self.n) // 6
        return between if self.rules == "bisect" else between + self.cells - self.n

    def name(self, method: str) -> str:
        rules = "" if self.rules == "free-hit" else f" {self.rules}"
        return f"{self.objective} {method} {self.shape}{rules} n={self.n}"

    def arguments(self) -> list[str]:
        return [f"n={self.n}", f"objective={self.objective}", f"shape={self.shape}",
                f"rules={self.rules}"]


def table_sum(output: Output) -> str:
    return str(output.json()["sum"])


def numbers(output: Output) -> dict[str, float]:
    """The numeric fields of a JSON object."""
    return {key: value for key, value in output.json().items() if isinstance(value, (int, float))}


def table(settings: Settings, kernel: str, problem: Problem, threads: int = TARGET_THREADS, *,
          isa: str = "auto", numa: str = "auto") -> Case:
    """A run of the library, checked by the sum of all cells."""
    case = unchecked_table(settings, kernel, problem, threads, isa, numa)
    return replace(case, expect=witness(settings, kernel, problem))


def deque(settings: Settings, problem: Problem) -> Case:
    """The scalar O(n^2) baseline, for the worst case."""
    case = _unchecked_deque(settings, problem)
    return replace(case, expect=witness(settings, "deque", problem))


def witness(settings: Settings, method: str, problem: Problem) -> Case:
    """The quickest way to the sum of all cells that shares no search with `method`."""
    if problem.objective == "worst" and method != "deque" and problem.n <= LARGEST_N["deque"]:
        return _unchecked_deque(settings, problem)
    if method != "pruned":
        return unchecked_table(settings, "pruned", problem)
    if problem.objective == "worst":
        return unchecked_table(settings, "corners", problem)
    if problem.n <= LARGEST_N["cubic"]:
        return unchecked_table(settings, "cubic", problem)
    # No other exact method ends in time. This run tests sampled cells against the definition.
    case = unchecked_table(settings, "pruned", problem)
    return replace(case, name=problem.name("audit"), command=[*case.command, "audit=4000"])


def unchecked_table(settings: Settings, kernel: str, problem: Problem,
                    threads: int = TARGET_THREADS, isa: str = "auto", numa: str = "auto") -> Case:
    serial = kernel == "reference"
    words = [problem.name(kernel)] + ([] if serial else [f"threads={threads}"])
    words += [choice for choice in (isa, numa) if choice != "auto"]
    command = [str(settings.program("fill")), f"kernel={kernel}", *problem.arguments(),
               f"threads={threads}", f"isa={isa}", f"numa={numa}"]
    work, unit = ((problem.splits, "split") if kernel in ("reference", "cubic")
                  else (problem.cells, "cell"))
    cell_bytes = {"reference": 16, "corners": 0}.get(kernel, TILED_BYTES[problem.objective])
    return Case(" ".join(words), command, None, table_sum, work=max(work, 1), unit=unit,
                n=problem.n, threads=None if serial else threads, report=numbers,
                full_only=_is_long(kernel, problem), memory=problem.cells * cell_bytes)


def _unchecked_deque(settings: Settings, problem: Problem) -> Case:
    command = [str(settings.program(f"deque-{settings.machine.isa}")), *problem.arguments()]
    return Case(problem.name("deque"), command, None, table_sum, work=problem.cells, unit="cell",
                n=problem.n, full_only=_is_long("deque", problem), memory=7 * problem.cells)


def _is_long(method: str, problem: Problem) -> bool:
    """Whether a run, with its witness, takes too long for the default benchmark."""
    if method == "reference":
        return problem.n > 2_000
    if method == "cubic":
        return problem.n > (10_000 if problem.shape == "k" else 4_000)
    if problem.objective == "expected":
        return _is_long("cubic", problem)
    is_headline = problem == Problem(problem.n)
    return problem.n > (30_000 if is_headline else 10_000)


def first_write(settings: Settings, n: int, threads: int = TARGET_THREADS) -> Case:
    """Writes the bytes of a triangle of 32-bit cells once."""
    problem = Problem(n)
    size = 4 * problem.cells
    return Case(f"limit first-write n={n} threads={threads}",
                [settings.program("first-write"), f"bytes={size}", f"threads={threads}"],
                expect=str(size), work=problem.cells, unit="cell", n=n, threads=threads,
                full_only=_is_long("pruned", problem), memory=size)


def side_by_side(settings: Settings, kernel: str, problem: Problem) -> Case:
    """Two one-thread processes at once: what the machine gives two workers that share nothing."""
    def common_sum(output: Output) -> str:
        first, second = (str(json.loads(line)["sum"]) for line in output.text().splitlines())
        return first if first == second else f"{first} and {second}"

    one = table(settings, kernel, problem, threads=1)
    return replace(one, name=f"limit side-by-side {problem.name(kernel)}",
                   command=["sh", "-c", '"$@" & "$@" && wait $!', "sh", *one.command],
                   answer=common_sum, report=None, work=2 * one.work, threads=2,
                   memory=2 * one.memory, full_only=True)


def min_max(settings: Settings, isa: str, number: str, threads: int = TARGET_THREADS) -> Case:
    """One min and one max per split, in registers. It reports `splits_per_second`."""
    splits = 3 * 2**(30 if isa == "portable" else 32)
    return Case(f"limit min-max {isa} {number} threads={threads}",
                [settings.program(f"min-max-{isa}"), f"number={number}", f"splits={splits}",
                 f"threads={threads}"],
                expect=str(splits * threads), answer=lambda output: str(output.json()["splits"]),
                work=splits * threads, unit="split", threads=threads, report=numbers)


def nanoseconds_per_cell(case: Case) -> Figure:
    assert case.n is not None
    return seconds_per_unit(case) * (1e9 * case.work / Problem(case.n).cells)


def memory_share(case: Case, factor: float) -> Figure:
    """Peak memory as a share of `factor` times the cells, plus 64 MiB."""
    return peak_bytes(case) / (reported(case, "table_bytes") * factor + 64 * MIB)


def sizes(settings: Settings, method: str, usual: tuple[int, ...]) -> list[int]:
    return [n for n in settings.sizes or usual if n <= LARGEST_N.get(method, n)]


def thread_counts(settings: Settings) -> list[int]:
    """The powers of two up to the machine's cores, and the cores themselves."""
    cores = min(settings.machine.cores, settings.machine.threads)
    usual = {2**power for power in range(cores.bit_length())} | {cores}
    return sorted(settings.threads or usual)
