"""Vocabularies other than dblp's, and the users' own mappings."""
import pytest

from helpers import FIXTURES, SEED_RECORDS, Paper, json_lines, names

SAMPLES = sorted(path for path in (FIXTURES / "vocabularies").iterdir() if path.suffix != ".jsonl")
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
PREFIXES = """\
@prefix bibo: <http://purl.org/ontology/bibo/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix fabio: <http://purl.org/spar/fabio/> .
@prefix oco: <https://w3id.org/oc/ontology/> .
@prefix pro: <http://purl.org/spar/pro/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix swrc: <http://swrc.ontoware.org/ontology#> .
@prefix vcard: <http://www.w3.org/2006/vcard/ns#> .
@prefix vivo: <http://vivoweb.org/ontology/core#> .
@prefix : <http://example.org/> .
"""


def expected(sample):
    records = json_lines(sample.with_suffix(".expected.jsonl").read_text("utf-8"))
    return {record["key"]: record for record in records}


def in_brief(records):
    """With people as bare names, as the expected records have them."""
    return {key: {field: names(record, field) if field in ("authors", "editors") else value
                  for field, value in record.items() if field not in ("iri", "source")}
            for key, record in records.items()}


def add(pubdex, statements, *arguments):
    return pubdex.index(*arguments, "-", stdin=PREFIXES + statements)


def only_record(pubdex, statements, *arguments):
    add(pubdex, statements, *arguments)
    [record] = pubdex.export().values()
    return record


@each_sample
def test_sample(pubdex, sample):
    assert pubdex.index("--strict", sample)["added"] == len(expected(sample))
    assert in_brief(pubdex.export()) == expected(sample)


@each_sample
def test_sample_as_saved_on_windows(pubdex, write, sample):
    saved = b"\xef\xbb\xbf\r\n" + sample.read_bytes().rstrip().replace(b"\n", b"\r\n\r\n")
    pubdex.index("--strict", write("saved.txt", saved))
    assert in_brief(pubdex.export()) == expected(sample)


def test_seed_records_are_complete_and_found(pubdex):
    pubdex.index(SEED_RECORDS)
    records = pubdex.export()
    assert len(records) == 5
    for key, record in records.items():
        assert {"title", "authors", "venue", "year", "pages", "doi", "url"} <= record.keys()
        assert record["url"] == f"https://doi.org/{record['doi']}"
        assert len(set(names(record))) == len(names(record))
        queries = [record["title"], f'author:"{names(record)[0]}"', f'venue:"{record["venue"]}"']
        for reply in pubdex.batch(queries, "--exact"):
            assert key in [hit["key"] for hit in reply["hits"]], reply["query"]
    assert names(records["journals/tcc/LiuDCZ24"]) == [
        "Liu Liu", "Zhijun Ding", "Dazhao Cheng", "Xiaobo Zhou 0002"]
    assert records["conf/iccd/WuYDZLX23"]["doi"] == "10.1109/ICCD58817.2023.00096"


@pytest.mark.parametrize("cells, order", [
    (':a rdf:first "Z"; rdf:rest :b . :b rdf:first "M"; rdf:rest :a .', "ZMA"),
    (':a rdf:first "Z"; rdf:rest :a .', "ZAM"),
    (':a rdf:first "Z"; rdf:rest :missing .', "ZAM"),
    (':a rdf:first "Z"; rdf:rest :b . :b rdf:rest :c . :c rdf:first "M"; rdf:rest () .', "ZMA"),
    (':a rdf:_10 "A"; rdf:_2 "M"; rdf:_1 "Z" .', "ZMA"),
    ("", "AMZ"),
], ids=["loop", "own tail", "broken", "hole", "sequence with gaps", "absent"])
def test_list_keeps_what_order_it_has_and_loses_nobody(pubdex, cells, order):
    paper = ':p dct:title "T"; bibo:authorList :a; dct:creator "A", "M", "Z" . '
    assert names(only_record(pubdex, paper + cells)) == list(order)


@pytest.mark.parametrize("links, order", [
    (":Z oco:hasNext :A . :A oco:hasNext :M .", "ZAM"),
    (":Z oco:hasNext :M . :M oco:hasNext :A . :A oco:hasNext :Z .", "AZM"),
    (":Z oco:hasNext :A . :A oco:hasNext :missing .", "MZA"),
], ids=["chain", "loop", "broken"])
def test_next_links(pubdex, links, order):
    roles = "".join(f':{name} pro:withRole pro:author; pro:isHeldBy "{name}" . ' for name in "AMZ")
    paper = ':p dct:title "T"; pro:isDocumentContextFor :A, :M, :Z . '
    assert names(only_record(pubdex, paper + roles + links)) == list(order)


def test_narrower_classes_have_their_type(pubdex):
    types = {"fabio:DemoPaper": "inproceedings", "fabio:WorkshopProceedings": "proceedings",
             "fabio:BachelorsThesis": "mastersthesis", "fabio:Chapter": "incollection",
             "fabio:Erratum": "other", "vivo:Database": "data", "bibo:MultiVolumeBook": "book",
             "<http://purl.obolibrary.org/obo/IAO_0000013>": "article",
             "swrc:UnrefereedArticle": "article", "schema:Manuscript": "informal"}
    others = ["fabio:Magazine", "vivo:Newsletter", "swrc:ResearchProject", "schema:ProfilePage"]
    add(pubdex, "".join(f'[] a {name}; rdfs:label "{number}"; dct:creator "A" .\n'
                        for number, name in enumerate(types))
        + "".join(f'[] a {name}; dct:title "{name}"; dct:creator "A" .\n' for name in others))
    assert {record["title"]: record["type"] for record in pubdex.export().values()} == {
        str(number): kind for number, kind in enumerate(types.values())}


@pytest.mark.parametrize("statements, field, value", [
    ('a bibo:Report; bibo:issuer [ rdfs:label "Harbour Lab" ]', "publisher", "Harbour Lab"),
    ('a schema:Book; schema:editor [ schema:name "Amy Abel" ]', "editors", ["Amy Abel"]),
    ('a fabio:Book; fabio:hasSubjectTerm [ rdfs:label "tides" ]', "keywords", ["tides"]),
    ('dct:creator [ vcard:hasName [ vcard:given-name "Amy"; vcard:family-name "Abel" ] ]',
     "authors", ["Amy Abel"]),
    ('a schema:Book; schema:editor [ a schema:Role; schema:editor [ schema:name "Amy Abel" ] ]',
     "editors", ["Amy Abel"]),
])
def test_rarer_properties(pubdex, statements, field, value):
    add(pubdex, f':p dct:title "T"; dct:date "2020"; {statements} .')
    assert in_brief(pubdex.export())["http://example.org/p"][field] == value


def test_containers_that_loop(pubdex):
    record = only_record(pubdex, ':p a bibo:Article; dct:title "T"; dct:isPartOf :a . '
                         ':a dct:isPartOf :b . :b dct:isPartOf :a; dct:title "Venue" .')
    assert record["venue"] == "Venue"


def values_read(pubdex, predicate, spellings, value_of):
    add(pubdex, "".join(f':p{number} a bibo:Article; dct:title "{text}"; {predicate} "{text}" .\n'
                        for number, text in enumerate(spellings)))
    return {record["title"]: value_of(record) for record in pubdex.export().values()}


def test_years(pubdex):
    years = dict.fromkeys(
        ["2004", "2004-05", "2004-05-06T07:08:09Z", "20040506", "6 May 2004", "May 6, 2004",
         "05/06/2004", "6.5.2004", "[2004]", "c2004", "Spring 2004", "2004-2005"], 2004)
    years.update({"n.d.": None, "0000": None})
    assert values_read(pubdex, "dct:date", years, lambda record: record.get("year")) == years


def test_names(pubdex):
    read = {"Abel, Amy": "Amy Abel", "van der Berg, J. P.": "J. P. van der Berg",
            "King, Jr., Martin": "Martin King Jr.", "King, Martin, Jr.": "Martin King Jr.",
            "Abel, Amy, 1950-": "Amy Abel", "Martin King, Jr.": "Martin King, Jr.",
            "A. Abel, Z. Young": "A. Abel, Z. Young",
            "University of California, Davis": "University of California, Davis"}
    assert values_read(pubdex, "dct:creator", read, lambda record: names(record)[0]) == read


def test_entity_in_a_name_is_no_separator(pubdex):
    assert names(only_record(pubdex, ':p dct:title "T"; dct:creator "Andr&eacute; Gide" .')) == [
        "André Gide"]


def test_names_listed_in_one_literal(pubdex):
    record = only_record(pubdex, ':p dct:title "T"; dct:creator "Young, Zed; Abel, Amy;" .')
    assert names(record) == ["Zed Young", "Amy Abel"]


def test_wrapped_values(pubdex):
    record = only_record(pubdex, """:p dct:title [ a rdf:Alt; rdf:_1 "First"; rdf:_2 "Another" ];
        dct:creator "A"; dct:issued [ a dct:W3CDTF; rdf:value "2001-02" ] .""")
    assert (record["title"], record["year"]) == ("First", 2001)


def test_short_titles_of_different_years_get_different_keys(pubdex):
    papers = [f'[] dct:title "{title}"; dct:creator "A"; dct:date "{year}" .\n'
              for title in range(10, 30) for year in range(2000, 2020)]
    assert add(pubdex, "".join(papers))["added"] == len(papers)


def test_title_does_not_depend_on_the_order_of_languages(pubdex):
    paper = ":p a bibo:Article; dct:title {}, {} ."
    add(pubdex, paper.format('"Uhren"@de', '"Horloges"@fr'))
    assert add(pubdex, paper.format('"Horloges"@fr', '"Uhren"@de'))["unchanged"] == 1


@pytest.mark.parametrize("subjects", [("_:a", "[]"), ("<#a>", "<b>"), ("<file:///a>", "_:b")])
def test_key_comes_from_content_when_the_subject_has_no_lasting_name(pubdex, write, subjects):
    for number, subject in enumerate(subjects):
        text = f'{PREFIXES}{subject} dct:title "T"; dct:creator "Amy Abel" .'
        summary = pubdex.index(write(f"{number}/{number}.ttl", text))
    assert (summary["unchanged"], summary["records"]) == (1, 1)
    assert "iri" not in pubdex.export().popitem()[1]


def test_zoteros_notes_and_paths_stay_out(pubdex):
    sample = FIXTURES / "vocabularies" / "zotero.rdf"
    pubdex.index(sample)
    exported = pubdex.run("export", "--format", "jsonl").stdout
    assert "Fern Spirals" in exported
    assert "private" not in exported and "file:" not in exported
    assert b"private" not in pubdex.path.read_bytes()


def test_doi_on_a_shared_journal_is_not_every_articles(pubdex):
    add(pubdex, """@prefix z: <http://www.zotero.org/namespaces/export#> .
        @prefix dc: <http://purl.org/dc/elements/1.1/> .
        :a z:itemType "journalArticle"; dc:title "A"; dct:isPartOf :j .
        :b z:itemType "journalArticle"; dc:title "B"; dct:isPartOf :j .
        :j a <http://purl.org/net/biblio#Journal>; dc:identifier "DOI 10.5555/a", "DOI 10.5555/b" .
        """)
    assert [record.get("doi") for record in pubdex.export().values()] == [None, None]


@pytest.mark.parametrize("declaration", [
    '[<!ENTITY outside SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % d SYSTEM "{dtd}"> %d;]'])
def test_external_entities_are_not_read(pubdex, write, declaration):
    files = {"text": write("outside.txt", "leaked").as_uri(),
             "dtd": write("outside.dtd", '<!ENTITY outside "leaked">').as_uri()}
    done = pubdex.run("index", "-", status=(0, 2), stdin=f"""<?xml version="1.0"?>
        <!DOCTYPE rdf:RDF {declaration.format(**files)}>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                 xmlns:dc="http://purl.org/dc/elements/1.1/">
          <rdf:Description><dc:title>T &outside;</dc:title><dc:creator>A</dc:creator>
          </rdf:Description>
        </rdf:RDF>""")
    assert "leaked" not in done.stderr + pubdex.run("export", status=(0, 2)).stdout


@pytest.mark.parametrize("first", ["dblp", "library"])
def test_one_doi_in_two_sources(pubdex, first):
    twin = ':p dct:title "Shared Paper"; bibo:doi "10.5555/SHARED" .'
    paper = Paper("conf/a/Shared", "Shared Paper.", doi="10.5555/shared")
    runs = [lambda: pubdex.add([paper]), lambda: add(pubdex, twin, "--source", "library")]
    for run in runs if first == "dblp" else reversed(runs):
        run()
    assert pubdex.keys("shared") == [paper.key]
    pubdex.add([Paper("conf/a/Other", "Other.")], "--prune", "--force")
    assert [hit["source"] for hit in pubdex.search("shared")["hits"]] == ["library"]


def test_one_doi_in_two_local_sources(pubdex):
    for source in "ab":
        add(pubdex, ':p dct:title "Shared"; bibo:doi "10.5555/s" .', "--source", source)
    assert [hit["source"] for hit in pubdex.search("shared")["hits"]] == ["a"]
    add(pubdex, ':q dct:title "Other"; bibo:doi "10.5555/o" .', "--source=a", "--prune", "--force")
    assert [hit["source"] for hit in pubdex.search("shared")["hits"]] == ["b"]


def test_abstracts_and_keywords_rank_below_titles(pubdex):
    filler = "Some words of no interest. " * 30
    add(pubdex, f"""
        :abstract a bibo:Article; dct:title "One"; dct:abstract "{filler}A walrus dives. {filler}" .
        :keyword a bibo:Article; dct:title "Two"; dct:subject "walrus" .
        :title a bibo:Article; dct:title "A long title that only at its end names the walrus" .""")
    hits = {hit["key"].rpartition("/")[2]: hit for hit in pubdex.search("walrus")["hits"]}
    assert list(hits)[0] == "title" and len(hits) == 3
    assert "A <mark>walrus</mark> dives." in hits["abstract"]["snippet"]
    assert len(hits["abstract"]["snippet"]) < len(filler)
    assert pubdex.search("--exact", "title:walrus")["total"] == 1


UNKNOWN = """:p a :Report; :heading "Lab Notes"; :when "1 May 2021";
  :by [ :place 2; :who [ :called "Amy Abel" ] ], [ :place 1; :who [ :called "Zed Young" ] ] ."""
MAPPING = """# A laboratory's reports.
prefix lab: <http://example.org/>
class informal lab:Report
title lab:heading
year lab:when
author lab:by person=lab:who rank=lab:place
name lab:called
"""


def test_unknown_vocabulary_lists_its_terms(pubdex):
    message = pubdex.error("index", "-", stdin=PREFIXES + UNKNOWN)
    for part in ("--mapping", "<http://example.org/Report>", "2 <http://example.org/called>"):
        assert part in message


@pytest.mark.parametrize("mapping", [MAPPING, "\ufeff" + MAPPING.replace("\n", "\r\n").rstrip()],
                         ids=["plain", "windows"])
def test_mapping_adds_a_vocabulary(pubdex, write, mapping):
    record = only_record(pubdex, UNKNOWN, "--mapping", write("lab.map", mapping))
    assert (record["type"], record["title"], record["year"], names(record)) == (
        "informal", "Lab Notes", 2021, ["Zed Young", "Amy Abel"])


def test_mapping_overrides_a_built_in_one(pubdex, write):
    record = only_record(
        pubdex, ':p a bibo:Article; dct:title "Long"; bibo:shortTitle "Short" .',
        "--mapping", write("a.map", "title bibo:shortTitle"),
        "--mapping", write("b.map", "class informal bibo:Article"))
    assert (record["type"], record["title"]) == ("informal", "Short")


@pytest.mark.parametrize("line, cause", [
    ("titel dc:title", 'unknown keyword "titel"'),
    ("title lab:heading", 'unknown prefix "lab"'),
    ("title heading", "expected prefix:name"),
    ("title <http://example.org/a", "expected <...>"),
    ("title", "nothing follows"),
    ("class paper dc:X", 'unknown type "paper"'),
    ("retype any book", "a path must follow"),
    ("dois dc:identifier", 'unknown keyword "dois"'),
    ("class article", "a class must follow"),
    ("prefix lab <http://example.org/>", "prefix NAME: <IRI>"),
    ("venue dc:a[dc:B", "lacks its ]"),
    ("author rank=dc:a", "must follow a path"),
    ("year dc:a rank=dc:b", "author or editor"),
    ("venue " + "/".join(["dc:a"] * 7), "more than 6 steps"),
])
def test_mistake_in_a_mapping(pubdex, write, line, cause):
    message = pubdex.error("index", "--mapping", write("my.map", f"# Mine\n\n{line}\n"), "-")
    assert "my.map:3: " in message and cause in message


def test_missing_mapping(pubdex, tmp_path):
    assert "no.map: cannot open" in pubdex.error("index", "--mapping", tmp_path / "no.map", "-")
