"""Warming an engine up and timing its answers, the same way for every engine."""

import itertools
import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple, TypeVar

from .queries import Classes, Query, Workload, mixed
from .rounds import alternate
from .system import Json, progress

GROUP = 20  # Queries between two looks at the clock, and so the fewest that a cap allows.

Item = TypeVar("Item")
Result = TypeVar("Result")


class Answer(NamedTuple):
    ms: float
    total: int
    first: str  # The first hit's key.


Ask = Callable[[Sequence[Query]], list[Answer]]


def answer(ms: float, reply: Json) -> Answer:
    """Read a reply in pubdex's shape."""
    return Answer(ms, reply["total"], reply["hits"][0]["key"] if reply["total"] else "")


def one_by_one(work: Callable[[Item], Result]) -> Callable[[Sequence[Item]], list[Result]]:
    return lambda items: [work(item) for item in items]


def capped(work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item],
           cap: float = math.inf, group: int = GROUP) -> list[Result]:
    """Results for as many of the first items as fit into `cap` seconds."""
    deadline = time.monotonic() + cap
    results: list[Result] = []
    for start in range(0, len(items), group):
        results += work(items[start:start + group])
        if time.monotonic() > deadline:
            break
    return results


def warm_up(ask: Ask, classes: Classes, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    queries = itertools.cycle(mixed(classes))
    while time.monotonic() < deadline:
        ask([next(queries)])


def series(queries: Sequence[Query], answers: Sequence[Answer]) -> Json:
    """Each query's figures in order, so that engines can be compared on those that both reached."""
    return {"ms": [round(a.ms, 4) for a in answers], "totals": [a.total for a in answers],
            "right": [int(a.first in q.right) for q, a in zip(queries, answers) if q.right]}


def time_classes(ask: Ask, workload: Workload, warm_up_seconds: float) -> Json:
    progress("  warming up")
    warm_up(ask, workload.warm_up, warm_up_seconds)
    classes = {}
    for kind, queries in workload.timed.items():
        classes[kind] = series(queries, capped(ask, queries))
        progress(f"  {kind}: {fmean(classes[kind]['ms']):.3f} ms, {len(classes[kind]['ms'])} asked")
    return classes


def time_beside(ours: Ask, theirs: Ask, workload: Workload, warm_up_seconds: float, rounds: int,
                cap: float = math.inf) -> Json:
    """The other engine's classes, and in each round how many times as fast ours was on them.

    Each round has its own share of a class, so that no query is asked twice.
    """
    progress("  warming up")
    warm_up(theirs, workload.warm_up, warm_up_seconds)
    warm_up(ours, workload.warm_up, min(warm_up_seconds, 1))

    def share(ask: Ask, queries: list[Query], seconds: float, turn: int) -> list[Answer]:
        return capped(ask, queries[turn::rounds], seconds)

    results: Json = {"classes": {}, "speedups": {}}
    for kind, queries in workload.timed.items():
        answers = alternate({"ours": partial(share, ours, queries, math.inf),
                             "theirs": partial(share, theirs, queries, cap / rounds)}, rounds)
        results["speedups"][kind] = [
            fmean(a.ms for a in other) / fmean(a.ms for a in own[:len(other)])
            for own, other in zip(answers["ours"], answers["theirs"]) if other]
        asked = [pair for turn, answered in enumerate(answers["theirs"])
                 for pair in zip(queries[turn::rounds], answered)]
        results["classes"][kind] = series([query for query, _ in asked], [a for _, a in asked])
        progress(f"  {kind}: {fmean(results['speedups'][kind]):.2f} times as fast")
    return results
