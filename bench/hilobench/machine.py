"""The machine under test, as the library sees it."""
from __future__ import annotations

import json
import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    cpu: str
    cores: int
    threads: int  # of a run by default
    nodes: int
    memory: int
    isa: str  # the best one
    other_isas: list[str]  # that the processor also has
    compiler: str
    version: str

    @staticmethod
    def probe(describe: Path) -> Machine:
        return Machine(**json.loads(subprocess.check_output([describe])))

    def headline(self) -> str:
        return f"{self.cpu}, {self.cores} cores, {self.isa}"

    def description(self) -> str:
        return (f"{self.headline()}; {self.threads} threads by default; NUMA nodes: {self.nodes}; "
                f"{self.memory / 2**30:.1f} GiB usable\n"
                f"{platform.system()} {platform.release()}; huge pages: {_huge_pages()}; "
                f"{self.compiler}; hilo {self.version}")


def _huge_pages() -> str:
    try:
        modes = Path("/sys/kernel/mm/transparent_hugepage/enabled").read_text()
    except OSError:
        return "unknown"
    return modes.partition("[")[2].partition("]")[0]
