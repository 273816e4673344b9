"""Keeping an index current, on a copy of it."""

import shutil
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path

from ..context import CORPUS_SIZES, Context
from ..rounds import alternate, median_target, ratios
from ..system import Failure, Json, evict, preload, run
from ..tables import Report, Target, memory_target, runs_table

MONTH, SAME, ONE = "A month's update", "No change", "One more record"
RELABELLED = "A month's update with new blank node labels"
TURTLE, XML = "A month's update from Turtle", "A month's update from dblp.xml"
UNZIP, XML_BUILD = "`igzip -t`", "A full build from dblp.xml"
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
    """Each update is of an index that was built from the same syntax. Turtle, whose dumps take
    longest to make, is left out past the real records."""
    inputs, one = context.inputs, context.scratch / "one.ttl"
    one.write_text(RECORD)
    pubdex = context.pubdex._replace(file=context.scratch / "copy")
    month = inputs.dump("-m1.nt.gz")

    def build(suffix: str, _: int = 0) -> Json:
        base = context.pubdex._replace(file=context.scratch / f"base{suffix}")
        base.file.unlink(missing_ok=True)
        return base.ingest(inputs.dump(suffix))

    def update(base: Path, suffix: str, _: int) -> Json:
        shutil.copy(base, pubdex.file)
        evict(pubdex.file)  # Or the update would share the disk with the writing of the copy.
        preload(pubdex.file)
        return pubdex.ingest(inputs.dump(suffix), "--prune")

    def unzip(_: int) -> Json:
        preload(month)
        return {"seconds": run(["igzip", "-t", month]).seconds}

    sides: dict[str, Callable[[int], Json]] = {
        XML: partial(update, context.scratch / "base.xml.gz", "-m1.xml.gz"),
        RELABELLED: partial(update, context.pubdex.file, "-m1-relabelled.nt.gz"),
        UNZIP: unzip, MONTH: partial(update, context.pubdex.file, "-m1.nt.gz")}
    if context.records < CORPUS_SIZES.stop:
        build(".ttl.gz")
        sides[TURTLE] = partial(update, context.scratch / "base.ttl.gz", "-m1.ttl.gz")
        first: dict[str, Callable[[int], Json]] = {XML_BUILD: partial(build, ".xml.gz")}
        rounds = alternate(first | sides, context.rounds)
    else:
        rounds = {XML_BUILD: [build(".xml.gz")] * context.rounds} | alternate(sides, context.rounds)
    seconds = {label: [done["seconds"] for done in side] for label, side in rounds.items()}
    runs = {label: sorted(side, key=itemgetter("seconds"))[context.rounds // 2]
            for label, side in rounds.items() if label != UNZIP}
    update(context.pubdex.file, "-m1.nt.gz", 0)
    runs |= {SAME: pubdex.ingest(month, "--prune"), ONE: pubdex.ingest(one),
             "`check`": pubdex.measured("check"),
             "`--rebuild`": pubdex.measured("index", "--rebuild")}
    for index in pubdex.file, *context.scratch.glob("base.*"):
        index.unlink()
    changes = [sum(runs[label][count] for count in CHANGES) for label in (MONTH, SAME, ONE)]
    if not changes[0] or changes[1:] != [0, 1]:
        raise Failure(f"the updates changed {changes} records, where many, 0 and 1 are right")
    return {"runs": runs, "seconds": seconds}


def report(results: Json) -> Report:
    runs, full = results["update"]["runs"], results["index"]["seconds"]
    seconds = results["update"]["seconds"]
    yield runs_table("Updates", runs, [*CHANGES, "unparsed"])
    for label, other, bound in ((MONTH, UNZIP, 2), (RELABELLED, UNZIP, 3), (TURTLE, MONTH, 1),
                                (XML, MONTH, 1), (XML, XML_BUILD, 0.125)):
        if label in seconds:
            name = "N-Triples" if other == MONTH else other[0].lower() + other[1:]
            yield median_target(f"{label}, over {name}", ratios(seconds[label], seconds[other]),
                                bound, at_most=True)
    yield Target(f"{ONE}, against a full build", full / runs[ONE]["seconds"], 20)
    yield memory_target("Memory, updating", max(done["peak"] for done in runs.values()), 2048)
