"""Setting pubdex's figures beside its peers', always on the queries that both answered."""

from statistics import fmean, median

from .rounds import median_target
from .system import Json
from .tables import Table, Target


def having(peers: Json, figure: str) -> Json:
    """That figure of each peer that got as far as to have it."""
    return {name: peer[figure] for name, peer in peers.items() if figure in peer}


def against(label: str, ratios: dict[str, float], bound: float, peers: Json) -> list[Target]:
    """The ratio to the best peer, if any was measured, naming those that could not be."""
    if not ratios:
        return []
    best = min(ratios, key=lambda name: ratios[name])
    missing = ", ".join(name for name in peers if name not in ratios)
    note = f"against {best}" + f"; no figure for {missing}" * bool(missing)
    return [Target(label, ratios[best], bound, note=note)]


def against_by_round(label: str, ratios: dict[str, list[float]], bound: float,
                     peers: Json) -> list[Target]:
    """The same for ratios that were measured in several rounds."""
    medians = {name: median(by_round) for name, by_round in ratios.items()}
    return [median_target(label, ratios[min(medians, key=lambda name: medians[name])], bound,
                          note=target.note) for target in against(label, medians, bound, peers)]


def class_targets(label: str, section: Json, bound: float) -> list[Target]:
    speedups = having(section["peers"], "speedups")
    return [target for kind in section["classes"] for target in against_by_round(
        f"{label}: {kind}", {name: by_kind[kind] for name, by_kind in speedups.items()},
        bound, section["peers"])]


def class_table(title: str, section: Json) -> Table:
    timed = having(section["peers"], "classes")
    header = ["Class", "Queries", "pubdex, ms", "First hit"]
    for name in timed:
        header += ["Queries", f"{name}, ms", "First hit", "Ratio"]

    def cells(series: Json) -> list[object]:
        right = f"{fmean(series['right']):.1%}" if series["right"] else ""
        return [len(series["ms"]), fmean(series["ms"]), right]

    rows = []
    for kind, ours in section["classes"].items():
        rows.append([kind, *cells(ours)])
        for name, theirs in timed.items():
            rows[-1] += [*cells(theirs[kind]), median(section["peers"][name]["speedups"][kind])]
    return Table(title, header, rows)
