"""A full build from each kind of input, beside unzipping and parsing alone."""

from pathlib import Path
from statistics import median

from ..context import CORPUS_SIZES, Context
from ..rounds import alternate, median_target, ratios
from ..system import Command, Json, pipeline, run
from ..tables import Report, Table, Target, memory_target, runs_table


def parser_alone(context: Context) -> Command:
    counter = context.scratch / "count_triples"
    flags = run(["pkg-config", "--cflags", "--libs", "serd-0"]).output.decode().split()
    run(["cc", "-O2", "-o", counter, Path(__file__).with_name("count_triples.c"), *flags])
    return pipeline(["gzip", "-dc", context.inputs.dump(".nt.gz")], [counter])


def measure(context: Context) -> Json:
    inputs, pubdex = context.inputs, context.pubdex._replace(file=context.scratch / "other")
    parser = parser_alone(context)

    def build(_: int) -> float:
        seconds: float = pubdex.ingest(inputs.dump(".nt.gz"))["seconds"]
        pubdex.file.unlink()
        return seconds

    results: Json = {"others": {}, "rounds": alternate(
        {"build": build, "parsing": lambda _: run(parser).seconds}, context.rounds)}
    if context.records < CORPUS_SIZES.stop:
        for label, source in (("Turtle", inputs.dump(".ttl.gz")),
                              ("L3S vocabulary", inputs.dump("-l3s.nt.gz")),
                              ("schema.org", inputs.schema_org())):
            results["others"][label] = pubdex.ingest(source)
            pubdex.file.unlink()
    return results


def report(results: Json) -> Report:
    full, rounds, others = results["index"], *map(results["build"].get, ("rounds", "others"))
    yield runs_table("Full build", {"N-Triples": full} | others, ["records"])
    yield Table("Beside unzipping and parsing alone", ["", "Median seconds"],
                [["Full build", median(rounds["build"])],
                 ["`gzip -dc` into serd", median(rounds["parsing"])]])
    yield median_target("Build, against parsing alone",
                        ratios(rounds["parsing"], rounds["build"]), 1.7)
    if others:
        yield Target("Build, Turtle's time over N-Triples'",
                     others["Turtle"]["seconds"] / full["seconds"], 1.3, at_most=True)
    yield Target("Index size a record", full["bytes"] / full["records"], 280, " B", at_most=True)
    yield memory_target("Memory, building", max(r["peak"] for r in (full, *others.values())), 2048)
