"""This pubdex beside another, such as the last release: building, and each class of query."""

from functools import partial
from statistics import median

from ..context import Context
from ..engines.pubdex import Pubdex
from ..queries import mixed
from ..rounds import alternate, median_target, ratios
from ..system import Json, preload, progress
from ..tables import Report, Table
from ..timing import one_by_one, time_beside

PROCESSES = 20  # Of each class, in each round.


def build(pubdex: Pubdex, context: Context, _: int) -> Json:
    pubdex.file.unlink(missing_ok=True)
    return pubdex.ingest(context.inputs.dump(".nt.gz"))


def measure(context: Context) -> Json:
    if not context.options.baseline:
        progress("  no --baseline")
        return {}
    ours = Pubdex(context.options.pubdex, context.scratch / "ours")
    theirs = Pubdex(context.options.baseline, context.scratch / "baseline")
    builds = alternate({"ours": partial(build, ours, context),
                        "baseline": partial(build, theirs, context)}, context.rounds)
    for pubdex in ours, theirs:
        preload(pubdex.file)
    with ours.batch() as ask_ours, theirs.batch() as ask_theirs:
        batch = time_beside(ask_ours, ask_theirs, context.workload, context.cap, context.rounds)
    timed = context.workload.timed
    some = {"mixed": mixed(timed)[:PROCESSES * len(timed) * context.rounds]}
    process = time_beside(one_by_one(ours.search_process), one_by_one(theirs.search_process),
                          context.workload._replace(timed=some), context.cap / 4, context.rounds)
    return {"builds": builds, "batch": batch, "process": process}


def report(results: Json) -> Report:
    builds = results["baseline"]["builds"]
    seconds = {name: [run["seconds"] for run in runs] for name, runs in builds.items()}
    yield Table("Building, beside the baseline", ["", "Median seconds", "Bytes a record"],
                [[name, median(seconds[name]), runs[0]["bytes"] / runs[0]["records"]]
                 for name, runs in builds.items()])
    yield median_target("Baseline: build", ratios(seconds["baseline"], seconds["ours"]), 1)
    for way in "batch", "process":
        for kind, by_round in results["baseline"][way]["speedups"].items():
            yield median_target(f"Baseline: {way}, {kind}", by_round, 1)
