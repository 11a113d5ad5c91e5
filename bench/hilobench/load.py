"""What else the machine was doing during the benchmark."""
from __future__ import annotations

import os
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Load:
    when: float
    average: float  # the system's, over a minute; it includes the build and the benchmark
    others_seconds: float  # on our processors so far, for other programs or a hypervisor

    @staticmethod
    def now() -> Load:
        ours = {f"cpu{cpu}" for cpu in os.sched_getaffinity(0)}
        ticks = 0
        for name, *fields in map(str.split, Path("/proc/stat").read_text().splitlines()):
            if name in ours:
                user, nice, system, _idle, _wait, irq, soft_irq, stolen = map(int, fields[:8])
                ticks += user + nice + system + irq + soft_irq + stolen
        own_seconds = sum(os.times()[:4])
        return Load(time.monotonic(), os.getloadavg()[0],
                    ticks / os.sysconf("SC_CLK_TCK") - own_seconds)

    def others_since(self, earlier: Load) -> float:
        """How many processors others kept busy, on average. A short time is too coarse to tell."""
        elapsed = self.when - earlier.when
        return max(self.others_seconds - earlier.others_seconds, 0) / max(elapsed, 2)
