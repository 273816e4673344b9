"""Whole processes: `pubdex search` and `pubdex export` beside sqlite3."""

import math
from functools import partial
from subprocess import DEVNULL

from ..comparison import class_table, class_targets
from ..context import Context
from ..engines.peer import measure_peers
from ..engines.sqlite import Sqlite
from ..queries import Query, mixed
from ..rounds import alternate, ratios
from ..system import Command, Json, run
from ..tables import Report
from ..timing import capped, one_by_one, time_beside, time_classes

MIXED, RARE, EXPORT = "mixed queries", "a rare word", "export as JSON"
BOUNDS = {MIXED: 2, RARE: 1, EXPORT: 1}
TURNS = 50  # Queries of each class in the mix.
REPEATS = 200  # Of the rare word.


def rare_word(context: Context) -> Query:
    words = context.workload.timed["word"]
    with context.pubdex.batch() as ask:
        return min((found.total or math.inf, word)
                   for word, found in zip(words, capped(ask, words)))[1]


def measure(context: Context) -> Json:
    classes, pubdex = context.workload.timed, context.pubdex
    work = context.workload._replace(timed={
        MIXED: mixed(classes)[:TURNS * len(classes)], RARE: [rare_word(context)] * REPEATS})
    ask = one_by_one(pubdex.search_process)

    def export_ms(command: Command, _: int = 0) -> float:
        return run(command, stdout=DEVNULL).seconds * 1000

    export = partial(export_ms, pubdex.command("export", "--format", "json"))

    def beside(peer: Sqlite) -> Json:
        times = time_beside(ask, peer.ask, work, context.cap / 2, context.rounds, 3 * context.cap)
        exports = alternate({"ours": export, "theirs": partial(export_ms, peer.export_command())},
                            context.rounds)
        times["classes"][EXPORT] = {"ms": exports["theirs"], "right": []}
        times["speedups"][EXPORT] = ratios(exports["theirs"], exports["ours"])
        return times

    ours = time_classes(ask, work, context.cap / 2) | {EXPORT: {"ms": [export()], "right": []}}
    return {"classes": ours, "peers": measure_peers(context, [Sqlite], beside)}


def report(results: Json) -> Report:
    yield class_table("One whole process", results["process"])
    for target, bound in zip(class_targets("Process", results["process"], 1), BOUNDS.values()):
        yield target._replace(bound=bound)
