"""Keeping an index current, on a copy of it."""

import shutil
from functools import partial
from operator import itemgetter
from pathlib import Path

from ..context import Context
from ..rounds import alternate, median_target, ratios
from ..system import Failure, Json, evict, preload, run
from ..tables import Report, Target, memory_target, runs_table

MONTH, SAME, ONE = "A month's update", "No change", "One more record"
RELABELLED = "A month's update with new blank node labels"
CHANGES = ["added", "updated", "removed"]
RECORD = """
@prefix dblp: <https://dblp.org/rdf/schema#> .
<https://dblp.org/rec/journals/bench/Example26> a dblp:Publication, dblp:Article ;
    dblp:title "One More Record." ; dblp:publishedIn "Bench" ; dblp:yearOfPublication "2026" ;
    dblp:authoredBy <https://dblp.org/pid/00/0> ;
    dblp:hasSignature [ a dblp:AuthorSignature ; dblp:signatureDblpName "Ada Example" ;
        dblp:signatureCreator <https://dblp.org/pid/00/0> ; dblp:signatureOrdinal 1 ] .
"""


def measure(context: Context) -> Json:
    month, one = context.inputs.dump("-m1.nt.gz"), context.scratch / "one.ttl"
    one.write_text(RECORD)
    pubdex = context.pubdex._replace(file=context.scratch / "copy")

    def update(dump: Path, _: int) -> Json:
        shutil.copy(context.pubdex.file, pubdex.file)
        evict(pubdex.file)  # Or the update would share the disk with the writing of the copy.
        preload(pubdex.file)
        return pubdex.ingest(dump, "--prune")

    def unzip(dump: Path, _: int) -> Json:
        preload(dump)
        return {"seconds": run(["igzip", "-t", dump]).seconds}

    runs, over_unzipping = {}, {}
    for label, dump in (RELABELLED, context.inputs.dump("-m1-relabelled.nt.gz")), (MONTH, month):
        rounds = alternate({"update": partial(update, dump), "unzip": partial(unzip, dump)},
                           context.rounds)
        runs[label] = sorted(rounds["update"], key=itemgetter("seconds"))[context.rounds // 2]
        over_unzipping[label] = ratios(*([done["seconds"] for done in rounds[side]]
                                         for side in ("update", "unzip")))
    runs |= {SAME: pubdex.ingest(month, "--prune"), ONE: pubdex.ingest(one),
             "`check`": pubdex.measured("check"),
             "`--rebuild`": pubdex.measured("index", "--rebuild")}
    pubdex.file.unlink()
    changes = [sum(runs[label][count] for count in CHANGES) for label in (MONTH, SAME, ONE)]
    if not changes[0] or changes[1:] != [0, 1]:
        raise Failure(f"the updates changed {changes} records, where many, 0 and 1 are right")
    return {"runs": runs, "over_unzipping": over_unzipping}


def report(results: Json) -> Report:
    runs, full = results["update"]["runs"], results["index"]["seconds"]
    yield runs_table("Updates", runs, CHANGES)
    for label, bound in (MONTH, 2), (RELABELLED, 3):
        yield median_target(f"{label}, over `igzip -t`", results["update"]["over_unzipping"][label],
                            bound, at_most=True)
    yield Target(f"{ONE}, against a full build", full / runs[ONE]["seconds"], 20)
    yield memory_target("Memory, updating", max(done["peak"] for done in runs.values()), 2048)
