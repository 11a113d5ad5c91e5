import os
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ._types import CoinsAnswer, Decision
from ._views import View

_Number = SupportsIndex | float | np.floating[Any] | Decimal | Fraction | str
_Candidate = SupportsIndex | str | None
_Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_Objective = Literal["worst", "expected"]
_Rules = Literal["free-hit", "paid-hit", "confirm", "bisect"]
_Kernel = Literal["auto", "reference", "cubic", "knuth", "pruned", "budget", "corners"]
_Progress = Callable[[float], object]

__version__: str


@final
class Solution:
    def __len__(self) -> int: ...
    @property
    def first(self) -> int: ...
    @property
    def last(self) -> int: ...
    @property
    def objective(self) -> _Objective: ...
    @property
    def rules(self) -> _Rules: ...
    @property
    def kernel(self) -> _Kernel: ...
    @property
    def labels(self) -> tuple[str, ...] | None: ...
    @property
    def exact(self) -> bool: ...
    @property
    def error_bound(self) -> int | Fraction | None: ...
    @property
    def scale(self) -> int: ...
    @property
    def table(self) -> View: ...
    @property
    def totals(self) -> View: ...
    @property
    def guesses(self) -> View: ...
    def cost(self, first: _Candidate = ..., last: _Candidate = ...) -> int | Fraction: ...
    def guess(self, first: _Candidate = ..., last: _Candidate = ...) -> int | None: ...

    def sequence(self, first: _Candidate = ...,
                 last: _Candidate = ...) -> list[int | Fraction]: ...

    def strategy(self, first: _Candidate = ..., last: _Candidate = ..., *,
                 depth: SupportsIndex | None = ..., pick: _Candidate = ...) -> list[Decision]: ...

    @property
    def _has_table(self) -> bool: ...
    def _tabulate(self, first: int, last: int) -> "Solution": ...
    def _extract(self, first: int, last: int, guesses: bool, cells: NDArray[np.int64]) -> None: ...

    def _pick(self, rows: range, columns: range, guesses: bool,
              cells: NDArray[np.int64]) -> None: ...

    def _to_amounts(self, rows: range, columns: range, totals: NDArray[np.int64],
                    amounts: NDArray[np.float64]) -> None: ...


def solve(n: SupportsIndex | None = ..., *, costs: Iterable[_Number | None] | None = ...,
          weights: Iterable[_Number] | None = ..., labels: Iterable[str] | None = ...,
          objective: _Objective = ..., rules: _Rules = ..., overhead: _Number = ...,
          lower_overhead: _Number = ..., higher_overhead: _Number = ...,
          first: _Candidate = ..., last: _Candidate = ..., kernel: _Kernel = ...,
          threads: SupportsIndex | None = ..., memory: SupportsIndex | str | None = ...,
          progress: _Progress | None = ..., store: _Path | None = ...,
          layout: Literal["dense", "compact"] = ..., guesses: bool = ...,
          force: bool = ...) -> Solution: ...


def open(path: _Path, *, threads: SupportsIndex | None = ...,
         memory: SupportsIndex | str | None = ...) -> Solution: ...


def coins(heaps: SupportsIndex | Iterable[SupportsIndex],
          take: Iterable[SupportsIndex] | Literal["squares"] | None = ..., *, misere: bool = ...,
          limit: SupportsIndex | None = ..., threads: SupportsIndex | None = ...,
          memory: SupportsIndex | str | None = ...,
          progress: _Progress | None = ...) -> CoinsAnswer: ...
