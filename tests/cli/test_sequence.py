"""hilo sequence, and what solve answers without a table."""
import hashlib
import signal
from decimal import Decimal

import pytest

# The b-file of OEIS A276128.
B_FILE_SHA256 = "ce2eb1f43a963e0280f0f637fc4561ad70912f42b1b41db5a38707e0c8ff1b28"


def terms(text):
    return [line.split()[1] for line in text.splitlines()]


@pytest.mark.parametrize("kernel", ["auto", "budget", "pruned"])
def test_the_first_thousand_terms_are_the_oeis_b_file(hilo, kernel):
    text = hilo("sequence", 1000, "--kernel", kernel, input=b"")
    assert hashlib.sha256(text).hexdigest() == B_FILE_SHA256


@pytest.mark.parametrize("n, total", [(1, 0), (100, 17575), (200_000, 260511850222)])
def test_the_sums_of_project_euler_328(hilo, n, total):
    assert hilo("sequence", n, "--sum") == f"{total}\n"


def test_expected_terms_are_totals(hilo):
    text = hilo("sequence", 5, "--objective", "expected", "--rules", "paid-hit")
    assert text == "1 0\n2 2\n3 6\n4 13\n5 22\n"  # the sample of UVa 10688


def test_a_narrowed_range_keeps_its_positions(hilo):
    lines = hilo("sequence", 1008, "--from", 1001).splitlines()
    assert (len(lines), lines[0], lines[-1]) == (8, "1001 0", "1008 3009")


def test_decimal_terms_equal_a_table_and_add_up(hilo):
    problem = ("sequence", 300, "--overhead", "0.25")
    text = hilo(*problem)
    assert text.startswith("1 0\n2 1.25\n3 2.25\n4 4.5\n")
    assert text == hilo(*problem, "--kernel", "reference")
    assert Decimal(hilo(*problem, "--sum")) == sum(map(Decimal, terms(text)))


def test_json_holds_the_same_terms_or_their_sum(hilo):
    assert hilo.json("sequence", 5000)["terms"] == terms(hilo("sequence", 5000))
    assert hilo.json("sequence", 100, "--sum") == {
        "from": "1", "to": "100", "kernel": "budget", "exact": True, "sum": "17575"}


def test_terms_from_knuth_come_with_a_warning(hilo):
    result = hilo.run("sequence", 6, "--kernel", "knuth")
    assert terms(result.stdout)[-1] == "9" and "inexact" in result.stderr


def test_a_sum_never_wraps(hilo):
    problem = ("1e18", "--from", 10**18 - 1000, "--overhead", "1e-18")
    assert "128 bits" in hilo.refuses("sequence", *problem, "--sum")


@pytest.mark.parametrize("n", ["1e9", "1e18"])
def test_a_closed_pipe_ends_the_stream_quietly(hilo, n):
    with hilo.start("sequence", n) as process:
        assert [process.stdout.readline() for _ in range(3)] == ["1 0\n", "2 1\n", "3 2\n"]
        process.stdout.close()
        assert process.stderr.read() == ""
        assert process.wait() == 128 + signal.SIGPIPE


def test_a_full_disk_ends_the_stream(hilo):
    with open("/dev/full", "w") as full:
        assert "standard output" in hilo.run("sequence", "1e18", stdout=full, code=3).stderr


# From a separate implementation of the method.
@pytest.mark.parametrize("n, cost, guess", [
    ("1e6", "15787026", "942657"),
    ("1e9", "25185825311", "965083649"),
    ("1e18", "53960757718747709498", "982072737787019265"),
])
def test_solve_needs_no_table(hilo, n, cost, guess):
    answer = hilo.json("solve", n)
    assert (answer["cost"], answer["first_guess"], answer["kernel"]) == (cost, guess, "budget")
    assert int(answer["midpoint_cost"]) > int(cost)


def test_a_decimal_overhead_stays_exact_at_the_limit(hilo):
    answer = hilo.json("solve", "1e18", "--from", 10**18 - 1, "--overhead", "0.125")
    assert (answer["cost"], answer["exact"]) == (f"{10**18 - 1}.125", True)


def test_solve_names_its_limit(hilo):
    assert "10^18" in hilo.refuses("solve", "1e19")


@pytest.mark.parametrize("options, reason", [
    (("--objective", "expected"), "worst case"),
    (("--rules", "confirm"), "confirm"),
    (("--rules", "bisect"), "bisect"),
])
def test_budget_says_why_it_does_not_apply(hilo, options, reason):
    assert reason in hilo.refuses("solve", 10, "--kernel", "budget", *options)


def test_a_sum_of_ages_says_so(hilo):
    with hilo.start("sequence", "1e18", "--sum") as process:
        warning = process.stderr.readline()
        process.terminate()
    assert int(warning.split("about ")[1].removesuffix(" years\n")) > 200
