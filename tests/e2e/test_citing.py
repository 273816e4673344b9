"""BibTeX, CSL and JSON keep what the source states."""
import json
import re

import pytest

from helpers import FIXTURES, Paper

FAULTS = FIXTURES / "faults"


@pytest.fixture(scope="module")
def library(new_pubdex):
    pubdex = new_pubdex()
    pubdex.index(*(FAULTS / name for name in
                   ("names.ttl", "zotero-types.rdf", "bibo.ttl", "dblp-details.ttl")))
    return pubdex


def entry(pubdex, query):
    """The type, the key and the fields of the one BibTeX entry that a query finds."""
    text = pubdex.run("export", "--exact", "--format", "bibtex", query).stdout
    (kind, key, body), = re.findall(r"^@(\w+)\{(\S+),\n(.*?)\n\}$", text, re.M | re.S)
    fields = re.findall(r"^  (\w+) *= \{(.*?)\},?$", body, re.M | re.S)
    return {"@": kind, "key": key, **{name: " ".join(value.split()) for name, value in fields}}


def item(pubdex, query):
    found, = json.loads(pubdex.run("export", "--exact", "--format", "csl-json", query).stdout)
    return found


def test_names_are_as_stated(library):
    assert entry(library, "kelp")["author"] == (
        r"{Ministry of Tides} and Van Aller, Bram and Ruiz Molina, In{\'{e}}s"
        " and Dunmore, S.J., Ivo")
    assert item(library, "kelp")["author"] == [
        {"literal": "Ministry of Tides"}, {"family": "Van Aller", "given": "Bram"},
        {"family": "Ruiz Molina", "given": "Inés"},
        {"family": "Dunmore", "given": "Ivo", "suffix": "S.J."}]
    assert entry(library, "salt")["author"] == "{Harbour Science Council}"
    assert item(library, "salt")["author"] == [{"literal": "Harbour Science Council"}]
    kelp, = library.export("kelp").values()
    assert kelp["authors"][1] == {"name": "Bram Van Aller", "given": "Bram", "family": "Van Aller"}
    salt, = library.export("salt").values()
    assert salt["authors"] == [{"name": "Harbour Science Council", "organization": True}]


def test_every_accent_is_kept_and_brings_its_definition(library):
    assert entry(library, "sand")["author"] == (
        r"Nguy{\~{\^{e}}}n, {\DJ}{\'{\horn{u}}}c and D{\k{a}}browski, Jan")
    assert library.run("export", "--format", "bibtex").stdout.count("@preamble") == 1
    assert "@preamble" not in library.run("export", "--format", "bibtex", "kelp").stdout


def test_pages_keep_an_open_end(pubdex):
    pubdex.add([Paper("t/a", "Tides.", pages="48-")])
    assert entry(pubdex, "tides")["pages"] == "48--"


def test_signs_become_commands(pubdex):
    pubdex.add([Paper("conf/soda/A14", "Towards (1 + ∊)-Approximate Flow Sparsifiers.")])
    assert pubdex.run("export", "--format", "bibtex").stdout.isascii()
    assert r"{\(\in\)}" in entry(pubdex, "flow")["title"]


@pytest.mark.parametrize("query, bibtex, csl", [
    ("varec", {"@": "mastersthesis", "school": "Harbour University"},
     {"type": "thesis", "genre": "Master's thesis", "publisher": "Harbour University"}),
    ("dunes", {"@": "techreport", "institution": "Harbour Lab", "number": "TR-7"},
     {"type": "report", "publisher": "Harbour Lab", "number": "TR-7"}),
    ("sand", {"@": "book", "series": "Harbour Monographs", "booktitle": None},
     {"type": "book", "collection-title": "Harbour Monographs", "container-title": None}),
    ("waves", {"@": "inproceedings", "booktitle": "Proceedings of the Harbour Conference"},
     {"type": "paper-conference"}),
    ("attention", {"@": "article", "eprinttype": "arXiv", "eprint": "1706.99999"},
     {"archive": "arXiv", "archive_location": "1706.99999"})])
def test_each_type_has_its_own_fields(library, query, bibtex, csl):
    for found, expected in ((entry(library, query), bibtex), (item(library, query), csl)):
        assert {name: found.get(name) for name in expected} == expected


def test_a_paper_has_what_its_volume_says(library):
    paper = entry(library, "tide tables")
    assert paper["booktitle"].startswith("Example Methods - 26th International Symposium, {XY}")
    assert [paper[name] for name in ("author", "editor", "series", "volume", "publisher", "year")
            ] == ["Amy Abel and Dunmore, Jr., Ivo L.", "Eva Editor",
                  "Lecture Notes in Computer Science", "14933", "Springer", "2024"]
    record = library.export()["conf/xy/Abel24"]
    assert (len(record["dois"]), len(record["streams"])) == (2, 3)


def test_a_record_is_cited_by_the_key_that_was_asked_for(pubdex):
    pubdex.add([Paper("conf/a/B20", "Tide Tables of the North.", ("Ada Brandt",), doi="10.5555/1")])
    pubdex.index("--source", "lab", "-", stdin="""
        @inproceedings{Müller&Co:20, title={Kelp}, author={Jo Müller}, year=2020}
        @inproceedings{tides, title={Tide Tables of the North}, author={Ada Brandt}, year=2020,
          doi={10.5555/1}}""")
    for key in ("Müller&Co:20", "tides", "DBLP:conf/a/B20"):
        assert f"{{{key},\n" in pubdex.run("show", "--format", "bibtex", key).stdout
        assert json.loads(pubdex.run("show", "--format", "csl-json", key).stdout)[0]["id"] == key


def test_no_citation_key_stands_twice(pubdex):
    pubdex.index("-", stdin="@misc{a20, title={Kelp}, year=2020} @misc{a20, title={Salt}}")
    keys = re.findall(r"@misc\{(.*),", pubdex.run("export", "--format", "bibtex").stdout)
    assert len(set(keys)) == 2 and "a20" in keys
