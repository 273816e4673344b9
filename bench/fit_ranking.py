"""Fit the ranker's weights to topics.tsv, and print them in nats.

    python3 -m bench.fit_ranking build/bench/3249939-real.tsv

Each topic is a choice among the titles that have its words, and the weights make its landmarks the
likeliest choices (multinomial logistic regression). The signals model those of
indexer/write/importance.c and search/rank. It needs NumPy, and takes a few minutes and 3 GiB.
"""

import re
import sys
from array import array
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import queries
from .context import FITTED_TOPICS

Column = NDArray[Any]
POOL, RIDGE = 128, 3


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


class Records:
    """A table from make-dump, as columns of numbers."""

    def __init__(self, table: Path) -> None:
        self.keys: list[str] = []
        self.words, people, venues = (defaultdict[str, int](count().__next__) for _ in range(3))
        titles, names, rows = array("i"), array("i"), array("i")
        with table.open(encoding="utf-8", newline="\n") as file:
            for line in file:
                key, kind, year, venue, title, byline, _, pages, *_ = line.split("\t")
                self.keys.append(key)
                words, authors = words_of(title), byline.split("|") if byline else []
                head = len(words_of(re.split(r":|[?!]\s| -+ |--|—|– ", title)[0]))
                span = re.search(r"(\d{1,8})-(?:\d+:)?(\d{1,8})$", pages)
                titles.extend(self.words[word] for word in words)
                names.extend(people[name] for name in authors)
                rows.extend([int(year or 0), venues[re.sub(r" \(\d+\)$", "", venue)], len(words),
                             len(authors), head * (head < 8),
                             max(int(span[2]) - int(span[1]) + 1, 0) if span
                             else kind == "inproceedings" and pages.isdigit()])
        self.title_words, self.people = np.array(titles), np.array(names)
        self.year, self.venue, self.length, self.authors, self.head, self.pages = (
            np.array(rows).reshape(-1, 6).T)
        self.doc_of_word = np.repeat(np.arange(len(self.keys)), self.length)
        self.doc_of_person = np.repeat(np.arange(len(self.keys)), self.authors)
        order = np.argsort(self.title_words)
        self.sorted_words, self.sorted_docs = self.title_words[order], self.doc_of_word[order]
        self.title_starts = np.cumsum(self.length) - self.length

    def docs_with(self, words: list[int]) -> set[int]:
        bounds = np.searchsorted(self.sorted_words, np.array([[w, w + 1] for w in words], np.intc))
        return {doc for start, end in bounds for doc in self.sorted_docs[start:end].tolist()}


def means(groups: Column, values: Column, smoothing: float = 0, size: int = 0) -> Column:
    """Each group's mean, as if it had some average members more."""
    sums = np.bincount(groups, values, size) + smoothing * values.mean()
    return np.asarray(sums / np.maximum(np.bincount(groups, minlength=size) + smoothing, 1))


def importance_signals(r: Records) -> dict[str, Column]:
    docs = len(r.keys)

    def of_venue(values: Column) -> Column:
        return np.asarray(means(r.venue, values, 20)[r.venue])

    def of_authors(values: Column) -> Column:
        by_person = means(r.people, values[r.doc_of_person], 3) - values.mean()
        return means(r.doc_of_person, by_person[r.people], size=docs)

    def highest(groups: Column, values: Column, size: int) -> Column:
        result = np.zeros(size)
        np.maximum.at(result, groups, values)
        return result

    word_year, titles = r.year[r.doc_of_word], np.bincount(r.title_words)[r.title_words]
    ahead = np.clip(means(r.title_words, word_year)[r.title_words] - word_year, -10, 20)
    foresight = means(r.doc_of_word, ahead * (titles >= 30), size=docs)
    foresight -= means(r.year, foresight)[r.year]
    records = np.log(np.minimum(np.bincount(r.people), 1023))[r.people]
    first = np.minimum(np.cumsum(r.authors) - r.authors, len(records) - 1)
    person_year = r.year[r.doc_of_person]
    began = 3000 - highest(r.people, 3000 - person_year, r.people.max() + 1)[r.people]
    seniority = np.log1p(np.minimum(highest(r.doc_of_person, person_year - began, docs), 40))
    length, has_subtitle = np.log(r.length + 2), (r.head > 0) & (r.head < r.length)
    is_named = (has_subtitle & (r.head == 1)) * 1.0
    return {
        "PAGES": np.log(np.clip(np.where(r.pages > 0, r.pages, 12), 3, 25)),
        "TITLE_LENGTH": length, "HAS_SUBTITLE": has_subtitle * 1.0,
        "AUTHORS": np.log(np.clip(r.authors, 1, 5)),
        "FIRST_AUTHOR_RECORDS": records[first] * (r.authors > 0), "FORESIGHT": foresight,
        "COMMON_WORDS": means(r.doc_of_word, np.log(titles / 6.5 + 1), size=docs),
        "VENUE_YEARS": np.log(np.bincount(np.unique(r.venue * 3000 + r.year) // 3000))[r.venue],
        "VENUE_SIZE": np.log(np.minimum(np.bincount(r.venue), 20000))[r.venue],
        "VENUE_TITLE_LENGTH": of_venue(length), "VENUE_FORESIGHT": of_venue(foresight),
        "VENUE_NAMED_WORK": of_venue(is_named), "VENUE_SENIORITY": of_venue(seniority),
        "AUTHOR_TITLE_LENGTH": of_authors(length), "AUTHOR_FORESIGHT": of_authors(foresight),
        "AUTHOR_NAMED_WORK": of_authors(is_named),
        "AUTHOR_VENUE_STANDING": of_authors(of_venue(highest(r.doc_of_person, records, docs)))}


MATCH_SIGNALS = ["OTHER_FORM", "ADJACENT", "TITLE_STARTS", "HEAD", "WHOLE_TITLE", "GROWTH",
                 "EARLINESS"]


class Topic(NamedTuple):
    signals: Column  # A row for each match: the importance signals, then MATCH_SIGNALS.
    years: Column
    is_landmark: Column


def find_matches(r: Records, importance: Column, query: queries.Query) -> Topic:
    typed = words_of(query.text)
    forms = [[r.words.get(form, -1) for form in (w, w + "s", w.removesuffix("s"))] for w in typed]
    docs = set.intersection(*map(r.docs_with, forms))
    matches, rows = np.array(sorted(docs), int), []
    for doc in matches:
        title = r.title_words[r.title_starts[doc]:][:r.length[doc]].tolist()
        starts = len(title) >= len(forms) and all(w in f for w, f in zip(title, forms))
        is_head = starts and r.head[doc] == len(forms)
        rows.append([sum(f[0] not in title for f in forms),
                     sum(any(a in f and b in g for a, b in zip(title, title[1:]))
                         for f, g in zip(forms, forms[1:])),
                     starts, is_head and len(title) > len(forms),
                     is_head and len(title) == len(forms), 0, 0])
    return Topic(np.hstack([importance[matches], np.reshape(rows, (-1, len(MATCH_SIGNALS)))]),
                 r.year[matches], np.array([r.keys[doc] in query.right for doc in matches]))


def set_timing(topic: Topic, weights: Column) -> None:
    """Growth and earliness depend on the weights, which decide the pool."""
    importance = topic.signals[:, :-len(MATCH_SIGNALS)] @ weights[:-len(MATCH_SIGNALS)]
    in_pool = importance >= np.sort(importance)[-POOL:][0]
    years = np.sort(topic.years[in_pool])
    until = {gap: np.searchsorted(years, topic.years + gap, "right") for gap in (-7, -1, 0, 6)}
    topic.signals[:, -2] = np.log((until[6] - until[0] + 2) / (until[0] - until[-7] + 2)) * in_pool
    topic.signals[:, -1] = np.log((len(years) + 1) / ((until[-1] + until[0]) / 2 + 1)) * in_pool


def fit(topics: list[Topic]) -> Column:
    """By Newton's method, in half steps. The ridge pulls on each weight by its signal's spread."""
    ridge = RIDGE * (np.vstack([topic.signals for topic in topics]).var(0) + 0.01)
    weights = np.zeros(len(ridge))
    for _ in range(40):
        slope, curvature = -ridge * weights, np.diag(ridge)
        for topic in topics:
            set_timing(topic, weights)
            scores = topic.signals @ weights
            chances = np.exp(scores - scores.max())
            centred = topic.signals - np.average(topic.signals, 0, chances)
            slope += np.average(centred, 0, chances * topic.is_landmark)
            curvature += (centred.T * chances) @ centred / chances.sum()
        weights += np.linalg.solve(curvature, slope) / 2
    return weights


def main() -> None:
    records = Records(Path(sys.argv[1]))
    signals = importance_signals(records)
    importance = np.stack(list(signals.values()), 1)
    topics = [find_matches(records, importance, q) for q in queries.read(FITTED_TOPICS)["topic"]]
    weights = fit([topic for topic in topics if topic.is_landmark.any()])
    for name, weight in zip([*signals, *MATCH_SIGNALS], weights):
        print(f"{name} = {weight:.2f}")


if __name__ == "__main__":
    main()
