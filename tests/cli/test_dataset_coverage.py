"""hilo dataset: every size, the edges, large records, and the flat table."""
import csv
import json

import pytest
from plain_solver import GAMES, Search, coins_answer
from test_dataset import records

POWERS = [*range(1, 10), 15, 16, 17, 31, 32, 33]


def size(record):
    problem = record["problem"]
    return problem.get("n") or len(problem["costs"])


def test_every_size_comes_once_and_in_order(hilo):
    got = records(hilo, "--every --n 1..200 --cost-family k")
    assert [(record["id"], size(record)) for record in got] == list(enumerate(range(1, 201)))
    assert [got[n - 1]["answer"]["cost"] for n in (1, 2, 10, 100)] == ["0", "1", "16", "400"]
    assert list(map(size, records(hilo, "--every --n 7..9 --seed 3"))) == [7, 8, 9]
    hilo("verify", "d")


def test_every_heap_of_the_game_of_one_or_two(hilo):
    got = records(hilo, "--game coins --take 1,2 --every --n 0..50")
    assert [(record["problem"]["heaps"], record["answer"]["first_player_wins"])
            for record in got] == [([n], n % 3 != 0) for n in range(51)]
    hilo("verify", "d")


@pytest.mark.parametrize("heaps", [1, 3, 64])
def test_the_number_of_heaps_can_be_fixed(hilo, heaps):
    got = records(hilo, f"--game coins --heaps {heaps} --edges --count 20 --n 0..30 --seed 1")
    assert {len(record["problem"]["heaps"]) for record in got} == {heaps}
    hilo("verify", "d")


@pytest.mark.parametrize("options, cause", [
    ("--n 1..9", "--count, --every or --edges"), ("--n 1..9 --count 3 --cost-family k", "--seed"),
    ("--n 1..9 --every", "--seed"), ("--n 1..9 --edges", "--seed"),
    ("--n 1..9 --every --cost-family k --weight-family zipf", "--seed"),
    ("--n 1..9 --every --game coins", "--seed"),
    ("--n 1..9 --every --game coins --take 1 --heaps 2", "--seed"),
    ("--n 1..9 --every --seed 1 --defeat knuth", "--defeat"),
    ("--n 0..1e18 --every --game coins --take 1", "--every")])
def test_what_is_missing_is_named(hilo, options, cause):
    assert cause in hilo.refuses("dataset", "-o", "d", *options.split())


def test_a_dataset_with_other_new_options_is_not_resumed(hilo):
    common = ["dataset", "-o", "d", "--game", "coins", "--n", "1..9", "--seed", 1]
    hilo(*common, "--count", 9, "--heaps", 1)
    for other in ["--every"], ["--count", 9], ["--count", 9, "--heaps", 1, "--edges"]:
        assert "--force" in hilo.refuses(*common, *other)


def test_edges_come_first_and_change_no_other_problem(hilo):
    options = "--count 10 --n 20..40 --seed 5 --defeat midpoint"
    plain, edged = records(hilo, options), records(hilo, f"{options} --edges")
    assert [record["problem"] for record in edged[-10:]] == [record["problem"] for record in plain]
    assert list(map(size, edged[:16])) == [*POWERS, 40]
    assert list(map(size, records(hilo, "--edges --n 33 --cost-family k"))) == POWERS
    for k in 1, 2:
        hilo("dataset", "-o", "s", *options.split(), "--edges", "--shard", f"{k}/2")
    assert hilo.json("verify", "s")["records"] == len(edged)


@pytest.mark.parametrize("objective, rules", GAMES)
def test_edges_are_right_and_pass_each_power(hilo, objective, rules):
    got = records(hilo, f"--edges --n 9 --seed 1 --objective {objective} --rules {rules} "
                        "--weight-family uniform")
    totals = [int(record["answer"].get("total", record["answer"]["cost"])) for record in got]
    for record, total in zip(got, totals):
        problem = record["problem"]
        search = Search(problem)
        assert total == search.total(1, size(record)) and max(problem["costs"]) < 2**53
    for power in 31, 32, 53:
        assert sum(0 < total - 2**power < 30 for total in totals) == 4
    assert any(float(total) != total for total in totals) and 0 in totals
    assert any(len(record["answer"]["optimal_guesses"]) > 1 for record in got)


def test_the_edges_keep_their_bytes(hilo):
    sums = []
    for options in "--n 70 --weight-family zipf", "--n 1e18 --game coins":
        records(hilo, f"--edges --seed 1 {options}")
        sums.append((hilo.folder / "d/SHA256SUMS").read_text().splitlines()[1][:16])
    assert sums == ["a3442a9fd12578ff", "6c91f096d45db747"]


@pytest.mark.parametrize("options", ["--cost-family k", "--cost-family uniform --rules bisect",
                                     "--cost-family equal --rules confirm"])
def test_a_large_record_is_a_line_for_batch_and_leaves_no_files(hilo, tmp_path, options):
    (tmp_path / "tmp").mkdir()
    command = ["dataset", "-o", "d", "--count", 1, "--n", 20001, "--seed", 1, *options.split()]
    assert "TMPDIR" in hilo.refuses(*command, env={"TMPDIR": "absent"}, code=3)
    hilo(*command, env={"TMPDIR": "tmp"})
    assert not any((tmp_path / "tmp").iterdir())
    record = json.loads((tmp_path / "d/part-000000.jsonl").read_text())
    answer = json.loads(hilo("batch", "--kernel", "corners", input=json.dumps(record["problem"])))
    assert [answer[key] for key in ("cost", "first_guess")] == [
        record["answer"][key] for key in ("cost", "first_guess")]


def test_huge_heaps_are_strings_and_follow_their_period(hilo):
    got = records(hilo, "--game coins --take 1,3,4 --count 50 --edges --n 0..1e18 --seed 2")
    assert max(int(heap) for record in got for heap in record["problem"]["heaps"]) == 10**18
    for record in got:
        heaps = record["problem"]["heaps"]
        assert all(isinstance(heap, str) for heap in heaps)
        small = [min(int(heap), 7 + int(heap) % 7) for heap in heaps]
        assert record["answer"] == coins_answer({**record["problem"], "heaps": small})
    assert len(records(hilo, "--game coins --misere --count 200 --n 0..1e18 --seed 2")) == 200


def flat(hilo, options):
    got = records(hilo, options)
    return got, list(csv.DictReader(hilo("export", "d", "-o", "-").splitlines()))


def test_searches_are_exported_flat(hilo):
    got, rows = flat(hilo, "--edges --count 5 --n 5..9 --seed 1 --objective expected "
                           "--weight-family zipf --defeat greedy")
    for record, row in zip(got, rows, strict=True):
        problem, answer = record["problem"], record["answer"]
        assert row == {
            "id": str(record["id"]), "n": str(size(record)), "objective": "expected",
            "rules": "free-hit", "cost": answer["cost"], "total": answer["total"],
            "weight": answer["weight"], "first_guess": answer["first_guess"] or "0",
            "wrong_greedy": record["wrong"]["greedy"],
            **{key: f"[{','.join(map(str, (problem | answer)[key]))}]"
               for key in ("costs", "weights", "optimal_guesses")}}


def test_coins_are_exported_flat(hilo):
    assert flat(hilo, "--game coins --take 1,2 --every --n 3..4")[1] == [
        {"id": str(n - 3), "heap": str(n), "take": "[1,2]", "misere": "false",
         "first_player_wins": wins, "grundy": move, "move_heap": move, "move_take": move}
        for n, wins, move in [(3, "false", "0"), (4, "true", "1")]]
    rows = flat(hilo, "--game coins --count 30 --n 1..9 --seed 1")[1]
    assert {len(json.loads(row["heaps"])) for row in rows} == {1, 2, 3, 4}


def test_an_export_loses_nothing_silently(hilo, tmp_path):
    records(hilo, "--edges --n 9 --seed 1 --with strategy")
    warnings = hilo.run("export", "d", "-o", "d.csv").stderr
    assert "left out" in warnings and "15 digits" in warnings
    assert "--force" in hilo.refuses("export", "d", "-o", "d.csv")
    assert ".csv" in hilo.refuses("export", "d", "-o", "d.npy")
    assert "--to does not" in hilo.refuses("export", "d", "-o", "e.csv", "--to", 3)
    part = tmp_path / "d/part-000000.jsonl"
    part.write_text("".join(part.read_text().splitlines(keepends=True)[:-1]))
    assert "not record" in hilo.refuses("export", "d", "-o", "e.csv")
    assert not (tmp_path / "e.csv").exists()
