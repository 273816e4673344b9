"""serve --filter answers as an index of only its records would, and facets count what they say."""
import json
import random
import re
from collections import Counter
from dataclasses import replace
from urllib.parse import quote

import pytest

from helpers import FAMILY_NAMES, WORDS, Paper, made_up_papers, person_iri
from serving import PUBLICATIONS, serving

FILTERS = ("venue:ICML|venue:VLDB|", "year:2018..")
FACETS = "author,venue,year,type"
ODD_VENUES = ("SOCC", "SoCC", "SOCC Workshops", 'A|B "C": D\\')
ODD_PEOPLE = (("Wei Wang", "1/1"), ("Wei Wang", "1/2"), "Jo\xa0Doe", "Jo\u3000Doe", "Jo Doe")


def is_served(paper):
    return paper.venue in ("ICML", "VLDB") and paper.year >= 2018


def make_papers(rng):
    """Some share a title, or are part of a volume that is outside the filter."""
    papers = []
    for paper in made_up_papers(400, rng.random()):
        volume = f"<https://dblp.org/rec/t/{rng.choice((2017, 2019))}>"
        papers.append(replace(
            paper, key=f"t/P{len(papers)}",
            authors=paper.authors + tuple(rng.sample(ODD_PEOPLE, rng.randint(0, 2))),
            venue=rng.choice((paper.venue,) * 12 + ODD_VENUES),
            type=rng.choice(("Article", "Inproceedings")), extra=(("publishedAsPartOf", volume),)))
    papers += [replace(paper, key=f"t/again{number}", doi=None, year=paper.year + 1,
                       venue=rng.choice(("ICML", "OSDI")))
               for number, paper in enumerate(rng.sample(papers, 60))]
    return papers + [Paper(f"t/{year}", f"Volume of {year}.", (), "ICML", year, "Editorship",
                           (f"Editor Of{year}",)) for year in (2017, 2019)]


def make_queries(papers, rng):
    for paper in rng.sample(papers, 12):
        word, own_word = rng.choice(WORDS), paper.title.split()[-1].rstrip(".")
        yield from (word, f"{word} {rng.choice(FAMILY_NAMES)}", word[:3] + "*", own_word,
                    word[:-2] + "x" + word[-1], own_word + "y", paper.title,
                    f"{word} {paper.doi or paper.key}", f"{own_word} zeppelin")


@pytest.fixture(scope="module", params=[1, 2])
def world(request, new_pubdex):
    """The papers, a random source, a server with the filters, and one of only their matches."""
    rng = random.Random(request.param)
    papers, whole, part = make_papers(rng), new_pubdex(), new_pubdex()
    whole.add(papers)
    part.add(filter(is_served, papers))
    options = [word for condition in FILTERS for word in ("--filter", condition)]
    with serving(whole, *options) as filtered, serving(part) as plain:
        yield papers, rng, filtered, plain


def answer(server, path, **parameters):
    """The status and the body, without times, scores, and numbers that are an index's own."""
    response = server.get(quote(path), None, **parameters)
    return response.status, re.sub(
        r'"(took_ms|score|@score|@id|updated)":"?[\w.:-]+"?|URL#\d+|"time":{.*?}', "",
        response.text)


def assert_same(world, path, **parameters):
    _, _, filtered, plain = world
    assert answer(filtered, path, **parameters) == answer(plain, path, **parameters), parameters


def assert_same_in_any_order(world, path, **parameters):
    """Ranking, which also orders the records of one date, may draw on the whole index."""
    filtered, plain = (Counter(re.split(r"[][,]|\n\n|</?r>", answer(server, path, **parameters)[1]))
                       for server in world[2:])
    assert filtered == plain, parameters


def test_searches_are_those_of_a_smaller_index(world):
    papers, rng, _, _ = world
    for query in make_queries(papers, rng):
        assert_same_in_any_order(world, "/api/search", q=query, facets=FACETS, limit=1000)
        assert_same_in_any_order(world, PUBLICATIONS, q=query, h=1000, format="json")
        assert_same_in_any_order(world, "/api/export", q=query)


def test_suggestions_and_names_are_those_of_a_smaller_index(world):
    for start in ("g", "w", "w1", "li", "graph s", "os", "icml", "socc$", "wei w", "editor"):
        assert_same(world, "/api/suggest", q=start, limit=100)
        for route in ("/search/author/api", "/search/venue/api"):
            assert_same(world, route, q=start, format="json", h=1000)
    assert_same(world, "/api/info")


def test_records_and_people_are_those_of_a_smaller_index(world):
    papers, rng, _, _ = world
    for paper in rng.sample(papers, 40) + papers[-12:]:
        assert_same(world, "/api/record", key=paper.doi or paper.key, format="bibtex")
        assert_same(world, "/api/versions", key=paper.key)
        assert_same(world, f"/rec/{paper.key}.bib", param=2)
        person = (paper.authors + paper.editors)[-1]
        name, pid = person if isinstance(person, tuple) else (person, person_iri(person)[21:])
        assert_same(world, "/api/person", q=name)
        assert_same_in_any_order(world, f"/pid/{pid}.xml")
        assert_same_in_any_order(world, f"/pid/{pid}.bib")


def test_references_are_checked_as_against_a_smaller_index(world):
    papers, rng, filtered, plain = world
    bibliography = "".join(
        f"@article{{r{number}, title={{{paper.title}}}, author={{{paper.authors[0]}}},"
        f" year={paper.year}, journal={{ICML}}, doi={{{paper.doi or ''}}}}}\n"
        for number, paper in enumerate(rng.sample(papers[:400], 60)))
    ours, theirs = (server.json("/api/verify", method="POST", body=bibliography.encode(), fix=1)
                    for server in (filtered, plain))
    assert set(ours.pop("records")) <= {paper.key for paper in papers if is_served(paper)}
    del theirs["records"]
    for result in ours["results"] + theirs["results"]:
        result.pop("nearest", None)  # Ranking chooses them.
    assert ours == theirs


def choice(facet, value):
    if facet in ("year", "type"):
        return f"{facet}:{value['value']}"
    field, text = ("venue", value["value"]) if facet == "venue" else ("person", value["id"])
    return f"{field}:={json.dumps(text, ensure_ascii=False)}"


def test_each_facet_count_is_the_total_after_choosing_it(world, pubdex):
    papers, rng, filtered, _ = world
    pubdex.add(papers)
    kinds = set()
    with serving(pubdex) as whole:
        for server in (filtered, whole):
            for query in ("", "wang", "grapj", *rng.sample(list(make_queries(papers, rng)), 8)):
                reply = server.json("/api/search", q=query, facets=FACETS, limit=0)
                kinds.add(reply["match"])
                for facet, values in reply["facets"].items():
                    for value in values:
                        chosen = server.get("/api/search", q=query, narrow=choice(facet, value),
                                            limit=0)
                        assert json.loads(chosen.text)["total"] == value["count"], (query, value)
    assert kinds >= {"exact", "corrected", "partial"}


def test_each_filter_narrows(world):
    papers, _, filtered, _ = world
    served = [paper for paper in papers if is_served(paper)]
    assert filtered.json("/api/search", limit=0)["total"] == len(served)
    reply = filtered.json("/api/search", filter=["venue:ICML|", "year:2020"], limit=0)
    assert reply["total"] == sum((p.venue, p.year) == ("ICML", 2020) for p in served) > 0


def test_a_lab_can_list_its_members_by_name(pubdex):
    members = [f"Given{number} Middle Family{number}" for number in range(61)]
    pubdex.add([Paper(f"t/{number}", "Tides.", (name,)) for number, name in enumerate(members)])
    lab = "|".join(f'author:"{name}"' for name in members[:60])
    with serving(pubdex, "--filter", lab) as server:
        assert server.json("/api/search", q="tides " * 128)["total"] == 60
