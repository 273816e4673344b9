"""The whole report, made from saved results alone."""

from collections.abc import Iterator

from .comparison import against, having
from .sections import SECTIONS
from .sections.update import MONTH
from .system import MIB, Json
from .tables import Report, Table, Target

SCALING_SLACK = 1.1  # "About" in proportion to the records.


def stores(results: Json) -> Report:
    """Loading and disk space, for the peers of all sections together."""
    ours = results["index"]
    peers = {name: peer for section in SECTIONS
             for name, peer in results.get(section, {}).get("peers", {}).items()}
    yield Table("Loading and disk space", ["", "Seconds", "MiB", "Bytes a record", "Note"], [
        [f"{name} {e.get('version', '')}", e["seconds"], e["bytes"] / MIB,
         e["bytes"] / ours["records"],
         e.get("error", "loaded in an earlier run" * e.get("kept", 0))] if "bytes" in e
        else [name, "", "", "", e["error"]] for name, e in ({"pubdex": ours} | peers).items()])
    sizes = {name: size / ours["bytes"] for name, size in having(peers, "bytes").items()}
    yield from against("Index size, against the smallest peer", sizes, 1, peers)


def scaling(smaller: Json, larger: Json) -> Report:
    records = smaller["index"]["records"]
    pairs = {"a build": (smaller["index"], larger["index"])}
    if "update" in smaller and "update" in larger:
        pairs["an update"] = smaller["update"]["runs"][MONTH], larger["update"]["runs"][MONTH]
    for label, (before, after) in pairs.items():
        growth = after["seconds"] / before["seconds"] * records / larger["index"]["records"]
        yield Target(f"Growth of the time a record in {label}", growth, SCALING_SLACK,
                     at_most=True, note=f"from {records:,} records")


def by_size(saved: Json) -> Iterator[tuple[int, list[Table | Target]]]:
    smaller: Json = {}
    for size in sorted(saved["sizes"], key=int):
        results = saved["sizes"][size]
        parts: list[Table | Target] = []
        if "index" in results:
            for name, section in SECTIONS.items():
                if results.get(name):
                    parts += section.report(results)
            parts += [*stores(results), *(scaling(smaller, results) if smaller else ())]
            smaller = results
        if results["errors"]:
            parts.append(Table("Failed", ["Section", "Error"], list(results["errors"].items())))
        yield int(size), parts


def markdown(saved: Json) -> str:
    blocks = [f"{saved['machine']}.\n", "".join(f"- {line}\n" for line in saved["runs"])]
    for size, parts in by_size(saved):
        blocks += [f"## {size:,} records\n", *(p.markdown() for p in parts if isinstance(p, Table))]
        if targets := [part for part in parts if isinstance(part, Target)]:
            title = f"Targets: {sum(t.holds() for t in targets)} of {len(targets)} hold"
            blocks.append(Table(title, ["", "Measured", "Target", "Holds", "Note"],
                                [target.row() for target in targets]).markdown())
    return "\n".join(blocks)
