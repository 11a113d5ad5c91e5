"""hilo strategy and hilo play, judged by a scorer that knows only the rules of the game."""
import itertools
import os
import pty
import random
import resource
import signal
import subprocess
from dataclasses import dataclass
from decimal import Decimal
from xml.etree import ElementTree

import pytest

RULES = ("free-hit", "paid-hit", "confirm", "bisect")
GAMES = list(itertools.product(("worst", "expected"), RULES))
AWKWARD_LABELS = ['say "hi"', "back\\slash\\N", "<b>&amp;</b>", "\x1b[31mred", "日本語", "=1+1",
                  '"]; x -> y [', "%s%n", "hint"]


@dataclass
class Game:
    """Costs and weights by position, in order."""

    arguments: tuple
    objective: str
    rules: str
    costs: dict
    weights: dict

    def find(self, nodes, hidden):
        """The guesses that the nodes make against a hidden candidate, and the bill."""
        low, high = next(iter(self.costs)), next(reversed(self.costs))
        guesses, paid = [], 0
        while low < high or self.rules == "confirm":
            guess = nodes[low, high]
            assert low <= guess <= high - (self.rules == "bisect")
            guesses.append(guess)
            hit = guess == hidden and self.rules != "bisect"
            paid += 0 if hit and self.rules == "free-hit" else self.costs[guess]
            if hit:
                break
            if hidden > guess:
                low = guess + 1
            else:
                high = guess if self.rules == "bisect" else guess - 1
        return guesses, paid

    def check(self, strategy):
        """Plays every candidate against a whole strategy."""
        nodes = nodes_of(strategy)
        plays = {hidden: self.find(nodes, hidden) for hidden in self.costs}
        if self.objective == "worst":
            assert Decimal(strategy["cost"]) == max(paid for _, paid in plays.values())
        else:
            assert Decimal(strategy["total"]) == sum(
                paid * self.weights[hidden] for hidden, (_, paid) in plays.items())
        assert strategy["max_guesses"] == max(len(guesses) for guesses, _ in plays.values())
        used = {guess for guesses, _ in plays.values() for guess in guesses}
        assert sorted(int(node["guess"]) for node in strategy["nodes"]) == sorted(used)
        assert list(nodes) == sorted(nodes, key=lambda ends: (ends[0], -ends[1]))  # preorder


def nodes_of(strategy):
    return {(int(node["from"]), int(node["to"])): int(node["guess"]) for node in strategy["nodes"]}


def counted(first, last, objective="worst", rules="free-hit"):
    positions = range(first, last + 1)
    arguments = (last, "--from", first, "--objective", objective, "--rules", rules)
    return Game(arguments, objective, rules, {k: k for k in positions}, dict.fromkeys(positions, 1))


def listed(folder, seed, objective, rules):
    """Decimal costs and weights, with zeros, ties and spikes."""
    rng = random.Random(seed)
    positions = range(1, rng.randint(20, 70))
    costs = {k: Decimal(rng.choice((0, 100, 100, 90000, rng.randrange(999)))) / 100
             for k in positions}
    weights = {k: Decimal(rng.choice((0, 1, 1, rng.randrange(500)))) / 10 for k in positions}
    rows = "".join(f"item{k},{costs[k]},{weights[k]}\n" for k in positions)
    (folder / "listed.csv").write_text("label,cost,weight\n" + rows)
    arguments = ("--costs", "listed.csv", "--objective", objective, "--rules", rules)
    return Game(arguments, objective, rules, costs, weights)


@pytest.fixture
def awkward(tmp_path):
    fields = ('"' + label.replace('"', '""') + '",1\n' for label in AWKWARD_LABELS)
    (tmp_path / "awkward.csv").write_text("label,cost\n" + "".join(fields), encoding="utf-8")
    return ("--costs", "awkward.csv", "--rules", "confirm")


def drawn(graph):
    """The texts of each vertex, and the number of edges, as Graphviz renders them."""
    svg = subprocess.run(["dot", "-Tsvg"], input=graph.encode(), capture_output=True, check=True)
    assert not svg.stderr
    groups = ElementTree.fromstring(svg.stdout).findall(".//{*}g")
    vertices = [[text.text for text in group.findall("{*}text")]
                for group in groups if group.get("class") == "node"]
    return vertices, sum(group.get("class") == "edge" for group in groups)


def on_a_terminal(hilo, *arguments, code):
    """Nobody reads the terminal, so output that fills its buffer fails."""
    ours, theirs = pty.openpty()
    os.set_blocking(theirs, False)
    try:
        return hilo.run(*arguments, stdout=theirs, code=code)
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("objective, rules", GAMES)
def test_every_candidate_played_gives_the_stated_cost(hilo, tmp_path, objective, rules):
    for first, last in ((1, 1), (7, 8), (1, 124), (219, 274)):
        game = counted(first, last, objective, rules)
        game.check(hilo.json("strategy", *game.arguments))
    for seed in range(3):
        game = listed(tmp_path, seed, objective, rules)
        strategy = hilo.json("strategy", *game.arguments)
        game.check(strategy)
        assert strategy["cost"] + "\n" == hilo("solve", *game.arguments)


@pytest.mark.parametrize("first, last", [(1, 20_000), (10**18 - 3000, 10**18)])
def test_large_trees_need_no_table(hilo, first, last):
    game = counted(first, last)
    game.check(hilo.json("strategy", *game.arguments))


def test_every_exact_kernel_gives_one_tree(hilo):
    kernels = ("reference", "cubic", "pruned", "budget")
    assert len({hilo("strategy", 400, "--kernel", kernel) for kernel in kernels}) == 1


@pytest.mark.parametrize("objective, rules", GAMES)
def test_a_pick_and_a_game_follow_the_tree(hilo, tmp_path, objective, rules):
    game = listed(tmp_path, 5, objective, rules)
    whole = hilo.json("strategy", *game.arguments)
    for hidden in (1, int(whole["nodes"][0]["guess"]), 13, len(game.costs)):
        guesses, paid = game.find(nodes_of(whole), hidden)
        problem = (*game.arguments, "--pick", f"item{hidden}")
        path = hilo.json("strategy", *problem)
        assert list(map(int, path["guesses"])) == list(nodes_of(path).values()) == guesses
        assert Decimal(path["paid"]) == paid
        assert (path["cost"], path["max_guesses"]) == (whole["cost"], whole["max_guesses"])
        assert hilo("strategy", *problem).endswith(f", paid {path['paid']}\n")
        dialogue = hilo("play", *problem, input="".join(f"item{k}\n" for k in guesses))
        assert f"It is item{hidden}. You paid {path['paid']}, against" in dialogue


def test_a_pick_works_at_the_limit(hilo):
    path = hilo.json("strategy", "1e18", "--pick", "1e18")
    assert int(path["paid"]) == sum(map(int, path["guesses"])) <= int(path["cost"])
    assert int(path["guesses"][-1]) == 10**18 - 1 and path["max_guesses"] is None


def test_the_text_of_a_tree_and_of_a_path(hilo):
    assert hilo("strategy", 10) == ("1..10: guess 7 (pay at most 16)\n"
                                    "  1..6: guess 3 (pay at most 8)\n"
                                    "    1..2: guess 1 (pay at most 1)\n"
                                    "    4..6: guess 5 (pay at most 5)\n"
                                    "  8..10: guess 9 (pay at most 9)\n")
    assert hilo("strategy", 10, "--pick", 3) == ("1..10: guess 7, lower (pay 7)\n"
                                                 "1..6: guess 3, correct (pay 0)\n"
                                                 "found 3 after 2 guesses, paid 7\n")
    assert hilo("strategy", 2, "--objective", "expected") == "1..2: guess 1 (pay 0.5 on average)\n"
    assert hilo("strategy", 1) == "1: no guess is needed (pay 0)\n"


def test_depth_keeps_the_top_and_says_where_it_cut(hilo):
    assert hilo("strategy", 10, "--depth", 2) == ("1..10: guess 7 (pay at most 16)\n"
                                                  "  1..6: guess 3 (pay at most 8) ...\n"
                                                  "  8..10: guess 9 (pay at most 9)\n")
    top, whole = (hilo.json("strategy", 10, "--depth", depth) for depth in (2, 3))
    assert (len(top["nodes"]), top["truncated"], top["max_guesses"]) == (3, True, 3)
    assert (len(whole["nodes"]), whole["truncated"]) == (5, False)
    assert "still looking for 4" in hilo("strategy", 10, "--depth", 2, "--pick", 4)
    assert len(hilo.json("strategy", "1e18", "--depth", 3)["nodes"]) == 7


@pytest.mark.parametrize("options, vertices", [
    ((1,), 1), ((10,), 10), ((10, "--depth", 1), 3), ((10, "--pick", 8), 3),
    ((10, "--rules", "confirm"), 10), ((10, "--rules", "bisect"), 19),
])
def test_graphviz_draws_a_tree(hilo, options, vertices):
    texts, edges = drawn(hilo("strategy", *options, "--format", "dot"))
    assert (len(texts), edges) == (vertices, vertices - 1)


def test_labels_stay_text_in_every_format(hilo, awkward):
    shown = [label.replace("\x1b", "\\x1b") for label in AWKWARD_LABELS]
    for node in hilo.json("strategy", *awkward)["nodes"]:
        for field in ("from", "to", "guess"):
            assert node[f"{field}_label"] == AWKWARD_LABELS[int(node[field]) - 1]
    texts, _ = drawn(hilo("strategy", *awkward, "--format", "dot"))
    assert sorted(lines[1] for lines in texts) == sorted(f"guess {label}" for label in shown)
    text = hilo("strategy", *awkward)
    assert "\x1b" not in text and all(f": guess {label} (" in text for label in shown)


def test_any_label_can_be_drawn_and_looked_up(hilo, tmp_path):
    labels = ["W" * 20000, "\x01" * 20000, "a\uffff\ufffe", "e" + "\u0301\u0323" * 200000,
              "\U0001f600" * 9000]
    rows = "".join(f"1,{label}\n" for label in labels)
    (tmp_path / "long.csv").write_text("cost,label\n" + rows, encoding="utf-8")
    vertices, _ = drawn(hilo("strategy", "--costs", "long.csv", "--format", "dot"))
    assert "guess a\\uffff\\ufffe" in vertices[0] or ["a\\uffff\\ufffe"] in vertices
    assert hilo.json("solve", "--costs", "long.csv", "--to", "WWWW")["to"] == "1"


def test_labels_stay_text_in_a_game(hilo, awkward):
    moves = "\x1b[2J\n" + "".join(f"hint\n={label}\n" for label in AWKWARD_LABELS)
    result = hilo.run("play", *awkward, "--pick", "@9", input=moves)
    assert "\x1b" not in result.stdout + result.stderr
    assert "\\x1b[31mred: higher." in result.stdout
    assert "It is hint. You paid 9," in result.stdout


def test_a_chain_of_guesses_needs_no_deep_stack(hilo, tmp_path):
    def shrink_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (2**18, 2**18))

    n = 3000
    (tmp_path / "free.txt").write_text("0\n" * n)
    problem = ("strategy", "--costs", "free.txt", "--threads", 1)
    assert hilo.json(*problem, preexec_fn=shrink_stack)["max_guesses"] == n - 1
    lines = hilo(*problem, preexec_fn=shrink_stack).splitlines()
    assert lines[-1] == " " * 62 + f"[{n - 1}] {n - 1}..{n}: guess {n - 1} (pay at most 0)"


@pytest.mark.parametrize("options", [("3e7",), ("1e18", "--json"), ("1e9", "--depth", 24)])
def test_a_huge_tree_is_refused(hilo, options):
    assert "--depth 23" in hilo.refuses("strategy", *options)


def test_a_terminal_gets_only_what_can_be_read(hilo):
    for options in ((2002,), ("1e9",), ("1e9", "--depth", 10)):
        assert "--depth 9" in on_a_terminal(hilo, "strategy", *options, code=2).stderr
    for options in ((10,), ("1e9", "--depth", 3), ("1e9", "--pick", 1)):
        assert not on_a_terminal(hilo, "strategy", *options, code=0).stderr


@pytest.mark.parametrize("arguments, named", [
    (("strategy", 10, "--pick", 11), "--pick"),
    (("strategy", 10, "--from", 5, "--pick", 4), "--pick"),
    (("strategy", 10, "--depth", 0), "--depth"),
    (("strategy", 10, "--json", "--format", "dot"), "--format"),
    (("strategy", 10, "--kernel", "knuth"), "exact"),
    (("play", 10, "--kernel", "knuth"), "exact"),
    (("play", 10, "--pick", 0), "--pick"),
    (("play", "--costs", "-"), "standard input"),
])
def test_wrong_usage_is_named(hilo, arguments, named):
    assert named in hilo.refuses(*arguments, input="1 2 3\n")


def test_the_game_from_leetcode_375(hilo):
    assert hilo("play", 10, "--pick", 8, input="5\n7\n9\n8\n").splitlines()[1:] == [
        "5: higher. Paid so far: 5.",
        "7: higher. Paid so far: 12.",
        "9: lower. Paid so far: 21.",
        "The first guess that risked extra money was 5. With it, 1..10 costs at most 21; "
        "with 7, at most "
        "16.",
        "It is 8. You paid 21, against a guarantee of 16.",
    ]


@pytest.mark.parametrize("mistake", [b"seven", b"0", b"11", b"-7", b"5", b"3", b"7.5", b"7 9",
                                     b"7\0", b"\0", b"\xff",
                                     pytest.param(b"7" + b" " * 5000, id="long")])
def test_a_mistyped_line_costs_nothing(hilo, mistake):
    result = hilo.run("play", 10, "--pick", 8, input=b"5\n" + mistake + b"\n7\n9\n")
    assert result.stdout == hilo("play", 10, "--pick", 8, input=b"5\n7\n9\n")
    assert result.stderr.count(b"\n") == 1


def test_moves_may_be_saved_by_any_editor(hilo):
    result = hilo.run("play", 10, "--pick", 8, input=b"\xef\xbb\xbf5\r\n\r\n \t7 \r9")
    assert b"You paid 21," in result.stdout and not result.stderr


def test_bisect_does_not_charge_for_the_known_last_candidate(hilo):
    result = hilo.run("play", 2, "--rules", "bisect", "--pick", 1, input="2\n1\n")
    assert "It is 1. You paid 1," in result.stdout and "last one" in result.stderr


@pytest.mark.parametrize("moves", ["5\n", "5\nquit\n7\n"])
def test_stopping_early_shows_the_bill(hilo, moves):
    last = hilo("play", 10, "--pick", 8, input=moves).splitlines()[-1]
    assert last == "Stopped early, with 6..10 left. You paid 5, against a guarantee of 16."


def bill(dialogue):
    """What a finished game paid, and the optimum."""
    words = dialogue.splitlines()[-1].split()
    assert words[:2] == ["It", "is"]
    return Decimal(words[5].rstrip(",")), Decimal(words[-1].rstrip("."))


@pytest.mark.parametrize("problem", [*((100, "--rules", rules) for rules in RULES), ("1e18",)])
def test_following_every_hint_pays_the_guarantee(hilo, problem):
    with hilo.start("play", *problem) as process:
        process.stdout.readline()
        # Each guess goes with the next request, since the game may end on it.
        moves = "hint\n"
        while moves:
            process.stdin.write(moves)
            process.stdin.flush()
            line = next(line for line in process.stdout if line.startswith(("Hint", "It is")))
            moves = line.startswith("Hint") and line.split()[2].rstrip(",") + "\nhint\n"
    paid, guarantee = bill(line)
    assert paid == guarantee == Decimal(hilo("solve", *problem))


@pytest.mark.parametrize("rules", RULES)
def test_no_order_of_guesses_beats_the_adversary(hilo, tmp_path, rules):
    game = listed(tmp_path, 9, "worst", rules)
    rng = random.Random(rules)
    for _ in range(10):
        order = rng.sample(list(game.costs), len(game.costs))
        paid, guarantee = bill(hilo("play", *game.arguments, input="\n".join(map(str, order))))
        assert paid >= guarantee


def test_the_adversary_compares_averages_not_totals(hilo, tmp_path):
    (tmp_path / "sides.csv").write_text("cost,weight\n10,1\n10,1\n1,1\n1,100\n1,100\n")
    dialogue = hilo("play", "--costs", "sides.csv", "--objective", "expected", input="3\n")
    assert "3: lower." in dialogue and "a best average of" in dialogue


def test_an_interrupt_ends_a_waiting_game(hilo):
    with hilo.start("play", 10) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 128 + signal.SIGINT


@pytest.mark.parametrize("part, done", [((), "% done"), (("--depth", 40), "nodes done")])
def test_a_large_tree_reports_progress(hilo, part, done):
    result = hilo.run("strategy", 10000, *part, "--progress")
    lines = result.stderr.splitlines()
    assert done in lines[0] and lines[-1].startswith("100.0% done")
    assert result.stdout == hilo("strategy", 10000, *part)
