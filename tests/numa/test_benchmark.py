"""The benchmark's report on placement, with its programs run in the guests."""
import re
from dataclasses import replace
from pathlib import Path

from hilobench import overview
from hilobench.machine import Machine
from hilobench.runner import Patience, Runner
from hilobench.suite import MIB, Output, Run, Settings, Suite
from hilobench.suites import server


class GuestRunner(Runner):
    def __init__(self, settings, guest, wrapper):
        super().__init__(settings)
        self.guest, self.wrapper = guest, wrapper

    def _warm_memory(self, case):
        pass

    def _run(self, case):
        output = Output(self._settings.scratch / "stdout", self._settings.scratch)
        program, *arguments = case.command
        output.stdout.write_text(
            self.guest.run(" ".join([self.wrapper, Path(program).name, *arguments])))
        return Run(1, 0, case.answer(output), case.report(output))


def placement_report(guest, tmp_path, wrapper=""):
    """The lines of both tables, with each number as 0."""
    machine = replace(Machine.parse(guest.run("describe")), memory=40 * MIB)
    settings = Settings(tmp_path, tmp_path, machine)
    suite = Suite(grids=list(server.numa_grids(settings, machine.threads)))
    results = GuestRunner(settings, guest, wrapper).measure(suite.all_cases(), Patience(1, 1))
    texts = [overview.grid_text(grid, results) for grid in suite.grids]
    print(*texts, sep="\n\n")
    return [re.sub(r"  +", "|", re.sub(r"  [0-9.]+", "  0", line))
            for text in texts for line in text.split("\n\n")[1].splitlines() if line[0] != "-"]


def test_two_nodes_are_compared(two_nodes, tmp_path):
    assert placement_report(two_nodes, tmp_path) == [
        "unit|bind|interleave|off", "million cells/s|0|0|0",
        "threads on|to node 0|to node 1", "node 0|0|0", "node 1|0|0"]


def test_only_nodes_with_memory_are_written(uneven_nodes, tmp_path):
    assert placement_report(uneven_nodes, tmp_path)[2:] == [
        "threads on|to node 0|to node 2", "node 0|0|0"]


def test_no_figure_is_given_for_pages_that_lie_elsewhere(two_nodes, tmp_path):
    *_, first, second = placement_report(two_nodes, tmp_path, "without-numa")
    assert first.endswith("|-") and second.startswith("node 1|-|")
