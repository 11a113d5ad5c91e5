"""Placement, pinning and limits as a real kernel applies them. See .ci/numa.sh."""
import re

import pytest

TABLE = "hilo table 2000 --kernel pruned"
SUM = "18708429987"
LARGE_TABLE = "hilo table 5000 --kernel pruned"  # enough huge pages to interleave
MIB = 2**20


def column(topology, field):
    return [node[field] for node in topology["nodes"]]


def test_the_topology_is_seen(two_nodes):
    topology = two_nodes.json("hilo topology")
    assert (topology["cores"], topology["cpus"], topology["threads"]) == (4, 8, 8)
    assert column(topology, "threads") == [4, 4]
    assert topology["isa"] == "portable"
    assert column(two_nodes.json("hilo topology --threads 2"), "threads") == [1, 1]


@pytest.mark.parametrize("program", ["test-team", "test-arena"])
def test_the_kernel_confirms_pinning_and_binding(two_nodes, program):
    assert "SKIPPED" not in two_nodes.run(program)


def test_first_touch_is_measured_where_binding_is_refused(two_nodes):
    assert "OK ] pinned_owners_place_pages" in two_nodes.run("without-numa test-arena")


@pytest.mark.parametrize("threads", [2, 4, 8])
def test_tiles_lie_on_their_owners_nodes(two_nodes, threads):
    table = two_nodes.json(f"{LARGE_TABLE} --threads {threads}")
    placement = table["placement"]
    assert table["threads"] == threads
    assert (placement["policy"], placement["pinned"]) == ("bind", True)
    assert placement["owner_share"] == 1
    assert placement["node_shares"] == pytest.approx([0.5, 0.5], abs=0.1)


def test_the_spill_cache_lies_on_its_owners_nodes(two_nodes):
    command = "hilo table 5000 --objective expected --threads 2"
    table = two_nodes.json(f"{command} -o spill.zarr --layout compact --chunk 256 --memory 40M")
    placement = table["placement"]
    assert table["sum"] == two_nodes.json(command)["sum"]
    assert (placement["policy"], placement["pinned"], placement["owner_share"]) == ("bind", True, 1)
    assert placement["node_shares"] == pytest.approx([0.5, 0.5], abs=0.1)


def test_corners_are_dealt_to_the_nodes(two_nodes):
    table = two_nodes.json("hilo table 30000 --kernel corners --threads 4")
    placement = table["placement"]
    assert table["sum"] == "94413667676400"
    assert (placement["policy"], placement["pinned"], placement["owner_share"]) == ("bind", True, 1)
    assert placement["node_shares"] == pytest.approx([0.5, 0.5], abs=0.15)


def test_interleaving_is_measured_not_assumed(two_nodes):
    placement = two_nodes.json(f"{LARGE_TABLE} --numa interleave")["placement"]
    assert placement["policy"] == "interleave"
    assert placement["owner_share"] == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize("command, policy, pinned", [
    (TABLE, "bind", True),
    (f"without-numa {TABLE}", "first-touch", True),
    (f"{TABLE} --numa off", "none", False),
    (f"OMP_PROC_BIND=spread {TABLE}", "bind", True),
])
def test_every_placement_gives_the_same_table(two_nodes, command, policy, pinned):
    table = two_nodes.json(command)
    assert table["sum"] == SUM
    assert (table["placement"]["policy"], table["placement"]["pinned"]) == (policy, pinned)


def test_taskset_keeps_a_run_on_one_node(two_nodes):
    assert two_nodes.json(f"taskset -c 4-7 {TABLE}")["placement"]["node_shares"] == [0, 1]


@pytest.mark.parametrize("policy, threads", [("close", [2, 0]), ("spread", [1, 1])])
def test_nodes_follow_openmps_places(two_nodes, policy, threads):
    topology = two_nodes.json(f"OMP_PLACES=cores OMP_PROC_BIND={policy} hilo topology --threads 2")
    assert (topology["cpus"], column(topology, "threads")) == (8, threads)


def test_a_cpuset_limits_processors_and_memory(two_nodes):
    cpuset = {"cpuset.cpus": "2-4", "cpuset.mems": 1}
    topology = two_nodes.json("hilo topology", cgroup=cpuset)
    assert (topology["threads"], column(topology, "id")) == (3, [1])
    assert topology["memory"] < 512 * MIB
    assert two_nodes.json(TABLE, cgroup=cpuset)["sum"] == SUM


def test_a_quota_limits_the_threads(two_nodes):
    topology = two_nodes.json("hilo topology", cgroup={"cpu.max": "250000 100000"})
    assert (topology["threads"], topology["threads_reason"]) == (3, "cgroup CPU quota")


def test_a_limit_on_processes_shrinks_the_team(two_nodes):
    table = two_nodes.json(TABLE, cgroup={"pids.max": 6})
    assert table["sum"] == SUM
    assert 1 < table["threads"] < 6


def test_the_largest_table_that_is_offered_is_not_killed(two_nodes):
    limit = {"memory.max": 96 * MIB}
    refusal = two_nodes.run("hilo table 20000 --kernel pruned --memory 1T", code=3, cgroup=limit)
    assert "cgroup memory limit" in refusal
    largest = int(re.search(r"largest n\D*([\d,]+)", refusal)[1].replace(",", ""))
    assert largest > 4000
    two_nodes.run(f"hilo table {largest * 98 // 100} --kernel pruned", cgroup=limit)


def test_corners_that_outgrow_their_forecast_are_not_killed(two_nodes):
    limit = {"memory.max": 96 * MIB}
    message = two_nodes.run("hilo table 40000 --kernel corners", code=3, cgroup=limit)
    assert "used up" in message


def test_nodes_without_memory_or_processors(uneven_nodes):
    table = uneven_nodes.json(TABLE)
    assert (table["sum"], table["threads"]) == (SUM, 4)
    assert table["placement"]["pinned"]
    assert table["placement"]["owner_share"] == 1
    assert uneven_nodes.json(f"taskset -c 2-3 {TABLE}")["sum"] == SUM
    uneven_nodes.run("test-team && test-arena")
