"""How good this machine is at hilo's work, in speeds that can be set beside another machine's.

Every size grows with the threads, so that a run takes a fraction of a second on any machine. The
problems are ones whose speed hardly depends on their size."""
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..engine import Problem, min_max, numbers, unchecked_table
from ..suite import (MIB, Case, Chart, Figure, Grid, Headline, Settings, Suite, constant, largest,
                     reported)

CELL_BYTES = 4.5  # with the annex
CANDIDATE_BYTES = 150  # of the corners of random costs
NUMA_MODES = ("bind", "interleave", "off")


def declare(settings: Settings) -> Suite:
    counts = thread_counts(settings)
    series = {threads: headlines(settings, threads) for threads in counts}
    return Suite(headlines=series[counts[-1]], charts=[scaling_chart(series)],
                 grids=[*scaling_grid(series), *numa_grids(settings, counts[-1])])


def thread_counts(settings: Settings) -> list[int]:
    """1, 2, 4 and so on; one for each core; and all."""
    most = settings.machine.threads
    usual = {2**power for power in range(most.bit_length())}
    return sorted(settings.threads or usual | {min(settings.machine.cores, most), most})


def room(settings: Settings) -> int:
    """A quarter to a half of the memory. Rounded, so that two runs choose the same sizes."""
    return int(2**(settings.machine.memory.bit_length() - 2))


def two_digits(size: float) -> int:
    return int(float(f"{size:.2g}"))


def timed(settings: Settings, name: str, kernel: str, problem: Problem, threads: int,
          work: Callable[[dict[str, float]], float], expect: Case, numa: str = "auto") -> Case:
    """Its speed leaves out making the problem, which is serial, and giving the memory back."""
    def speed(fields: dict[str, float]) -> dict[str, float]:
        return {**fields, "speed": work(fields) / fields["seconds"]}

    choices = [choice for choice in (settings.isa, numa) if choice != "auto"]
    case = unchecked_table(settings, kernel, problem, threads, settings.isa, numa)
    words = ["server", name, f"n={problem.n}", f"threads={threads}", *choices]
    return replace(case, name=" ".join(words), expect=expect,
                   report=lambda output: speed(numbers(output)), full_only=False)


def cubic(settings: Settings, threads: int) -> Case:
    problem = Problem(two_digits(min(4_000 * threads**(1 / 3), (room(settings) / 3)**0.5)))
    return timed(settings, "cubic", "cubic", problem, threads, lambda _: problem.splits / 1e9,
                 unchecked_table(settings, "corners", problem, threads))


def wavefront(settings: Settings, threads: int, numa: str = "auto") -> Case:
    """With these costs no two tiles are equal, so every cell is written."""
    cells = min(1.6e8 * threads, room(settings) / CELL_BYTES)
    problem = Problem(two_digits((2 * cells)**0.5), shape="noisy")
    return timed(settings, "wavefront", "pruned", problem, threads, lambda _: problem.cells / 1e6,
                 unchecked_table(settings, "corners", problem, threads), numa)


def corners(settings: Settings, threads: int) -> Case:
    """No other method reaches these sizes, so the witness tests some cells against the rule."""
    problem = Problem(two_digits(min(250_000 * threads, 8e6, room(settings) / CANDIDATE_BYTES)),
                      shape="random")
    plain = unchecked_table(settings, "corners", problem, threads)
    audit = replace(plain, name=problem.name("audit"),
                    command=[*plain.command, f"audit={max(10**7 // problem.n, 2)}"])
    case = timed(settings, "corners", "corners", problem, threads,
                 lambda fields: fields["corners"] / 1e6, audit)
    return replace(case, work=problem.n, unit="candidate", memory=problem.n * CANDIDATE_BYTES)


def bandwidth(settings: Settings, name: str, size: int, threads: int, *options: str) -> Case:
    size -= size % (2 * MIB)
    return Case(f"server {name} bytes={size} threads={threads}",
                [settings.program("bandwidth"), f"bytes={size}", f"threads={threads}", *options],
                str(size), lambda output: str(output.json()["bytes"]), work=size, unit="byte",
                threads=threads, memory=size, report=numbers)


def writing(settings: Settings, threads: int) -> Case:
    size = min((768 + 256 * threads) * MIB, room(settings))
    return replace(bandwidth(settings, "write", size, threads),
                   report=lambda output: {**numbers(output), "speed": output.json()["first write"]})


def headlines(settings: Settings, threads: int) -> list[Headline]:
    isa = settings.machine.isa if settings.isa == "auto" else settings.isa
    peak = largest(reported(min_max(settings, isa, number, threads), "splits_per_second")
                   for number in ("integer", "float"))
    write = writing(settings, threads)
    return [
        Headline("arithmetic", "billion splits/s", cubic(settings, threads),
                 "The vector units: trying every guess (a split) in every range. The limit is the "
                 "same arithmetic with no memory to read.", peak / 1e9),
        Headline("wavefront", "million cells/s", wavefront(settings, threads),
                 "Caches and memory: filling a large table, as hilo usually does. The limit is to "
                 "write the cells without computing them.",
                 reported(write, "speed") * (1e3 / CELL_BYTES)),
        Headline("corners", "million corners/s", corners(settings, threads),
                 "Branches and latency: finding the few cells (corners) from which a huge table "
                 "follows. It has no simple limit."),
        Headline("memory", "GB/s", write,
                 "Writing new memory, which the system must first clear. Its limit is writing the "
                 "same memory again.", reported(write, "rewrite")),
    ]


def speed(headline: Headline) -> Figure:
    return reported(headline.case, "speed")


def scaling_grid(series: dict[int, list[Headline]]) -> Iterator[Grid]:
    if len(series) > 1:
        yield Grid("Speed by the number of threads, in the same units", "threads",
                   {str(threads): {each.name: speed(each) for each in row}
                    for threads, row in series.items()})


def scaling_chart(series: dict[int, list[Headline]]) -> Chart:
    fewest = min(series)
    lines = {first.name: {threads: speed(row[at]) / speed(first) for threads, row in series.items()}
             for at, first in enumerate(series[fewest])}
    lines["ideal"] = {threads: constant(threads / fewest) for threads in series}
    return Chart("scaling", "Speed by the number of threads", "threads",
                 f"speed over that of {fewest} (higher is better)", lines)


def numa_grids(settings: Settings, threads: int) -> Iterator[Grid]:
    nodes = [node for node in settings.machine.nodes if node.memory > 0]
    if len(nodes) < 2:
        yield Grid("This machine has one NUMA node with memory: there is no placement to compare.")
        return
    modes = {mode: reported(wavefront(settings, threads, mode), "speed") for mode in NUMA_MODES}
    yield Grid("The wavefront under each --numa mode", "unit", {"million cells/s": modes})
    size = min(1024 * MIB, room(settings), min(node.memory for node in nodes) // 4)
    pairs = bandwidth(settings, "node to node", size, threads, "pairs=1", "numa=bind")
    yield Grid("GB/s at which each node's threads write each node's memory (-: the system would "
               "not place pages there, or no thread ran on the node)", "threads on",
               {f"node {writer.id}": {f"to node {node.id}":
                                      reported(pairs, f"from {writer.id} to {node.id}")
                                      for node in nodes} for writer in nodes if writer.cpus > 0})
