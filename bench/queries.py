"""Queries by class, and how a peer is to read one."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

HITS = 10
STOP_WORDS = set("al an and at by et for from in is of on pp proc the to via with".split())


class Query(NamedTuple):
    kind: str
    text: str
    right: tuple[str, ...] = ()  # The keys that count as the right first hit.

    @property
    def prefix(self) -> bool:
        return self.kind == "typing"

    @property
    def phrase(self) -> bool:
        return self.kind == "phrase"

    def words(self) -> list[str]:
        return [word for word in self.text.split() if re.search(r"\w", word)]

    def fallback_words(self) -> list[str]:
        """For the any-word query, where stop words and initials would match nearly everything."""
        bare = {word: re.sub(r"\W", "", word.lower()) for word in self.words()}
        return [w for w in bare if len(bare[w]) > 1 and bare[w] not in STOP_WORDS] or self.words()


Classes = dict[str, list[Query]]


class Workload(NamedTuple):
    """Two sets with no query in common, so that a timed query has never been asked before."""

    warm_up: Classes
    timed: Classes


def read(path: Path) -> Classes:
    classes: Classes = {}
    with path.open(encoding="utf-8", newline="\n") as file:
        for kind, text, keys in (line.split("\t") for line in file):
            classes.setdefault(kind, []).append(Query(kind, text, tuple(keys.split())))
    return classes


def read_citations(path: Path, held_out: bool) -> Classes:
    """One half of the real citations. All citations of a paper fall in the same half."""
    return {kind: [q for q in queries if zlib.crc32(min(q.right).encode()) % 2 == held_out]
            for kind, queries in read(path).items()}


def read_topics(path: Path) -> Classes:
    """A topic has no one right first hit, so its landmarks are left out."""
    return {"topic": [Query("topic", q.text) for queries in read(path).values() for q in queries]}


def mixed(classes: Classes) -> list[Query]:
    """Equally many of each class, taking turns."""
    return [query for turn in zip(*classes.values()) for query in turn]


def keystrokes(queries: list[Query]) -> list[Query]:
    return [q._replace(text=q.text[:end + 1]) for q in queries for end in range(len(q.text))]
