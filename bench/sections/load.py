"""A full build from JSONL, beside Lucene loading the same file."""

import shutil
from contextlib import ExitStack
from statistics import median

from ..context import Context
from ..engines.lucene import Lucene
from ..engines.peer import timed_load
from ..rounds import alternate, median_target, ratios
from ..system import Failure, Json, progress
from ..tables import Report, Table


def measure(context: Context) -> Json:
    if Lucene.name.lower() not in context.options.peers:
        progress("  Lucene is not among the --peers")
        return {}
    pubdex = context.pubdex._replace(file=context.scratch / "other")
    store = context.scratch / "lucene"
    store.mkdir()

    def build(_: int) -> float:
        figures = pubdex.ingest(context.exported())
        pubdex.file.unlink()
        if figures["records"] != context.records:
            raise Failure(f"the JSONL gave {figures['records']} records")
        return float(figures["seconds"])

    with ExitStack() as stack:
        stack.callback(shutil.rmtree, store)
        lucene = Lucene(context, store, stack)
        lucene.start()

        def load(_: int) -> float:
            seconds = timed_load(lucene)
            shutil.rmtree(lucene.data)
            return seconds

        rounds = alternate({"pubdex": build, Lucene.name: load}, context.rounds)
    return rounds


def report(results: Json) -> Report:
    rounds = results["load"]
    yield Table("Loading JSONL", ["", "Median seconds"],
                [[name, median(seconds)] for name, seconds in rounds.items()])
    yield median_target("Build from JSONL, against Lucene",
                        ratios(rounds[Lucene.name], rounds["pubdex"]), 2)
