"""`pubdex search --batch` beside Lucene in its own process."""

from ..comparison import class_table, class_targets
from ..context import Context
from ..engines.lucene import Lucene
from ..engines.peer import measure_peers
from ..system import Json
from ..tables import Report
from ..timing import time_classes


def measure(context: Context) -> Json:
    with context.pubdex.batch() as ask:
        classes = time_classes(ask, context.workload, context.cap)
    with context.pubdex.batch() as ask:  # A new process, which has seen none of the timed queries.
        peers = measure_peers(context, [Lucene], lambda peer: peer.time_beside(ask))
    return {"classes": classes, "peers": peers}


def report(results: Json) -> Report:
    yield class_table("`search --batch`: ten hits and the total", results["batch"])
    yield from class_targets("Batch", results["batch"], 2)
