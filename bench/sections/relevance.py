"""How often pubdex's first hit is the right one."""

from statistics import fmean

from .. import queries
from ..comparison import class_table
from ..context import CORPUS_SIZES, Context
from ..system import Json, progress
from ..tables import Report, Target
from ..timing import time_classes

EACH = 2000
SHARES = {"title": 99.9, "short-title": 99.9, "reference": 99.8, "typo": 99.7,
          "author-words": 99.5, "accents": 99.5, "scholar": 97.5}


def measure(context: Context) -> Json:
    if context.records not in CORPUS_SIZES and len(context.options.records) > 1:
        progress(f"  left to {CORPUS_SIZES.start:,} records")
        return {}
    classes = queries.read(context.inputs.queries(context.options.seed, EACH))
    classes |= context.citations(held_out=True)
    judged = {kind: classes.pop(kind) for kind in SHARES if kind in classes}
    with context.pubdex.batch() as ask:
        return {"classes": time_classes(ask, queries.Workload(classes, judged), 1), "peers": {}}


def report(results: Json) -> Report:
    yield class_table("Relevance, through `search --batch`", results["relevance"])
    for kind, series in results["relevance"]["classes"].items():
        yield Target(f"First hit: {kind}", round(100 * fmean(series["right"]), 6), SHARES[kind],
                     "%", note="held-out half" * (kind == "scholar"))
