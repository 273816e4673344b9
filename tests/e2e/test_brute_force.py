"""Random queries must give what a scan of the records gives.

No made-up word is another's plural, or two others joined, so the scan needs no such rules.
"""
import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate, product

import pytest

from helpers import Paper

RECORDS, QUERIES = 3000, 250
TYPES = {"Article": "article", "Inproceedings": "inproceedings", "Informal": "informal"}
FACET_VALUES = 10


class Skewed:
    """Draws by Zipf's law."""

    def __init__(self, values):
        self.values = values
        self.weights = list(accumulate(1 / rank for rank in range(1, len(values) + 1)))

    def draw(self, rng, count):
        return rng.choices(self.values, cum_weights=self.weights, k=count)


def vocabulary(rng, size):
    syllables = [consonant + vowel for consonant in "bdklmr" for vowel in "aiu"]
    words = [a + b + c for a in syllables for b in syllables for c in syllables]
    return rng.sample(words, size)


def random_papers(rng, numbers, words):
    titles, names = Skewed(words), Skewed([word.title() for word in words[20:120]])
    venues = Skewed([" ".join(words[at:at + 1 + at % 2]).upper() for at in range(10, 70, 3)])
    return [Paper(f"t/{number}", " ".join(titles.draw(rng, rng.randint(3, 8))) + ".",
                  tuple(dict.fromkeys(" ".join(names.draw(rng, 2))
                                      for _ in range(rng.randint(0, 3)))),
                  venues.draw(rng, 1)[0], rng.randint(2015, 2024), rng.choice(list(TYPES)))
            for number in numbers]


@cache
def texts(paper, field):
    """Each text of a field in lower case, with a space before and after every word."""
    parts = {"title:": [paper.title[:-1]], "author:": paper.authors, "venue:": [paper.venue]}
    chosen = parts[field] if field else [text for part in parts.values() for text in part]
    return "|".join(f" {text.lower()} " for text in chosen)


class Scan:
    """Makes up queries, each with the set of the numbers of the papers that match it."""

    def __init__(self, papers, seed):
        self.papers, self.rng = papers, random.Random(seed)
        self.texts = {field: [texts(paper, field) for paper in papers]
                      for field in ("", "title:", "author:", "venue:")}

    def where(self, holds):
        return {number for number, paper in enumerate(self.papers) if holds(paper)}

    def words(self):
        rng = self.rng
        field = rng.choice(("", "", "", "title:", "author:", "venue:"))
        source = rng.choice(self.texts[field]) or self.texts["title:"][0]
        # A phrase may span two names or fields here, and must not match there.
        words = source.replace("|", " ").split()
        start = rng.randrange(len(words))
        word, phrase = words[start], " ".join(words[start:start + rng.randint(2, 3)])
        prefix = word[:rng.randint(1, 5)]
        typed, needle = rng.choice(((word, f" {word} "), (f"{prefix}*", f" {prefix}"),
                                    (f'"{phrase}"', f" {phrase} ")))
        parts = needle.split()
        # A name is found without the middle name that was typed.
        other = f" {parts[0]} {parts[2]} " if field == "author:" and len(parts) == 3 else needle
        return field + typed, {n for n, text in enumerate(self.texts[field])
                               if needle in text or other in text}

    def condition(self):
        kind, year = self.rng.random(), self.rng.randint(2015, 2024)
        if kind < 0.05:
            return f"year:{year}..{year + 3}", self.where(lambda p: year <= p.year <= year + 3)
        if kind < 0.1:
            return str(year), self.where(lambda paper: paper.year == year)
        if kind < 0.15:
            name = self.rng.choice(list(TYPES))
            return f"type:{TYPES[name]}", self.where(lambda paper: paper.type == name)
        return self.words()

    def query(self):
        clauses, matches = [], set(range(len(self.papers)))
        for position in range(self.rng.choice((1, 1, 2, 2, 3))):
            typed, sets = zip(*(self.condition() for _ in range(self.rng.choice((1, 1, 1, 2, 3)))))
            excluded = position and self.rng.random() < 0.3
            clauses.append(("-" if excluded else "") + "|".join(typed))
            either = set().union(*sets)
            matches = matches - either if excluded else matches & either
        return " ".join(clauses), matches


def facets(papers):
    def commonest(values):
        counts = sorted(Counter(values).items(), key=lambda item: (-item[1], item[0]))
        return counts[:FACET_VALUES]

    return {"author": commonest(name for paper in papers for name in paper.authors),
            "venue": commonest(paper.venue for paper in papers),
            "type": commonest(TYPES[paper.type] for paper in papers),
            "year": sorted(Counter(str(paper.year) for paper in papers).items())}


def shrunk_environment(environment, shrink, extra=None):
    return environment({"PUBDEX_SHRINK": str(shrink), **(extra or {})})


@pytest.fixture(scope="module", params=product(("built", "updated"), (1, 100, 5000)),
                ids=lambda param: f"{param[0]}-{param[1]}")
def corpus(request, new_pubdex):
    """Shrunk thresholds make it take the paths of an index that many times as large."""
    history, shrink = request.param
    rng, pubdex = random.Random(1), new_pubdex()
    pubdex.environment = partial(shrunk_environment, pubdex.environment, shrink)
    words = vocabulary(rng, 3000)
    papers = random_papers(rng, range(RECORDS), words[:2500])
    pubdex.add(papers)
    if history == "updated":
        changed = [replace(paper, title=f"{words[-1]} {paper.title}") for paper in papers[60:120]]
        papers = changed + papers[120:] + random_papers(rng, range(RECORDS, RECORDS + 100), words)
        summary = pubdex.add(papers, "--prune")
        assert (summary["added"], summary["updated"], summary["removed"]) == (100, 60, 60)
    return pubdex, papers


@pytest.mark.parametrize("seed, filtered", [(1, False), (2, True)])
def test_replies_equal_a_scan(corpus, seed, filtered):
    pubdex, papers = corpus
    scan, limit = Scan(papers, seed), 100
    queries = dict(scan.query() for _ in range(QUERIES))
    kept = scan.where(
        lambda paper: not filtered or (paper.year >= 2017 and " ba" not in texts(paper, "title:")))
    replies = pubdex.batch(
        queries, "--exact", "--limit", limit, "--facets", "author,venue,year,type",
        *(("--filter", "year:2017.. -title:ba*") if filtered else ()))
    assert sum(reply["total"] > 0 for reply in replies) > QUERIES / 2
    for (query, numbers), reply in zip(queries.items(), replies, strict=True):
        expected = [papers[number] for number in numbers & kept]
        keys = {hit["key"] for hit in reply["hits"]}
        assert reply["total"] == len(expected), query
        assert len(keys) == min(limit, len(expected)), query
        assert keys <= {paper.key for paper in expected}, query
        counted = {name: [(value["value"], value["count"]) for value in values]
                   for name, values in reply["facets"].items()}
        assert counted == facets(expected), query


@pytest.mark.parametrize("order", ["relevance", "newest", "oldest"])
def test_pages_equal_one_long_page(corpus, order):
    pubdex, papers = corpus
    scan = Scan(papers, 3)
    queries = ["b*", "type:article", *(scan.query()[0] for _ in range(15))]

    def page(offset, limit):
        replies = pubdex.batch(
            queries, "--exact", "--sort", order, "--offset", offset, "--limit", limit)
        return [[hit["key"] for hit in reply["hits"]] for reply in replies]

    whole = page(0, 2 * RECORDS)
    assert len(whole[0]) == len(set(whole[0])) == sum(" b" in text for text in scan.texts[""])
    for offset, limit in ((0, 1), (0, 10), (10, 10), (95, 30), (990, 40), (len(whole[0]) - 5, 10)):
        for query, keys, all_keys in zip(queries, page(offset, limit), whole):
            assert keys == all_keys[offset:offset + limit], (query, offset)


@pytest.mark.parametrize("updated", [False, True])
def test_a_phrase_of_the_commonest_words_is_found_in_every_field_and_form(pubdex, updated):
    pubdex.environment = partial(shrunk_environment, pubdex.environment, 100)
    apart = [Paper(f"apart/{n}", f"The w{n}x of w{n}y.") for n in range(400)]
    apart += [Paper("turned", "The of."), Paper("two-names", "Other.", ("Ann Of", "The Bo")),
              Paper("two-fields", "Out of", venue="The Venue")]
    together = [Paper("title", "End of the line of the end."),
                Paper("accent", "Origin of thé."),
                Paper("venue", "Other.", venue="Journal of the ACM"),
                Paper("name", "Other.", ("Lord Of The Rings",))]
    if updated:
        pubdex.add(apart)
    pubdex.add(apart + together)
    assert sorted(pubdex.keys('"of the"')) == ["accent", "name", "title", "venue"]
    assert sorted(pubdex.keys('title:"of the"')) == ["accent", "title"]
    assert pubdex.keys('"line of the end"') == ["title"]
    assert pubdex.search("--", 'the -"of the"')["total"] == len(apart)


def test_the_commonest_authors_need_not_be_prolific(pubdex):
    """The prolific lead in one year, but not in another."""
    def authors(n):
        busy = [f"Busy P{(n + i) % 11}x" for i in range(3 if n % 50 == 0 else n % 3 == 1)]
        return tuple(busy + [f"Rare P{n % 90}x"] * (n % 3 == 0))

    papers = [Paper(f"t/{n}", f"W{n}x.", authors(n), year=2000 + n % 6) for n in range(6000)]
    pubdex.add(papers)
    for year in (2000, 2001, 2002):
        counted = pubdex.search("--facets=author", f"year:{year}")["facets"]["author"]
        assert [(value["value"], value["count"]) for value in counted] == facets(
            [paper for paper in papers if paper.year == year])["author"]
