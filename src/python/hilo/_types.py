"""The package's records, exceptions and warning."""
from fractions import Fraction
from typing import NamedTuple


class Decision(NamedTuple):
    """A node of a strategy: when first..last are left, make this guess."""

    first: int
    last: int
    guess: int
    cost: int | Fraction  # of best play from here
    parent: int | None  # the guess before
    depth: int  # 1 at the root


class Move(NamedTuple):
    """Take so many coins from a heap. Heaps are counted from 1."""

    heap: int
    take: int


class CoinsAnswer(NamedTuple):
    """Who wins a game of coins, and how."""

    first_player_wins: bool
    grundy: int | None  # None under misere play, or if it is beyond the limit
    move: Move | None  # the smallest that wins, on the first heap that has one


class InexactWarning(UserWarning):
    """The input was rounded, or the kernel is a heuristic."""


class LimitError(RuntimeError):
    """A search reached the limit that it was given."""


class DamagedError(OSError):
    """A store is unfinished, or failed a check."""
