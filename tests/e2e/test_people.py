"""pubdex person, and the server's routes about people."""
import json
from xml.etree import ElementTree

import pytest

from helpers import Paper, ntriples
from serving import serving

ORCID = "0000-0002-1825-0097"
MAUD, BO = ("Maud Varec", "10/1"), ("Bo Liu", "20/1")
PAPERS = [
    Paper("conf/a/V19", "Tides & <Waves>.", (MAUD, BO, ("Wei Wang", "30/1")), "ICML", 2019,
          doi="10.5555/1", pages="1-9"),
    Paper("journals/b/V21", "Dunes.", (("M. Le Varec", "10/1"), BO, BO), "JMLR", 2021, "Article"),
    Paper("conf/a/V21", "Kelp.", (MAUD, ("Wei Wang", "30/2")), "ICML", 2021),
    Paper("conf/a/W22", "Salt.", (("Wei Wang", "30/2"), ("Wei Wang 0003", "30/3")), "ICML", 2022),
    Paper("conf/a/X22", "Sand.", (("Xiao Wei Wang", "40/1"),)),
]
PROFILES = f"""<dblp>
<www key="homepages/10/1"><author>Maud Varec</author><author>M. Le Varec</author>
<author>Maud Kerbrat</author><title>Home Page</title><url>https://maud.example/</url>
<note type="affiliation">Harbour University</note><url>https://orcid.org/{ORCID}</url></www>
<www key="homepages/50/1"><author>Ivo Dunmore</author><title>Home Page</title>
<note type="affiliation">Tide Lab</note><note type="affiliation">Tide School</note></www>
</dblp>"""
LAB = "@misc{a, title={Notes}, author={Wei Wang and Zoë \\\"{O}z}, year=2020}"


@pytest.fixture(scope="module")
def library(new_pubdex, tmp_path_factory):
    pubdex, folder = new_pubdex(), tmp_path_factory.mktemp("people")
    for name, text in (("a.nt", ntriples(PAPERS)), ("b.xml", PROFILES), ("c.bib", LAB)):
        (folder / name).write_text(text)
    pubdex.index(folder)
    return pubdex


@pytest.fixture(scope="module")
def server(library):
    with serving(library) as running:
        yield running


def people(library, *query):
    return json.loads(library.run("person", "--format", "json", *query).stdout)["people"]


def counts(values):
    return [(value.get("value") or value["name"], value["count"]) for value in values]


def test_a_person_has_a_profile_and_counts(library):
    maud, = people(library, "Maud", "Varec")
    assert (maud["pid"], maud["orcid"], maud["url"]) == ("10/1", ORCID, "https://maud.example/")
    assert maud["aliases"] == ["M. Le Varec", "Maud Kerbrat"]
    assert (maud["affiliations"], maud["records"]) == (["Harbour University"], 3)
    assert counts(maud["years"]) == [("2019", 1), ("2021", 2)]
    assert counts(maud["venues"]) == [("ICML", 2), ("JMLR", 1)]
    assert counts(maud["coauthors"]) == [("Bo Liu", 2), ("Wei Wang", 1), ("Wei Wang", 1)]


@pytest.mark.parametrize("query", [
    "maud varec", "Varec, Maud", "Varec", "Kerbrat", "Maud Kerbrat", "M. Le Varec", "10/1",
    "pid:10/1", ORCID, f"https://orcid.org/{ORCID}", "https://dblp.org/pid/10/1",
    "https://dblp.org/pid/10/1.html"])
def test_each_name_and_identifier_finds_the_person(library, query):
    assert people(library, query) == people(library, "Maud Varec")


def test_people_of_one_name_stay_apart(library, server):
    found = [(person.get("pid"), person["records"]) for person in people(library, "Wei Wang")]
    assert found == [("30/2", 2), (None, 1), ("30/1", 1), ("30/3", 1)]
    assert [person["pid"] for person in people(library, "Wei Wang 0003")] == ["30/3"]
    assert "4 people" in library.run("person", "Wei Wang").stdout
    for values in (server.json("/api/search", facets="author")["facets"]["author"],
                   server.json("/api/suggest", q="wei wa")["authors"]):
        assert [value["count"] for value in values if value["value"] == "Wei Wang"] == [2, 1, 1]


def test_text(library):
    text = library.run("person", "10/1").stdout
    for part in ("Maud Kerbrat", ORCID, "Harbour University", "https://maud.example/",
                 "3, from 2019 to 2021", "ICML (2), JMLR (1)", "Bo Liu (2), Wei Wang (1)"):
        assert part in text


@pytest.mark.parametrize("query", ["Nobody Known", "99/99", "0000-0001-5109-3700", '"', "Tides"])
def test_nobody(library, server, query):
    assert "nobody" in library.run("person", query, status=1).stderr
    server.json("/api/person", 404, q=query)


def test_the_api_takes_an_exact_person_and_filters(library, server):
    assert server.json("/api/person", q="Wei Wang")["people"] == people(library, "Wei Wang")
    nameless, = server.json("/api/person", name="Wei Wang")["people"]
    assert counts(nameless["coauthors"]) == [("Zoë Öz", 1)]
    maud, = server.json("/api/person", id="10/1", filter="year:2021", limit=1)["people"]
    assert (maud["records"], maud["coauthor_count"], len(maud["coauthors"])) == (2, 2, 1)
    server.json("/api/person", 400)


def test_a_filter_hides_the_people_outside_it(library):
    assert people(library, "Ivo Dunmore")[0]["records"] == 0
    with serving(library, "--filter", "year:2022") as server:
        for query in ("Ivo Dunmore", "Maud Kerbrat", "10/1", ORCID):
            server.json("/api/person", 404, q=query)
        server.get("/pid/10/1.xml", 404)


def test_pid_exports(library, server):
    assert server.get("/pid/10/1.bib").text == library.run(
        "export", "--format", "bibtex", "--sort", "newest", "pid:10/1").stdout
    assert "doi" not in server.get("/pid/10/1.bib", param=0).text
    root = ElementTree.fromstring(server.get("/pid/10/1.xml").text)
    assert (root.tag, root.attrib) == ("dblpperson", {"name": MAUD[0], "pid": "10/1", "n": "3"})
    assert root.findtext("person/note[@type='affiliation']") == "Harbour University"
    assert root.findtext("r/article/journal") == "JMLR"
    assert [name.get("pid") for name in root.findall("coauthors/co/na")] == ["20/1", "30/1", "30/2"]
    server.get("/pid/99/99.xml", 404)


def test_pid_xml_reads_back_as_the_same_records(library, server, pubdex):
    pubdex.index("-", stdin=server.get("/pid/10/1.xml").text)
    assert pubdex.export() == library.export("pid:10/1")


def test_dblps_author_search_has_aliases_and_notes(server):
    for query in ("maud var", "kerbrat"):
        hit, = server.dblp("/search/author/api", q=query)["hit"]
        assert hit["info"] == {
            "author": "Maud Varec", "aliases": {"alias": ["M. Le Varec", "Maud Kerbrat"]},
            "notes": {"note": {"@type": "affiliation", "text": "Harbour University"}},
            "url": "https://dblp.org/pid/10/1"}
    root = ElementTree.fromstring(server.get("/search/author/api", q="maud").text)
    assert root.findtext("hits/hit/info/aliases/alias") == "M. Le Varec"
