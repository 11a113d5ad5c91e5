"""The headline figures: their sizes, their report and their plots."""
from dataclasses import replace

import pytest
from built import settings_in
from hilobench import overview, plot
from hilobench.load import Load
from hilobench.machine import Node
from hilobench.runner import Patience, Runner
from hilobench.suite import MIB, Run
from hilobench.suites import server


def settings_for(tmp_path, **machine):
    settings = settings_in(tmp_path)
    return replace(settings, machine=replace(settings.machine, **machine))


@pytest.mark.parametrize("cores, threads, mebibytes, counts", [
    (1, 1, 300, [1]), (6, 12, 4000, [1, 2, 4, 6, 8, 12]), (64, 3, 10**6, [1, 2, 3]),
    (192, 384, 20_000, [1, 2, 4, 8, 16, 32, 64, 128, 192, 256, 384])])
def test_sizes_follow_the_machine(tmp_path, cores, threads, mebibytes, counts):
    suite = server.declare(settings_for(tmp_path, cores=cores, threads=threads,
                                        memory=mebibytes * MIB))
    assert sorted({case.threads for case in suite.all_cases()}) == counts
    assert {headline.case.threads for headline in suite.headlines} == {threads}
    assert max(case.memory for case in suite.all_cases()) < 0.9 * mebibytes * MIB


def test_a_real_run_gives_every_headline(tmp_path):
    settings = settings_for(tmp_path, threads=1, memory=40 * MIB, nodes=[Node(0, 1, 40 * MIB)])
    suite = server.declare(settings)
    results = Runner(settings).measure(suite.all_cases(), Patience(1, 1))
    _, figures, *_, numa = overview.paragraphs([suite], results)
    rows = figures.splitlines()[2:]
    assert [row.split()[0] for row in rows] == ["arithmetic", "wavefront", "corners", "memory"]
    assert [row.endswith("%") for row in rows] == [True, True, False, True]
    assert "one NUMA node" in numa


def results_for(suite, speeds):
    return {case: [Run(1 / speed, 0, "", {"speed": speed}) for speed in speeds]
            for case in suite.all_cases()}


def test_a_busy_machine_and_a_wide_spread_draw_warnings(tmp_path):
    suite = server.declare(settings_in(tmp_path))
    steady, wild = results_for(suite, [10, 10, 10, 11, 30]), results_for(suite, [5, 8, 10, 12, 15])
    others = Load(70, 0, 130).others_since(Load(10, 0, 100))
    assert not list(overview.warnings([suite], steady, others, cpus=8))
    assert "0.5 of its 2 processors" in next(overview.warnings([suite], steady, others, cpus=2))
    assert "differed by up to 42%" in " ".join(overview.warnings([suite], wild, 0, cpus=2))


@pytest.mark.parametrize("threads", [1, 2])
def test_no_plot_has_only_one_point(tmp_path, threads):
    suite = server.declare(settings_for(tmp_path, cores=2, threads=2))
    results = {case: runs for case, runs in results_for(suite, [1]).items()
               if case.threads <= threads}
    plot.draw(suite.charts[0], results, "", tmp_path)
    assert (tmp_path / "scaling.png").exists() == (threads > 1)


@pytest.mark.parametrize("factor", [1.01, 1.5, 5.9, 6, 30, 999, 1000, 1e7])
@pytest.mark.parametrize("low", [0.0031, 0.97, 2.1, 57_000])
def test_an_axis_always_has_labelled_ticks(low, factor):
    assert 2 <= len(plot.log_ticks(low, low * factor)) <= 10
