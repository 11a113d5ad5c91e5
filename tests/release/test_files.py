"""What a release stored opens, verifies and resumes; and its recipes give the same bytes."""
import shutil

import numpy
import pytest
import zarr

TABLES = [
    "300 --chunk 64",
    "300 --from 17 --objective expected --rules confirm --chunk 100",
    "200 --overhead 1e12 --rules bisect --chunk 64",
    "200 --kernel knuth --slack 1 --chunk 64",
    "--costs builds.csv --objective expected --chunk 2",
    "--costs fine.txt --chunk 2",
]

RECIPES = [
    "--count 40 --n 1..30 --seed 1",
    "--count 6 --n 500..600 --seed 2 --objective expected --rules bisect --weight-family zipf",
    "--count 20 --n 5..12 --seed 3 --max-cost 20 --defeat knuth,greedy,midpoint,interior",
    "--count 9 --n 2..9 --seed 4 --cost-family k --rules confirm --with table,strategy",
    "--count 30 --n 0..1000 --seed 5 --game coins",
]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def hand_over(old, new, name):
    return shutil.copytree(old.folder / name, new.folder / name)


@pytest.mark.parametrize("table", TABLES)
def test_an_old_store_opens_whole(old, new, table):
    old(f"table {table} -o t.zarr")
    store = hand_over(old, new, "t.zarr")
    for line in ("export t.zarr -o -", "solve --table t.zarr", "verify t.zarr --full"):
        released = old(line, code=None)
        assert new(line, code=released.returncode).stdout == released.stdout
    assert contents(store) == contents(old.folder / "t.zarr")


@pytest.mark.parametrize("table", TABLES)
def test_an_old_store_is_resumed(old, new, table):
    old(f"table {table} -o t.zarr")
    store = hand_over(old, new, "t.zarr")
    chunks = len(list(store.glob("table/*.*"))) - len(list(store.glob("table/.*")))
    (store / "table/0.1").unlink()
    assert f'"files_reused":{chunks - 1}' in new(f"table {table} -o t.zarr --json").stdout
    assert new("export t.zarr -o -").stdout == old("export t.zarr -o -").stdout


@pytest.mark.parametrize("table", TABLES)
def test_a_new_store_has_the_old_arrays(old, new, table):
    for hilo in (old, new):
        hilo(f"table {table} -o t.zarr")
    released, today = (zarr.open_group(str(hilo.folder / "t.zarr"), "r") for hilo in (old, new))
    assert "table" in released
    for name, array in released.arrays():
        assert today[name].dtype == array.dtype
        assert numpy.array_equal(today[name][:], array[:])


@pytest.mark.parametrize("recipe", RECIPES)
def test_an_old_dataset_verifies_and_is_made_again(old, new, recipe):
    old(f"dataset -o d {recipe}")
    released = contents(old.folder / "d")
    new(f"dataset -o again {recipe}")
    assert contents(new.folder / "again") == released

    folder = hand_over(old, new, "d")
    new("verify d")
    next(folder.glob("*.jsonl*")).unlink()
    new("verify d", code=1)
    new(f"dataset -o d {recipe}")
    assert contents(folder) == released
