"""The command line."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from pathlib import Path

from .sections import SECTIONS

PEERS = ["sqlite", "lucene", "meilisearch", "opensearch"]


def path(text: str) -> Path:
    return Path(text).absolute()


def sizes(text: str) -> list[int]:
    return sorted(map(int, text.split(",")))


def some_of(known: Collection[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        chosen = set(text.lower().split(",")) - {"", "none"}
        if not chosen.issubset(known):
            raise ArgumentTypeError(f"choose from {', '.join(known)}")
        return [name for name in known if name in chosen]

    return names


def parse() -> Namespace:
    parser = ArgumentParser("python3 -m bench", formatter_class=ArgumentDefaultsHelpFormatter,
                            description="Measure pubdex beside its peers; see bench/README.md.")
    add = parser.add_argument
    add("--pubdex", type=path, default="build/release/bin/pubdex", help="the program to measure")
    add("--baseline", type=path, help="another pubdex, for the section of that name")
    add("--rounds", type=int, default=3, help="in which the two sides of a ratio take turns")
    add("--work", type=path, default="build/bench", help="where inputs and results are kept")
    add("--tools", type=path, default="../shared/tools", help="has make-dump and make-queries")
    add("--peers-prefix", type=path,
        help="a conda prefix with meilisearch and opensearch; else one is made in WORK")
    add("--records", type=sizes, default="10000,700000,8400000", help="the sizes")
    add("--only", type=some_of(SECTIONS), default=",".join(SECTIONS), help="the sections")
    add("--peers", type=some_of(PEERS), default=",".join(PEERS), help="the peers, or none")
    add("--seed", type=int, default=1, help="for make-queries")
    add("--each", type=int, default=400, help="queries a class: half warm up, half are timed")
    add("--cap", type=float, default=3, help="seconds for a class on a peer; scales warm-ups too")
    add("--load-limit", type=float, default=2700, help="seconds for a peer to load")
    add("--reuse-index", action="store_true", help="keep the last run's index and its build time")
    add("--keep-peers", action="store_true",
        help="leave the peers' loaded data in WORK, and use any that is there with its load time")
    add("--results", type=path, help="the JSON file; else WORK/results.json")
    add("--append", action="store_true", help="add to the saved results instead of replacing them")
    add("--report", action="store_true", help="measure nothing, and report the saved results")
    add("--chart", type=path, help="draw the ratios into this SVG file")
    options = parser.parse_args()
    options.results = options.results or options.work / "results.json"
    needed = options.results if options.report else options.pubdex
    if not needed.is_file():
        parser.error(f"{needed} does not exist")
    if not 0 < options.rounds <= options.each // 2:
        parser.error("--rounds must be from 1 to half of --each")
    return options
