"""What an RDF source states is kept, and what is left out is named."""
import json

import pytest

from helpers import DBLP, FIXTURES, SEED_RECORDS, Paper, names, ntriples

FAULTS = FIXTURES / "faults"
PREFIXES = f"""@prefix dblp: <{DBLP}> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix bibo: <http://purl.org/ontology/bibo/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix : <http://example.org/> .
@prefix soa: <https://semopenalex.org/ontology/> .
"""
SICI = "10.1002/(SICI)1097-4571(199601)47:1"


def person(given, family, **more):
    name = " ".join([given, family, *more.values()])
    return {"name": name, "given": given, "family": family, **more}


def body(name):
    return {"name": name, "organization": True}


# For each file, some values of each of its records, by title. People may be bare names.
STATED = {
    "agent-name.ttl": {"Kelp Ledgers": {"authors": ["Orla Venn"]}},
    "arxiv-id.ttl": {"Kelp Ledgers.": {"arxiv": "2199.01234"}},
    "bibo.ttl": {"Waves": {"type": "inproceedings", "authors": [body("Harbour Collaboration")],
                           "venue": "Proceedings of the Harbour Conference"}},
    "dblp-2017-authors.ttl": {
        "Kelp Ledgers.": {"authors": ["Yara Zell", "Bruno Abel", "Cora Maas"]}},
    "dblp-details.ttl": {
        "Example Methods - 26th International Symposium, XY 2024, Milan, Italy, Proceedings, "
        "Part I": {"venue": "XY (1)", "series": "Lecture Notes in Computer Science"},
        "Tide Tables.": {"doi": "10.5555/FIRST", "dois": ["10.5555/FIRST", "10.5555/SECOND"],
                         "stream": "conf/xy", "streams": ["conf/xy", "conf/joint", "series/lncs"]},
        "Harbour Attention.": {"arxiv": "1706.99999", "dois": None, "streams": None}},
    "dblp-doi-hosts.ttl": {"Kelp Ledgers.": {"doi": "10.5555/1.1"},
                           "Salt Indexes.": {"doi": "10.5555/TIDE.2018.2"},
                           "Reed Queues.": {"doi": "10.5555/3.3"}},
    "doi-in-url.ttl": {"Kelp Ledgers": {"doi": "10.5555/1.1"},
                       "Salt Indexes": {"doi": "10.5555/2.2"}},
    "fabio.ttl": {"Reefs": {"authors": ["Amy Abel"], "venue": "Seas", "year": 2009, "volume": "60",
                            "number": "9"}},
    "names.ttl": {
        "Kelp Ledgers": {"authors": [
            body("Ministry of Tides"), person("Bram", "Van Aller"), person("Inés", "Ruiz Molina"),
            person("Ivo", "Dunmore", suffix="S.J.")]},
        "Salt Indexes": {"authors": [body("Harbour Science Council")]}},
    "new-serd.ttl": {"Tides": {"authors": ["Amy Abel"], "venue": "Seas"}},
    "semopenalex.ttl": {"Retracted": {"type": "withdrawn"}, "Entry": {"type": "reference"},
                        "Proceedings volume": {"type": "proceedings"},
                        "Preprint": {"type": "informal"}},
    "sici.nt": {"Tides.": {"doi": f"{SICI}<23::AID-ASI3>3.0.CO;2-#"},
                "Dunes.": {"doi": f"{SICI}<24::AID-ASI3>3.0.CO;2-2"}},
    "swdf-proceedings.ttl": {
        "Kelp Ledgers": {"venue": "Proceedings of TIDE 2007"}, "Salt Indexes": {"year": 2012},
        "Proceedings of TIDE 2007": {"authors": None, "editors": ["Ada Brandt"]},
        "Proceedings of TIDE 2012": {"authors": None, "editors": ["Ada Brandt"]}},
    "title-markup.ttl": {"NO₂ in Zostera beds": {}},
    "wikidata.ttl": {"Comet Tails": {"authors": ["Orla Venn"]}},
    "zotero-bare-book.ttl": {"Kelp Almanac": {"isbn": "978-0-00-000000-2"}, "Salt Indexes": {}},
    "zotero-types.rdf": {
        "Tides": {"type": "mastersthesis", "school": "Harbour University", "publisher": None,
                  "authors": [person("Maud", "Le Varec")]},
        "Dunes": {"type": "report", "publisher": "Harbour Lab", "series": "Harbour Reports",
                  "number": "TR-7",
                  "authors": [body("World Tide Organization"), person("Inés", "Ruiz Molina")]},
        "Sand": {"series": "Harbour Monographs", "venue": None,
                 "authors": [person("Đức", "Nguyễn"), person("Jan", "Dąbrowski")]}},
}


def by_title(pubdex):
    return {record["title"]: record for record in pubdex.export().values()}


def add(pubdex, statements, *arguments):
    """Returns the notes."""
    return pubdex.run("index", "--strict", *arguments, "-", stdin=PREFIXES + statements).stderr


@pytest.mark.parametrize("name", STATED)
def test_stated_values(pubdex, name):
    assert pubdex.run("index", "--strict", FAULTS / name).stderr == ""
    records = by_title(pubdex)
    assert records.keys() == STATED[name].keys()
    for title, values in STATED[name].items():
        for field, value in values.items():
            are_names = field in ("authors", "editors") and value and isinstance(value[0], str)
            found = names(records[title], field) if are_names else records[title].get(field)
            assert found == value


def test_markup_is_found_as_it_reads(pubdex):
    pubdex.index(FAULTS / "title-markup.ttl")
    add(pubdex, r""":a a bibo:Article; dct:title "Balls in \\({\\mathbb{R}}^n\\) &amp; a < b";
        dct:abstract "<jats:p>Round.</jats:p><jats:p>Very.</jats:p>" .
        :b a bibo:Article; dct:title "<em xmlns='a:'>Salt</em> flats"^^rdf:XMLLiteral .""")
    records = by_title(pubdex)
    assert records["Balls in ℝⁿ & a < b"]["abstract"] == "Round. Very."
    for query, total in (('title:"NO2 in Zostera beds"', 1), ('title:"salt flats"', 1),
                         ("title:sub$", 0), ("jats", 0), ("mathbb", 0), ("xmlns", 0)):
        assert pubdex.search("--exact", query)["total"] == total, query


def test_keys_give_the_order_of_the_seed_records(pubdex):
    pubdex.index(SEED_RECORDS / "l3s.ttl")
    for key, record in pubdex.export().items():
        families = [name.rstrip("0123456789 ").split()[-1] for name in names(record)]
        assert key.split("/")[2][:-2] == families[0] + "".join(name[0] for name in families[1:])


@pytest.mark.parametrize("key, paths, order", [
    ("LiU18", ["u/Uhl:Al", "l/Li_0002:Gen"], ["Gen Li 0002", "Al Uhl"]),
    ("LiuL18a", ["l/Li:Al", "l/Liu:Bo"], ["Bo Liu", "Al Li"]),
    ("MullerO18", ["o/O=Neil:Al_J=", "m/M=uuml=ller:Zo=euml="], ["Zoë Müller", "Al J. O'Neil"]),
    ("Carrer-NetoZB18", ["b/Berg:Bo=Yi_van_der", "z/Zell:Cy", "c/Carrer=Neto:Di"],
     ["Di Carrer-Neto", "Cy Zell", "Bo-Yi van der Berg"]),
    ("0002Z018", ["a/Abel_0001:Al", "l/Li_0002:Bo", "z/Zell:Cy"],
     ["Bo Li 0002", "Cy Zell", "Al Abel 0001"]),
    ("0002A18", ["a/Abel:Al", "l/Li:Bo"], ["Bo Li", "Al Abel"]),
    ("12345", ["z/Zell:Al", "a/Abel:Bo"], ["Al Zell", "Bo Abel"]),
])
def test_names_and_order_from_dblps_older_iris(pubdex, key, paths, order):
    people = ", ".join(f"<http://dblp.org/pers/{path}>" for path in paths)
    add(pubdex, f'<http://dblp.org/rec/conf/a/{key}> dblp:title "T."; dblp:authoredBy {people} .')
    assert names(by_title(pubdex)["T."]) == order


def test_a_stated_order_beats_the_key(pubdex):
    pubdex.add([Paper("conf/a/ZellA18", "T.", ("Bo Abel", "Al Zell"))])
    assert names(by_title(pubdex)["T."]) == ["Bo Abel", "Al Zell"]


def test_parts_of_names(pubdex):
    add(pubdex, """:p dct:title "T"; bibo:authorList ("King, Jr., Martin" "Amy Abel"
        [ foaf:name "Emily K Stevens"; foaf:givenName "Emily"; foaf:familyName "Stevens" ]
        [ a foaf:Organization; foaf:name "Tides, Currents" ]
        <https://orcid.org/0000-0002-1825-0097>) .
        <https://orcid.org/0000-0002-1825-0097> foaf:name "Jo Carberry" .""")
    assert by_title(pubdex)["T"]["authors"] == [
        person("Martin", "King", suffix="Jr."), {"name": "Amy Abel"}, person("Emily K", "Stevens"),
        body("Tides, Currents"),
        {"name": "Jo Carberry", "id": "https://orcid.org/0000-0002-1825-0097",
         "orcid": "0000-0002-1825-0097"}]


def test_a_journal_with_several_volumes_gives_none(pubdex):
    add(pubdex, ':p a bibo:Article; dct:title "T"; dct:isPartOf :j . '
                ':j a bibo:Journal; dct:title "Seas"; bibo:volume "1", "2"; bibo:issue "3" .')
    record = by_title(pubdex)["T"]
    assert (record.get("volume"), record["number"]) == (None, "3")


def test_citation_counts(pubdex, write):
    add(pubdex, """:a a soa:Work; dct:title "Many"; soa:citedByCount 99, 3653 .
        :b a soa:Work; dct:title "None"; soa:citedByCount 0 .
        :c a soa:Work; dct:title "Unknown"; soa:citedByCount "n/a" .
        :d a soa:Work; dct:title "Mapped"; :cited "7" .""",
        "--mapping", write("my.map", "citations <http://example.org/cited>"))
    assert {title: record.get("citations") for title, record in by_title(pubdex).items()} == {
        "Many": 3653, "None": 0, "Unknown": None, "Mapped": 7}


def test_what_is_left_out_is_named(pubdex):
    notes = add(pubdex, """:p a bibo:Chapter; dct:title "Chapter"; dct:isPartOf :book .
        :p dct:subject :k . :book a bibo:Book; dct:title "Its book" . :k dct:title "A keyword" .
        :alone a bibo:Book; dct:title "A book" .
        :untitled a bibo:Article; dct:creator "Amy Abel" . :odd dct:title "Classless" .""")
    assert by_title(pubdex).keys() == {"Chapter", "A book"}
    assert notes.count("left out") == 2
    assert "http://example.org/untitled has no title" in notes and '"Classless" has a' in notes


@pytest.mark.parametrize("shrink", ["1", "4000"])
def test_a_person_record_is_a_profile(pubdex, shrink):
    paper = Paper("conf/a/V", "Tides.", (("Orla Venn", "1/2"), ("Amy Abel", "3/4")))
    orla, amy = "<https://dblp.org/pid/1/2>", "<https://dblp.org/pid/3/4>"
    statements = [
        ("_:sig2", "signatureOrcid", "<https://orcid.org/0000-0001-5109-3700>"),
        (amy, "primaryCreatorName", '"Amy Abel"'), (amy, "creatorName", '"Amy Abel"'),
        (orla, "primaryCreatorName", '"Orla Venn"'), (orla, "creatorName", '"Orla Venn"'),
        (orla, "creatorName", '"Orla Quince"'), (orla, "affiliation", '"Dune College"'),
        (orla, "affiliation", '"Harbour Lab"'), (orla, "primaryAffiliation", '"Harbour Lab"'),
        (orla, "orcid", "<https://orcid.org/0000-0002-1825-0097>"),
        (orla, "primaryHomepage", "<https://venn.example/>")]
    dump = ntriples([paper]) + "".join(f"{s} <{DBLP}{p}> {o} .\n" for s, p, o in statements)
    assert pubdex.index("-", stdin=dump, env={"PUBDEX_SHRINK": shrink})["records"] == 1
    assert by_title(pubdex)["Tides."]["authors"][1]["orcid"] == "0000-0001-5109-3700"
    for query in ('author:"Orla Quince"', "orcid:0000-0002-1825-0097", "orcid:0000-0001-5109-3700"):
        assert pubdex.keys("--exact", query) == [paper.key], query
    profile = json.dumps(json.loads(pubdex.run("person", "--format", "json", "1/2").stdout))
    for part in ('["Orla Quince"]', '["Harbour Lab", "Dune College"]', "https://venn.example/"):
        assert part in profile
