"""Different publications stay apart, the same one is updated, and twins make one hit."""
import json

import pytest

from helpers import FIXTURES, ROOT, Paper, names

FAULTS = FIXTURES / "faults"
PREFIXES = """@prefix d: <http://purl.org/dc/terms/> . @prefix b: <http://purl.org/ontology/bibo/> .
@prefix : <https://lab.example/> .
"""
LFS = "conf/sosp/RosenblumO91"


def add(pubdex, statements, *arguments):
    return pubdex.index(*arguments, "-", stdin=PREFIXES + statements)


def titles(pubdex, *query):
    return sorted(record["title"] for record in pubdex.export(*query).values())


def shown(pubdex, identifier):
    return [record["title"] for record in json.loads(
        pubdex.run("show", "--format", "json", identifier).stdout)]


def test_chapters_with_their_books_doi(pubdex):
    assert pubdex.index(FAULTS / "one-doi.ttl")["added"] == 2
    both, doi = ["Silt transport models", "Tides in estuaries"], "10.1007/978-3-000-00000-0"
    assert titles(pubdex) == titles(pubdex, doi) == both
    assert pubdex.export().keys() == {f"doi:{doi}", "https://lab.example/c1"}
    assert pubdex.index("--prune", FAULTS / "one-doi.ttl")["unchanged"] == 2


def test_a_key_stays_with_its_record_when_a_fuller_one_arrives(pubdex):
    first = '[] d:title "Tides"; d:creator "Zoe Okafor"; b:doi "10.5555/1" .'
    second = '[] d:title "Silt, at much greater length"; d:creator "Ada Brandt"; b:doi "10.5555/1".'
    add(pubdex, first)
    for statements in (second, second + first, first + second):
        assert add(pubdex, statements)["records"] == 2
        assert pubdex.export()["doi:10.5555/1"]["title"] == "Tides"


@pytest.mark.parametrize("runs", [1, 4])
def test_records_that_differ_only_in_issue_or_type(pubdex, runs):
    prefixes, *lines = (FAULTS / "hash-issues.ttl").read_text().splitlines(keepends=True)
    for start in range(0, 4, 4 // runs):
        pubdex.index("-", stdin=prefixes + "".join(lines[start:start + 4 // runs]))
    assert titles(pubdex) == ["Editorial", "Editorial", "Silt", "Silt"]
    assert pubdex.index(FAULTS / "hash-issues.ttl")["unchanged"] == 4


def test_one_publication_described_twice_is_one_and_named(pubdex):
    done = pubdex.run("index", "-", stdin=PREFIXES + """
        :a d:title "Kelp Ledgers"; d:creator "Orla Venn"; b:doi "10.5555/K" .
        :b d:title "Kelp ledgers."; d:creator "O. Venn"; b:doi "10.5555/k"; d:date "2020";
           d:abstract "Fuller." .""")
    assert "left out 1 record" in done.stderr and "doi:10.5555/k  Kelp Ledgers" in done.stderr
    assert [record["year"] for record in pubdex.export().values()] == [2020]


TIDES, DOI = 'd:title "Tides"; d:creator "Zoe"', '; b:doi "10.5555/1"'
EDITS = {
    "gains a DOI": (f":p {TIDES} .", f":p {TIDES}{DOI} ."),
    "another DOI": (f":p {TIDES}{DOI} .", f':p {TIDES}; b:doi "10.5555/2" .'),
    "loses its DOI": (f":p {TIDES}{DOI} .", ':p d:title "Silt"; d:creator "Zoe" .'),
    "nameless gains a DOI": (f"[] {TIDES} .", f"[] {TIDES}{DOI} ."),
    "title": (f"[] {TIDES}{DOI} .", f'[] d:title "Wholly new"{DOI} .'),
    "abstract": (f'[] {TIDES}; d:abstract "A" .', f'[] {TIDES}; d:abstract "B" .'),
}


@pytest.mark.parametrize("before, after", EDITS.values(), ids=EDITS)
def test_an_edited_record_is_updated(pubdex, write, before, after):
    pubdex.index(write("lab.ttl", PREFIXES + before))
    summary = pubdex.index(write("lab.ttl", PREFIXES + after))
    assert (summary["added"], summary["updated"], summary["records"]) == (0, 1, 1)
    fresh = pubdex.at("fresh")
    add(fresh, after)
    assert pubdex.export() == fresh.export()


@pytest.mark.parametrize("subject", [":p", "[]"])
def test_a_key_still_works_after_its_record_gains_a_doi(pubdex, write, subject):
    record = f'{PREFIXES}{subject} d:title "Tides"; d:creator "Zoe Okafor"'
    pubdex.index(write("lab.ttl", record + " ."))
    [key] = pubdex.export()
    pubdex.index(write("lab.ttl", record + '; b:doi "10.5555/1" .'))
    assert list(pubdex.export()) == ["doi:10.5555/1"] and shown(pubdex, key) == ["Tides"]


@pytest.mark.parametrize("sources", [("local", "local"), ("a", "b")])
def test_two_files_with_one_citation_key(pubdex, write, sources):
    for source, title in zip(sources, ("Tides in Estuaries", "Silt Transport")):
        pubdex.index("--source", source, write(
            f"{title}.bib", f"@article{{smith20, title={{{title}}}, author={{Jo Smith}}}}"))
    assert titles(pubdex) == ["Silt Transport", "Tides in Estuaries"]
    assert pubdex.export()["smith20"]["title"] == "Tides in Estuaries"


def test_a_wrong_doi_hides_nothing(pubdex):
    pubdex.index(ROOT / "samples")
    add(pubdex, ':p d:title "Kelp Ledgers"; d:creator "Orla Venn"; b:doi "10.1145/121132.121137" .')
    assert len(pubdex.keys("kelp ledgers")) == 1
    assert len(pubdex.keys("10.1145/121132.121137")) == 2


@pytest.mark.parametrize("lab_first", [True, False])
def test_a_work_of_two_sources_is_one_hit(pubdex, lab_first):
    runs = [("--source", "lab", FAULTS / "twin-lab.ttl"), (ROOT / "samples",)]
    for run in runs if lab_first else reversed(runs):
        pubdex.index(*run)
    for query in ("log-structured file system", "source:lab", "source:dblp rosenblum 1991",
                  "garbage collector", "https://lab.example/c1"):
        assert pubdex.keys("--exact", query) == [LFS], query
    [hit] = pubdex.search("garbage collector")["hits"]
    assert "<mark>garbage</mark>" in hit["snippet"] and hit["sources"] == ["dblp", "lab"]
    assert names(hit) == ["Mendel Rosenblum", "John K. Ousterhout"]
    before = pubdex.export()
    pubdex.add([Paper("conf/a/New", "New.")])
    pubdex.index("--rebuild")
    assert pubdex.export()[LFS] == before[LFS]
    add(pubdex, ':other d:title "Other"; d:creator "Zoe" .', "--source", "lab", "--prune")
    assert "abstract" not in pubdex.export()[LFS]
    assert pubdex.keys("--exact", "garbage collector") == []


@pytest.mark.parametrize("entry, hits", [
    ("@inproceedings{k, title={Kelp ledgers}, author={Venn, O.}, year=2020}", 1),
    ("@inproceedings{k, title={Kelp ledgers}, author={Venn, O.}, year=2021}", 2),
    ("@techreport{k, title={Kelp ledgers}, author={Venn, O.}, year=2020}", 2),
    ("@inproceedings{k, title={Kelp ledgers}, author={Ada Brandt}, year=2020}", 2),
    ("@inproceedings{k, title={Kelp ledgers}, author={Venn, O.}, year=2020, pages={7--9}}", 2),
    ("@misc{k, title={Kelp Ledgers: A Study}, doi={10.5555/K}}", 1),
    ("@misc{k, title={Kelp Ledgers II}, doi={10.5555/K}}", 2),
], ids=["same", "year", "type", "author", "pages", "subtitle", "sequel"])
def test_which_entries_are_twins_of_dblps(pubdex, entry, hits):
    pubdex.add([Paper("conf/a/V20", "Kelp Ledgers.", ("Orla Venn",), doi="10.5555/k", pages="1-6")])
    pubdex.index("-", stdin=entry)
    assert pubdex.search("kelp")["total"] == hits and len(shown(pubdex, "k")) == 1


def test_two_members_entries_for_one_paper_make_one_hit(pubdex):
    pubdex.index("-", stdin="".join(
        f"@article{{{key}, title={{Kelp Ledgers}}, doi={{10.5555/k}}}}\n" for key in ("a", "b")))
    assert pubdex.search("kelp")["total"] == 1
    for key in ("a", "b"):
        assert f"@article{{{key}," in pubdex.run("show", "--format", "bibtex", key).stdout


def test_many_records_with_one_doi(pubdex):
    count = 20000
    chapters = "".join(f'[] d:title "Chapter {n}"; b:doi "10.5555/1" .\n' for n in range(count))
    assert add(pubdex, chapters)["added"] == add(pubdex, chapters)["unchanged"] == count
    assert add(pubdex, chapters, "--source", "other")["records"] == count


@pytest.mark.parametrize("source", [(), ("--source", "lab")])
def test_mappings_are_remembered(pubdex, write, source):
    pubdex.index(*source, "--mapping", FAULTS / "lab.map", FAULTS / "lab.ttl")
    [record] = pubdex.export().values()
    assert (names(record), record["year"]) == (["Ada Brandt"], 2024)
    pubdex.index("--mapping", write("other.map", "year <https://e.example/year>"),
                 write("other.ttl", PREFIXES + ':o d:title "Other"; d:creator "Zoe" .'))
    pubdex.index("--rebuild")
    renamed = write("renamed.ttl", (FAULTS / "lab.ttl").read_bytes())
    for path in (FAULTS / "lab.ttl", renamed, renamed):
        done = pubdex.run("index", *source, path)
        assert "1 unchanged" in done.stdout and "lab.map" in done.stderr
    assert pubdex.index(*source, "--mapping", "/dev/null", renamed)["updated"] == 1
    assert pubdex.index(*source, renamed)["unchanged"] == 1


@pytest.mark.parametrize("stated", [{"source": "a|b"}, {"source": "a", "sources": ["a", 'b"']}])
def test_a_stated_source_must_be_a_name(pubdex, stated):
    line = json.dumps({"key": "k", "type": "article", "title": "Tides", **stated})
    assert "the source of k" in pubdex.error("index", "-", stdin=line)
    assert pubdex.index("--source", "lab", "-", stdin=line)["added"] == 1


def test_a_labs_citation_key_lasts_beside_dblps_record(pubdex):
    pubdex.index(ROOT / "samples/classics.ttl")
    record = pubdex.export()["conf/sosp/RosenblumO91"]
    pubdex.index("--source", "lab", "-", stdin="@inproceedings{lfs, title={%s}, author={%s}, "
                 "year=1991, doi={%s}}" % (record["title"], " and ".join(
                     author["name"] for author in record["authors"]), record["doi"]))
    assert pubdex.export()[record["key"]]["sources"] == ["dblp", "lab"]
    assert "{lfs," in pubdex.run("export", "--format=bibtex", "source:lab").stdout
    for asked, cited in (("lfs", "lfs"), (record["key"], "DBLP:" + record["key"])):
        assert "{%s," % cited in pubdex.run("show", "--format=bibtex", asked).stdout
