"""Installs and builds what a run needs, through scripts/common.sh."""
import importlib
import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-bench"


def shell(script: str) -> bool:
    """Runs it with the functions of common.sh, and says whether it succeeded."""
    done = subprocess.run(["bash", "-c", f'source "$0" && {script}', ROOT / "scripts/common.sh"])
    importlib.invalidate_caches()  # it may have installed a module
    return done.returncode == 0


def compiler_flags(build: Path) -> str:
    """Those that shape the code of the wavefront. Its kernels add their instruction set's."""
    entries = json.loads((build / "compile_commands.json").read_text())
    command = next(entry["command"] for entry in entries if entry["file"].endswith("/wavefront.c"))
    return " ".join(word for word in command.split()
                    if word.startswith(("-O", "-m", "-f", "-DNDEBUG"))
                    and not word.startswith("-fdiagnostics"))


def commit() -> str | None:
    """None outside a Git clone."""
    if not (ROOT / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12"]
    try:
        return subprocess.check_output(command, cwd=ROOT, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
