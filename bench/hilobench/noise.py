"""How far samples scatter, and whether two sets of them differ by more than that."""
from collections.abc import Sequence
from statistics import median, quantiles

LEAST_SAMPLES = 4
WIDE = 0.15
# Two runs of the benchmark drift apart by more than the samples within either show.
LEAST_NOISE = 0.10


def scatter(samples: Sequence[float]) -> float | None:
    """The range of the middle half, over the median. None if there are too few to tell."""
    if len(samples) < LEAST_SAMPLES:
        return None
    lower, _, upper = quantiles(samples, method="inclusive")
    return (upper - lower) / median(samples)


def between(first: Sequence[float], second: Sequence[float]) -> float | None:
    """The factor by which their medians may differ by chance."""
    one, other = scatter(first), scatter(second)
    return None if one is None or other is None else 1 + max(one + other, LEAST_NOISE)
