"""The build of $HILO, as the benchmark sees it."""
import os
import subprocess
from pathlib import Path

from hilobench.machine import Machine
from hilobench.suite import Settings


def settings_in(scratch):
    build = Path(os.environ["HILO"]).resolve().parents[2]
    description = subprocess.check_output(build / "bench/describe")
    return Settings(build, scratch, Machine.parse(description))
