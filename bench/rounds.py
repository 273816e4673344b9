"""Timing the two sides of a ratio in turns, since a machine's speed drifts within minutes."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import TypeVar

from .tables import Target, number

Figure = TypeVar("Figure")


def alternate(sides: dict[str, Callable[[int], Figure]], rounds: int) -> dict[str, list[Figure]]:
    """Each side's figure in each round, whose number it is given. They take turns to go first."""
    figures: dict[str, list[Figure]] = {name: [] for name in sides}
    for turn in range(rounds):
        for name in reversed(sides) if turn % 2 else sides:
            figures[name].append(sides[name](turn))
    return figures


def ratios(numerators: Sequence[float], denominators: Sequence[float]) -> list[float]:
    return [a / b for a, b in zip(numerators, denominators, strict=True)]


def median_target(label: str, by_round: Sequence[float], bound: float, at_most: bool = False,
                  note: str = "") -> Target:
    spread = f"{number(min(by_round))} to {number(max(by_round))} in {len(by_round)} rounds"
    return Target(label, median(by_round), bound, at_most=at_most,
                  note=", ".join(filter(None, [spread, note])))
