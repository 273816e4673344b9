"""Real files, which cannot be kept in the repository. The expected values come from their text."""
import random
import shutil
import subprocess
from collections import Counter

import pytest

from helpers import names

COLUMNS = ("key", "type", "year", "venue", "title", "people", "doi", "pages", "volume", "number")
# For each input: how many records of each type it has, and some values of one of them.
INPUTS = {
    "seed-records": ({"article": 3, "inproceedings": 2}, {
        "key": "conf/iwqos/ChenSLALX23", "year": 2023, "doi": "10.1109/IWQoS57198.2023.10188699"}),
    "dblp/dump-2023-head.ttl": ({"reference": 11}, {
        "key": "reference/vision/Singh14", "people": "Manish Singh 0001", "pages": "815-819"}),
    "dblp/record.rdf": ({"article": 1}, {
        "key": "journals/tosem/TufanoWBPWP19", "year": 2019, "doi": "10.1145/3340544"}),
    "dblp/records-2017.nt.gz": ({"inproceedings": 109, "article": 7}, {
        "key": "conf/icse/QiMLDW14", "venue": "ICSE", "doi": "10.1145/2568225.2568254",
        "people": "Yuhua Qi|Xiaoguang Mao|Yan Lei|Ziying Dai|Chengsong Wang"}),
    "dblp/records-2021.nt.gz": ({"inproceedings": 260, "article": 37}, {
        "key": "conf/icse/QiMLDW14", "year": 2014, "pages": "254-265"}),
    "vocabularies/bibo.ttl": (
        {"inproceedings": 38, "proceedings": 37, "article": 4, "phdthesis": 1}, {
            "key": "https://natanael.arndt.xyz/bib/arndt-n-2017--provenance", "year": 2017,
            "people": "Natanael Arndt|Patrick Naumann|Edgard Marx"}),
    "vocabularies/crossref.ttl": ({"article": 11, "other": 4}, {
        "key": "doi:10.2218/ijdc.v8i1.242", "year": 2013, "volume": "8", "pages": "66-83",
        "venue": "International Journal of Digital Curation"}),
    "vocabularies/opencitations": ({"article": 4, "inproceedings": 3, "incollection": 3}, {
        "key": "doi:10.3233/ds-170012", "title": "Automating Semantic Publishing", "year": 2017,
        "venue": "Data Science", "people": "Silvio Peroni|Michel Dumontier"}),
    "vocabularies/schema-org.ttl": ({"article": 200}, {
        "key": "https://zbmath.org/592621", "year": 1994, "pages": "3-18",
        "title": "Univex sets, functions and univex nonlinear programming"}),
    "vocabularies/semopenalex.trig": ({"article": 1}, {
        "key": "doi:10.4018/jswis.2009081901", "year": 2009,
        "people": "Christian Bizer|Tom Heath|Tim Berners-Lee"}),
    "vocabularies/swrc-iswc-2006.nt": ({"inproceedings": 52}, {
        "key": "doi:10.1007/11926078_33", "title": "Formal Model for Ontology Mapping Creation",
        "people": "Adrian Mocan|Emilia Cimpian|Mick Kerrigan"}),
    "vocabularies/vivo.nt": ({"book": 2, "article": 1, "incollection": 1}, {
        "key": "http://vivo.mydomain.edu/individual/n3954", "year": 2015,
        "people": "Andrew Bogart|Patricia Roberts|Emily K Stevens"}),
    "vocabularies/zotero.rdf": (
        {"article": 4, "book": 3, "data": 3, "other": 3, "report": 1, "inproceedings": 1}, {
            "key": "doi:10.1016/s0022-4359(01)00065-3", "venue": "Journal of Retailing",
            "people": "Srini S. Srinivasan|Rolph Anderson|Kishore Ponnavolu", "year": 2002}),
}
SYNTAXES = {".ttl": "turtle", ".nt": "ntriples", ".rdf": "rdfxml", ".trig": "trig"}


def value(record, column):
    if column == "people":
        return "|".join(names(record) + names(record, "editors"))
    return record.get(column, "")


def table(records, columns):
    return sorted("\t".join(str(value(record, column)) for column in columns)
                  for record in records.values())


def rows(path):
    return sorted(path.read_text("utf-8").rstrip("\n").split("\n"))


def output(*command, stdin=None):
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout


@pytest.mark.parametrize("name", INPUTS)
def test_real_input(pubdex, shared, name):
    types, sample = INPUTS[name]
    pubdex.index("--strict", shared / "data" / name)
    records = pubdex.export()
    assert Counter(record["type"] for record in records.values()) == types
    assert {column: value(records[sample["key"]], column) for column in sample} == sample


@pytest.mark.parametrize("name", ["person.ttl", "ontology.ttl"])
def test_real_input_without_publications(pubdex, shared, name):
    assert "no publication" in pubdex.error("index", shared / "data" / "dblp" / name)


def test_records_of_2025(pubdex, shared):
    pubdex.index("--strict", shared / "data/dblp/records-2025.nt.gz")
    assert table(pubdex.export(), ("key", "year", "venue", "title", "people")) == rows(
        shared / "data/dblp/records-2025.expected.tsv")


@pytest.mark.skipif(not (shutil.which("rapper") and shutil.which("serdi")),
                    reason="needs rapper and serdi")
@pytest.mark.parametrize("name", [name for name in INPUTS if name.endswith(tuple(SYNTAXES))])
def test_conversion_gives_the_same_records(pubdex, shared, name):
    path = shared / "data" / name
    count = pubdex.index(path)["records"]
    triples = (output("rapper", "-q", path) if path.suffix == ".rdf" else
               output("serdi", "-i", SYNTAXES[path.suffix], "-o", "ntriples", path))
    conversions = {
        "reversed": b"".join(reversed(triples.splitlines(keepends=True))),
        "turtle": output("serdi", "-i", "ntriples", "-o", "turtle", "-", stdin=triples),
        "xml": output("rapper", "-q", "-i", "ntriples", "-o", "rdfxml-abbrev", "-", "file:///",
                      stdin=triples)}
    for syntax, converted in conversions.items():
        summary = pubdex.index("--strict", "--dry-run", "-", stdin=converted)
        assert (summary["unchanged"], summary["records"]) == (count, count), syntax


@pytest.fixture(scope="module")
def make_dump(shared, tmp_path_factory):
    """Writes dumps of 2,000 records, from a corpus cut to that size because it loads faster."""
    directory = tmp_path_factory.mktemp("dumps")
    command = (shared / "tools" / "make-dump", "--records=2000")
    corpus = directory / "corpus.tsv"
    corpus.write_bytes(output(*command, "--format=tsv"))

    def make(*options):
        path = directory / "".join(options)
        path.write_bytes(output(*command, "--corpus", corpus, *options))
        return path
    return make


@pytest.mark.parametrize("syntax, shuffle", [("nt", False), ("ttl", False), ("nt", True)])
def test_generated_dump(pubdex, make_dump, syntax, shuffle):
    lines = make_dump(f"--format={syntax}").read_bytes().splitlines(keepends=True)
    if shuffle:
        random.Random(1).shuffle(lines)
    pubdex.index("--strict", "-", stdin=b"".join(lines))
    assert table(pubdex.export(), COLUMNS) == rows(make_dump("--format=tsv"))


def test_generated_l3s_dump(pubdex, make_dump):
    pubdex.index("--strict", make_dump("--vocabulary=l3s"))
    records, expected = pubdex.export(), rows(make_dump("--format=tsv"))
    assert len(records) == len(expected)
    for row in (dict(zip(COLUMNS, line.split("\t"))) for line in expected):
        record = records[row["key"]]
        # L3S has no order of authors, and only the venue's acronym.
        assert set(value(record, "people").split("|")) == set(row["people"].split("|"))
        assert record["venue"] == row["key"].split("/")[1].upper()
        for column in ("year", "title", "doi", "pages", "volume", "number"):
            assert str(value(record, column)) == row[column]


def test_monthly_updates(pubdex, make_dump):
    for month in (0, 1, 2, 12):
        pubdex.index("--prune", make_dump(f"--month={month}"))
    assert table(pubdex.export(), COLUMNS) == rows(make_dump("--month=12", "--format=tsv"))
