"""dblp.xml, and a person's export, as input."""
import json
import subprocess

import pytest

from helpers import FIXTURES

DUMP = FIXTURES / "formats" / "dblp.xml"
GOOD = '<article key="journals/sea/A"><title>A.</title></article>\n'


@pytest.fixture(scope="module")
def dump(new_pubdex):
    pubdex = new_pubdex()
    pubdex.index(DUMP)
    return pubdex


def test_records_and_their_types(dump):
    assert {key: record["type"] for key, record in dump.export().items()} == {
        "conf/tide/MullerL19": "inproceedings", "conf/tide/2019": "proceedings",
        "journals/corr/abs-2009-01234": "informal", "journals/sea/Gone": "withdrawn",
        "phd/Liu18": "phdthesis", "data/10/Liu22": "data"}


def test_fields(dump):
    records = dump.export()
    assert records["conf/tide/MullerL19"] == {
        "key": "conf/tide/MullerL19", "iri": "https://dblp.org/rec/conf/tide/MullerL19",
        "type": "inproceedings", "title": "CO2 in Zostera beds & a < b Ł.", "source": "dblp",
        "authors": [{"name": "J. Müller", "id": "https://dblp.org/pid/12/34",
                     "orcid": "0000-0002-1825-0097"},
                    {"name": "Sen Liu 0002", "id": "https://dblp.org/pid/78/459-2"}],
        "venue": "TIDE", "year": 2019, "pages": "1-12", "part_of": "conf/tide/2019",
        "doi": "10.5555/tide.1", "dois": ["10.5555/tide.1", "10.5555/again.1"],
        "url": "https://doi.org/10.5555/tide.1", "urls": ["https://example.org/tide?a=1&b=2"],
        "stream": "conf/tide", "toc": "conf/tide/tide2019"}
    assert records["conf/tide/2019"].items() >= {
        "venue": "TIDE", "series": "Sea Notes", "volume": "7", "publisher": "Sea Press"}.items()
    assert records["journals/corr/abs-2009-01234"].items() >= {
        "title": "Foam </data x><www key> and spray.", "arxiv": "2009.01234", "month": 9}.items()


def test_person_record_is_a_profile(dump):
    person = json.dumps(json.loads(dump.run("person", "--format", "json", "12/34").stdout))
    for fact in "Sea University", "https://example.org/~jm", "0000-0002-1825-0097", "rgen M":
        assert fact in person
    assert dump.keys("--exact", 'author:"Jürgen Müller"') == ["conf/tide/MullerL19"]


def test_extract_says_what_it_cannot_supply(pubdex, write):
    notes = pubdex.run("index", write("a.xml", "<list><article key='journals/sea/A'><author>Ada"
                                      "</author><title>A.</title></article></list>")).stderr
    assert "identifiers" in notes and "streams" in notes


@pytest.mark.parametrize("shrink", ["1", "100000"])
def test_persons_export(pubdex, shrink):
    papers = "".join(f'<r><article key="journals/sea/A{i}"><author pid="1/2">Ada</author>'
                     f"<title>Å{i}.</title></article>\n</r>\n" for i in range(5))
    text = ('<?xml version="1.0" encoding="ISO-8859-1"?>\n<dblpperson name="Ada" pid="1/2"><person '
            f'key="homepages/1/2"><author>Ada</author></person>{papers}<coauthors/></dblpperson>')
    pubdex.index("-", stdin=text.encode("latin-1"), env={"PUBDEX_SHRINK": shrink})
    assert sorted((r["title"], r["authors"][0]["id"]) for r in pubdex.export().values()) == [
        (f"Å{i}.", "https://dblp.org/pid/1/2") for i in range(5)]


@pytest.mark.parametrize("shrink", ["1", "100000"])
@pytest.mark.parametrize("rest, reason", [
    (b"<article key='b'><title>B</titel></article></dblp>", "not well-formed"),
    (b"<article key='b'><title>M\xfcller</title></article></dblp>", "UTF-8"),
    (b"<article key='b'><title>&nothing;</title></article></dblp>", "&nothing"),
    (b"<article key='b'><title>B</title></article>", "cut off"),
    (b"<i>" * 100 + b"</i>" * 100 + b"</dblp>", "nested"),
    (b"<i " + b"".join(b"a%d='' " % i for i in range(9000)) + b"/></dblp>", "attributes"),
], ids=["tags", "encoding", "entity", "cut", "deep", "wide"])
def test_invalid_xml_is_an_error_with_its_line(pubdex, write, rest, reason, shrink):
    path = write("a.xml", f"<dblp>\n{GOOD * 8}".encode() + rest)
    message = pubdex.error("index", path, env={"PUBDEX_SHRINK": shrink})
    assert "a.xml:10: " in message and reason in message


def test_no_external_entity_or_dtd_is_loaded(pubdex, write):
    secret, dtd = write("secret", "swordfish"), write("dblp.dtd", '<!ENTITY x "swordfish">')
    for doctype in (f'[<!ENTITY x SYSTEM "{secret}">]', f'SYSTEM "{dtd}"',
                    f'[<!ENTITY % p SYSTEM "{dtd}"> %p;]'):
        text = f"<!DOCTYPE dblp {doctype}><dblp>{GOOD.replace('A.', '&x;')}</dblp>"
        assert "swordfish" not in pubdex.error("index", write("a.xml", text))


def test_moving_between_the_dumps_changes_nothing(pubdex, shared):
    def made(syntax):
        return subprocess.run([shared / "tools/make-dump", "--records", "500", "--format", syntax],
                              check=True, capture_output=True).stdout

    pubdex.index("-", stdin=made("nt"))
    from_rdf = pubdex.export()
    summary = pubdex.index("--prune", "-", stdin=made("xml"))
    assert (summary["added"], summary["removed"]) == (0, 0)
    for key, record in from_rdf.items():
        if not key.startswith(("conf/", "journals/")):
            del record["stream"]
    assert pubdex.export() == from_rdf
