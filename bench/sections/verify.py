"""How well `verify` and a search's `cited` judge references, and how quickly."""

import json
import random
import re
import unicodedata
import zlib
from collections.abc import Iterable
from pathlib import Path
from subprocess import DEVNULL

from .. import queries
from ..context import CORPUS_SIZES, Context
from ..engines.pubdex import Pubdex
from ..inputs import CORPUS_RECORDS, Inputs
from ..rounds import median_target
from ..system import Json, progress, run
from ..tables import Report, Table, Target

EACH = 2000
TIMED_ENTRIES, ROUNDS = 1000, 5
FLAGGED = ("differs", "not-found")
# Model-labelled: a random sample of plume-bib's `differs`, and whether each is a real difference.
READ_DIFFERS = Path(__file__).with_name("plume_differs.tsv")

# Each row's bound in percent, and whether that is an upper one.
TARGETS = {
    "HALLMARK: bad entries flagged, title in the index": (95, False),
    "HALLMARK: bad entries flagged, title not in the index": (98, False),
    "HALLMARK: valid entries flagged": (3, True),
    "plume-bib: entries matched to a record of their title": (98, False),
    "`cited` set and right: reference": (99, False),
    "`cited` set and right: scholar": (85, False),
    "`cited` set with the title left out: reference": (2, True),
    "`cited` set with the title left out: scholar": (2, True),
}
Outcomes = list[tuple[str, bool]]  # What decides a case's half, and whether it counts.


def folded(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def verify(pubdex: Pubdex, files: Iterable[Path]) -> list[Json]:
    return list(json.loads(run(pubdex.command("verify", "--format", "json", *files),
                               ok=(0, 1)).output))


def hallmark(pubdex: Pubdex, data: Path) -> list[Outcomes]:
    flagged = {result["id"]: result["status"] in FLAGGED
               for result in verify(pubdex, [data / "references/hallmark.bib"])}
    labels = [line.split() for line in (data / "references/hallmark.tsv").read_text().splitlines()]
    groups = [(False, "known"), (False, "unknown"), (True, "known")]
    return [[(key, flagged[key]) for key, kind, title in labels
             if (kind == "valid", title) == group] for group in groups]


def plume_files(data: Path, scratch: Path) -> list[Path]:
    """The macros first and the volumes last, as BibTeX wants them; of each, the spelt-out ones."""
    run(["tar", "-C", scratch, "-xf", data / "bibtex/plume-bib.tar.zst"])
    folder = scratch / "plume-bib"
    return [folder / "bibstring-unabbrev.bib",
            *sorted(path for path in folder.glob("*.bib")
                    if not path.name.startswith(("bibstring", "crossrefs"))),
            folder / "crossrefs.bib"]


def read_differs(results: list[Json]) -> list[int]:
    """Of the sample's entries that still differ: those that are real differences, and all."""
    differing = {result["id"] for result in results if result["status"] == "differs"}
    labels = [line.split("\t") for line in READ_DIFFERS.read_text().splitlines()]
    real = [label == "real" for key, label, _ in labels if key in differing]
    return [sum(real), len(real)]


def cited(pubdex: Pubdex, asked: list[queries.Query]) -> list[str]:
    lines = "".join(f"{query.text}\n" for query in asked)
    output = run(pubdex.command("search", "--batch", "--limit", "1"), stdin=lines).output
    return [json.loads(line).get("cited", "") for line in output.splitlines()]


def without_titles(pubdex: Pubdex, titles: set[str], scratch: Path) -> Pubdex:
    records, kept = scratch / "records.jsonl", scratch / "kept.jsonl"
    with records.open("wb") as file:
        run(pubdex.command("export", "--format", "jsonl"), stdout=file)
    with records.open("rb") as lines, kept.open("wb") as file:
        file.writelines(line for line in lines if folded(json.loads(line)["title"]) not in titles)
    smaller = Pubdex(pubdex.program, scratch / "without-titles.pubdex")
    smaller.ingest(kept)
    return smaller


def by_half(outcomes: Outcomes) -> list[list[int]]:
    """Cases that count and all cases, in the half used in tuning and in the other."""
    halves = [[counts for name, counts in outcomes if zlib.crc32(name.encode()) % 2 == held_out]
              for held_out in (False, True)]
    return [[sum(half), len(half)] for half in halves]


def measure_quality(context: Context, data: Path) -> Json:
    options, scratch = context.options, context.scratch
    inputs = Inputs(CORPUS_RECORDS, options.work, scratch, options.tools)
    pubdex = context.pubdex
    if context.records != CORPUS_RECORDS:  # HALLMARK's labels say which titles just these have.
        pubdex = Pubdex(options.pubdex, scratch / "corpus.pubdex")
        pubdex.ingest(inputs.dump(".nt.gz"))
    with inputs.dump(".tsv").open(encoding="utf-8", newline="\n") as file:
        title_of = {row[0]: folded(row[4]) for row in (line.split("\t") for line in file)}
    titles = set(title_of.values())

    plume = verify(pubdex, plume_files(data, scratch))
    rows = [*hallmark(pubdex, data),
            [(result["id"].lower(), title_of.get(result.get("key", "")) == folded(result["text"]))
             for result in plume if folded(result["text"]) in titles]]

    classes = [queries.read(inputs.queries(options.seed, EACH))["reference"],
               queries.read(inputs.citations())["scholar"]]
    for asked in classes:
        rows.append([(min(query.right), key in query.right)
                     for query, key in zip(asked, cited(pubdex, asked))])
    left_out = {title_of[key] for asked in classes for query in asked for key in query.right}
    smaller = without_titles(pubdex, left_out, scratch)
    for asked in classes:
        rows.append([(min(query.right), bool(key))
                     for query, key in zip(asked, cited(smaller, asked))])
    return {"shares": dict(zip(TARGETS, map(by_half, rows))), "read": read_differs(plume)}


def measure_time(context: Context, data: Path) -> Json:
    """More than half of HALLMARK's entries are bad, and those take longest."""
    entries = re.split(r"(?m)^(?=@)", (data / "references/hallmark.bib").read_text("utf-8"))[1:]
    sample = context.scratch / "sample.bib"
    sample.write_text("".join(random.Random(context.options.seed).sample(entries, TIMED_ENTRIES)),
                      encoding="utf-8")
    command = context.pubdex.command("verify", sample)
    return {"seconds": [run(command, stdout=DEVNULL, ok=(0, 1)).seconds for _ in range(ROUNDS)]}


def measure(context: Context) -> Json:
    data = context.options.tools.parent / "data"
    if context.records < CORPUS_SIZES.start:
        progress(f"  left to {CORPUS_SIZES.start:,} records and more")
        return {}
    quality = measure_quality(context, data) if context.records in CORPUS_SIZES else {}
    return quality | measure_time(context, data)


def report(results: Json) -> Report:
    ours = results["verify"]
    if "shares" in ours:
        yield Table(f"Checking references, at {CORPUS_RECORDS:,} records",
                    ["", "Half used in tuning", "Held-out half"],
                    [[name, *(f"{count:,} of {of:,}" for count, of in halves)]
                     for name, halves in ours["shares"].items()])
        for name, (_, (count, of)) in ours["shares"].items():
            bound, at_most = TARGETS[name]
            yield Target(name, 100 * count / of, bound, "%", at_most=at_most, note="held-out half")
        real, read = ours["read"]
        yield Target("plume-bib: `differs` that are real differences", 100 * real / read, 90, "%",
                     note=f"{real} of {read}, model-labelled")
    label = f"`verify` of {TIMED_ENTRIES:,} entries, one process"
    yield median_target(label, ours["seconds"], 1, at_most=True)._replace(unit=" s")
