"""A full build from dblp.xml, BibTeX and JSONL, each beside one from N-Triples."""

from functools import partial
from pathlib import Path
from statistics import median

from ..context import CORPUS_SIZES, Context
from ..rounds import alternate, median_target, ratios
from ..system import MIB, Failure, Json
from ..tables import Report, Table, memory_target

BASE, XML = "N-Triples", "dblp.xml"
BOUNDS = {XML: 0.8, "BibTeX": 1.0, "JSONL": 1.0}  # Of a format's time over that of N-Triples.


def measure(context: Context) -> Json:
    """Past the real records, only XML is built, once, for its memory."""
    inputs, pubdex = context.inputs, context.pubdex._replace(file=context.scratch / "other")

    def build(source: Path, _: int) -> Json:
        figures = pubdex.ingest(source)
        pubdex.file.unlink()
        if figures["records"] != context.records:
            raise Failure(f"{source.name} gave {figures['records']} records")
        return figures

    if context.records >= CORPUS_SIZES.stop:
        return {XML: [build(inputs.dump(".xml.gz"), 0)]}
    bibtex = inputs.cached(".bib", context.pubdex.command("export", "--format", "bibtex"))
    sources = {BASE: inputs.dump(".nt.gz"), XML: inputs.dump(".xml.gz"), "BibTeX": bibtex,
               "JSONL": context.exported()}
    return alternate({name: partial(build, path) for name, path in sources.items()}, context.rounds)


def report(results: Json) -> Report:
    runs = results["formats"]
    seconds = {name: [run["seconds"] for run in rounds] for name, rounds in runs.items()}
    peaks = {name: max(run["peak"] for run in rounds) for name, rounds in runs.items()}
    yield Table("Full build from each format", ["", "Median seconds", "Peak MiB"],
                [[name, median(seconds[name]), peaks[name] / MIB] for name in runs])
    if BASE in runs:
        for name, bound in BOUNDS.items():
            yield median_target(f"Build, {name}'s time over N-Triples'",
                                ratios(seconds[name], seconds[BASE]), bound, at_most=True)
    yield memory_target("Memory, building from dblp.xml", peaks[XML], 2048)
