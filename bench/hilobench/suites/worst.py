"""Tables for the worst case, against the deque baseline, `reference` and the machine's limits."""
from collections.abc import Iterator

from ..engine import (RULES, SHAPES, TARGET_THREADS, Problem, deque, first_write, memory_share,
                      min_max, nanoseconds_per_cell, side_by_side, sizes, table, thread_counts)
from ..suite import (Case, Chart, Figure, Settings, Suite, Target, constant, largest, reported,
                     seconds, seconds_per_unit, smallest)

HEADLINE_N = 30_000
HEADLINE_SHAPES = ("k", "random")
PRUNED_SIZES = (10_000, 20_000, HEADLINE_N, 50_000)
VARIANT_SIZES = (10_000, 20_000)
CUBIC_N = 10_000
OVER_DEQUE = {"portable": 3, "avx2": 10}


def declare(settings: Settings) -> Suite:
    targets = [*pruned_targets(settings), *evenness_targets(settings), *cubic_targets(settings),
               *thread_targets(settings)]
    return Suite(list(sweeps(settings)), targets, [size_chart(settings)])


def sweeps(settings: Settings) -> Iterator[Case]:
    """One factor at a time: cost shape, rules, instruction set, threads and NUMA mode."""
    numa_modes = ("bind", "interleave", "off") if len(settings.machine.nodes) > 1 else ()
    most_threads = thread_counts(settings)[-1]
    for n in sizes(settings, "pruned", VARIANT_SIZES):
        for threads in settings.threads or [TARGET_THREADS]:
            yield from (table(settings, "pruned", problem, threads) for problem in variants(n))
    for kernel, usual in (("pruned", HEADLINE_N), ("cubic", 4_000)):
        for n in sizes(settings, kernel, (usual,)):
            for threads in settings.threads or [TARGET_THREADS]:
                yield from (table(settings, kernel, Problem(n), threads, isa=isa)
                            for isa in settings.machine.other_isas)
            yield from (table(settings, kernel, Problem(n), threads)
                        for threads in thread_counts(settings))
            yield from (table(settings, kernel, Problem(n), most_threads, numa=mode)
                        for mode in numa_modes)
    for n in sizes(settings, "pruned", (HEADLINE_N,)):
        yield from (first_write(settings, n, threads) for threads in thread_counts(settings))


def variants(n: int) -> list[Problem]:
    return [Problem(n, shape=shape) for shape in SHAPES] + [Problem(n, rules=r) for r in RULES]


def pruned_targets(settings: Settings) -> Iterator[Target]:
    limit = first_write(settings, HEADLINE_N)
    for shape in HEADLINE_SHAPES:
        problem = Problem(HEADLINE_N, shape=shape)
        name = f"pruned {shape} n={HEADLINE_N}"
        pruned = table(settings, "pruned", problem)
        baseline = seconds(deque(settings, problem))
        yield Target(f"{name}: speed over deque", baseline / seconds(pruned), at_least=10)
        for isa in settings.machine.other_isas:
            narrower = table(settings, "pruned", problem, isa=isa)
            yield Target(f"{name} {isa}: speed over deque", baseline / seconds(narrower),
                         at_least=OVER_DEQUE[isa])
        yield Target(f"{name}: time over first write", seconds(pruned) / seconds(limit), at_most=3)
        yield Target(f"{name}: share used of the memory allowed",
                     memory_share(pruned, 1.15), at_most=1)


def evenness_targets(settings: Settings) -> Iterator[Target]:
    """Every problem here has 32-bit cells."""
    def per_cell(problem: Problem) -> Figure:
        return seconds_per_unit(table(settings, "pruned", problem))

    for shape in HEADLINE_SHAPES:
        times = [per_cell(Problem(n, shape=shape)) for n in PRUNED_SIZES]
        yield Target(f"pruned {shape} n={PRUNED_SIZES[0]}..{PRUNED_SIZES[-1]}: most over least "
                     "time a cell", largest(times) / smallest(times), at_most=2)
    for n in VARIANT_SIZES:
        plain = per_cell(Problem(n))
        shapes = largest(per_cell(Problem(n, shape=shape)) for shape in SHAPES[1:])
        yield Target(f"pruned n={n}: slowest cost shape over k", shapes / plain, at_most=4)
        rules = largest(per_cell(Problem(n, rules=rules)) for rules in RULES[1:])
        yield Target(f"pruned n={n}: slowest rules over free-hit", rules / plain, at_most=1.3)


def cubic_targets(settings: Settings) -> Iterator[Target]:
    def share_of_peak(case: Case, isa: str) -> Figure:
        peak = largest(reported(min_max(settings, isa, number), "splits_per_second")
                       for number in ("integer", "float"))
        return constant(100) / seconds_per_unit(case) / peak

    small = Problem(4_000)
    yield Target(f"cubic n={small.n}: speed over reference",
                 seconds(table(settings, "reference", small))
                 / seconds(table(settings, "cubic", small)), at_least=60)
    large = table(settings, "cubic", Problem(CUBIC_N))
    yield Target(f"cubic n={CUBIC_N}: % of the min/max peak",
                 share_of_peak(large, settings.machine.isa), at_least=70)
    for isa in settings.machine.other_isas:
        yield Target(f"cubic n={small.n} {isa}: % of its min/max peak",
                     share_of_peak(table(settings, "cubic", small, isa=isa), isa))
    yield Target(f"cubic n={CUBIC_N}: share used of the memory allowed",
                 memory_share(large, 1.15), at_most=1)


def thread_targets(settings: Settings) -> Iterator[Target]:
    cores = settings.machine.cores
    for kernel, n in (("pruned", HEADLINE_N), ("cubic", CUBIC_N)):
        def time(threads: int) -> Figure:
            return seconds(table(settings, kernel, Problem(n), threads))

        for threads in sorted({2, *thread_counts(settings)} - {1}):
            yield Target(f"{kernel} n={n}: speed of {threads} threads over 1",
                         time(1) / time(threads), at_least=1.85 if threads == 2 else None)
        yield Target(f"{kernel} n={n}: speed of 2 separate processes over 1",
                     time(1) * 2 / seconds(side_by_side(settings, kernel, Problem(n))))
        yield Target(f"{kernel} n={n}: time of {4 * cores} threads on {cores} cores over {cores}",
                     time(4 * cores) / time(cores), at_most=1.3)
    yield Target(f"first write n={HEADLINE_N}: speed of 2 threads over 1",
                 seconds(first_write(settings, HEADLINE_N, 1))
                 / seconds(first_write(settings, HEADLINE_N, 2)))


def size_chart(settings: Settings) -> Chart:
    def kernel_line(kernel: str, usual: tuple[int, ...]) -> list[Case]:
        return [table(settings, kernel, Problem(n)) for n in sizes(settings, kernel, usual)]

    quadratic = tuple(sizes(settings, "pruned", (4_000, *PRUNED_SIZES)))
    lines = {
        "textbook loop, 1 thread": kernel_line("reference", (1_000, 2_000, 4_000)),
        "cubic, 2 threads": kernel_line("cubic", (2_000, 4_000, CUBIC_N)),
        "O(n²) deque, 1 thread": [deque(settings, Problem(n))
                                  for n in sizes(settings, "deque", quadratic)],
        "pruned, 2 threads": kernel_line("pruned", quadratic),
        "limit: writing the\ntable once, 2 threads": [first_write(settings, n) for n in quadratic],
    }
    return Chart("worst", "Filling the whole table: worst case, cost k", "candidates",
                 "nanoseconds per cell (lower is better)",
                 {label: {case.n: nanoseconds_per_cell(case) for case in cases if case.n}
                  for label, cases in lines.items()})
