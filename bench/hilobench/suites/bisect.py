"""`hilo bisect` against `git bisect`, in simulated build times."""
import sys

from .. import histories
from ..engine import numbers
from ..suite import Case, Settings, Suite, Target, reported

MOST_BY_CACHED_SHARE = {0.2: 0.8, 0: 1.1}


def declare(settings: Settings) -> Suite:
    def target(share: float, most: float) -> Target:
        case = Case(f"bisect cached={share}",
                    [sys.executable, histories.__file__, settings.hilo, str(share)],
                    str(2 * histories.CULPRITS), lambda output: str(output.json()["found"]),
                    work=2 * histories.CULPRITS, unit="search", full_only=True, report=numbers)
        return Target(f"{share:.0%} of the builds cached: mean time over git bisect's",
                      reported(case, "hilo") / reported(case, "git"), at_most=most)

    return Suite(targets=[target(*each) for each in MOST_BY_CACHED_SHARE.items()])
