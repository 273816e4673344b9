"""Names, identifiers, venues and conditions, in the ways that people type them."""
import random

import pytest

from helpers import Paper, ntriples

ORCID = "0000-0002-1825-0097"
PEOPLE = {
    "initial": "Orla M. Venn", "middle": "Orla Maeve Venn", "plain": "Orla Venn",
    "other-middle": "Orla Kate Venn", "hyphen": "Orla-Jane Venn", "marlow": "Tessa K. Marlow",
    "quince": "Harlow T. Quince", "aalst": "Wil M. P. van der Aalst", "steele": "Guy L. Steele Jr.",
    "serre": "Jean-Pierre Serre",
}
VENUES = {
    "cacm": "Commun. ACM", "tse": "IEEE Trans. Software Eng.", "jacm": "J. ACM",
    "tosem": "ACM Trans. Softw. Eng. Methodol.", "bio": "Bioinform.", "sosp": "SOSP",
    "jmlr": "Journal of Machine Learning Research", "icml": "ICML", "socc": "SOCC", "lower": "SoCC",
    "signs": 'A|B "C": D\\', "cav": "CAV (1)",
}


def link(name, url):
    return (name, f"<{url}>")


PAPERS = [
    *(Paper(f"t/{key}", "Notes.", (name,)) for key, name in PEOPLE.items()),
    *(Paper(f"t/{key}", "Notes.", venue=venue) for key, venue in VENUES.items()),
    Paper("t/icml-volume", "Proceedings of the 3rd International Conference on Machine Learning",
          venue="ICML", type="Editorship"),
    Paper("t/kelp", "Kelp Ledgers.", doi="10.5555/978-1-00_17", year=2016, extra=(
        link("doi", "https://doi.org/10.5555/second"),
        link("documentPage", "https://press.example/kelp.html"),
        link("publishedInStream", "https://dblp.org/streams/conf/one"),
        link("publishedInStream", "https://dblp.org/streams/conf/two"))),
    Paper("t/shared1", "Reed Queues.", doi="10.5555/shared", year=2015),
    Paper("t/shared2", "Salt Indexes.", doi="10.5555/shared", year=2014),
    Paper("t/arxiv", "Tide Tables.", venue="CoRR", type="Informal", volume="abs/2199.01234",
          extra=(link("primaryDocumentPage", "https://arxiv.org/abs/2199.01234"),)),
    Paper("t/raft", "Raft Elections.", year=2019), Paper("t/craft", "Craft Beer.", year=2013),
    Paper("t/damas", "Principal Type-Schemes for Functional Programs.",
          ("Luis Damas", "Robin Milner"), "POPL", 1982),
    Paper("t/rival", "Principal Types for Functional Programs.", ("Robin Milner",), "POPL", 1982),
    *(Paper(f"t/consensus{number}", "Consensus Protocol Notes.") for number in range(60)),
    Paper("t/slip1", "Conensus Today."), Paper("t/slip2", "A Protcol."),
    Paper("t/choose", "Choose Passwords."),
    *(Paper(f"t/choo{number}", "Sketches.", ("Kim Choo",)) for number in range(3)),
    Paper("t/maud1", "Dunes.", (("Maud Varec", "10/1"),)),
    Paper("t/maud2", "Marshes.", (("Maud Kerbrat", "10/1"),)),
    Paper("t/namesake", "Lagoons.", (("Maud Varec", "10/2"),)),
]
PROFILE = f"""<dblp><www key="homepages/10/1"><author>Maud Varec</author>
<author>Maud Kerbrat</author><author>Saraswati Varec</author><title>Home Page</title>
<url>https://orcid.org/{ORCID}</url></www></dblp>"""

VENNS = "initial middle plain other-middle"
FINDS = {
    **dict.fromkeys(('author:"Orla Venn"', 'author:"Venn, Orla"'), VENNS),
    'author:"Orla Maeve Venn"': "initial middle plain",
    'author:"Orla M. Venn"': "initial middle plain", 'author:"Orla K Venn"': "plain other-middle",
    'author:"Orla-Jane Venn"': "hyphen", 'author:"O. Venn"': f"{VENNS} hyphen",
    'author:"Venn OM"': "initial middle plain", 'notes author:venn -author:"Orla Venn"': "hyphen",
    **dict.fromkeys(('author:"Marlow TK"', 'author:"Marlow T"', 'author:"TK Marlow"', "Marlow TK",
                     'author:"Marlow, T.K."', 'author:"marlow t. k."', 'author:"Marlow, TK"'),
                    "marlow"),
    'author:"Marlow TJ"': "", 'author:"Marlow K T"': "", 'author:"Wil van der Aalst"': "aalst",
    'author:"van der Aalst WMP"': "aalst", 'author:"Guy Steele Jr."': "steele",
    'author:"Guy Stone Jr."': "", 'author:"J.-P. Serre"': "serre", 'author:"Serre JP"': "serre",
    **dict.fromkeys((
        "10.5555/978-1-00\\_17", 'doi:"10.5555/978-1-00_17"', "DOI: 10.5555/978-1-00_17",
        "https://press.example/chapter/10.5555/978-1-00_17", "(doi:10.5555%2F978-1-00_17).",
        "doi:10.5555/SECOND", "http://www.press.example/kelp.html#top", "stream:conf/one:",
        "stream:conf/two:", "venue:two", "year:>2015 year:<=2016"), "kelp"),
    "10.5555/shared": "shared1 shared2", "10.5555/shared year:>=2015": "shared1",
    "10.5555/shared year:<2015": "shared2",
    **dict.fromkeys(("2199.01234", "arXiv:2199.01234v2", "https://arxiv.org/pdf/2199.01234.pdf",
                     "arXiv preprint arXiv:2199.01234 [cs.DB]", "arxiv: 2199.01234"), "arxiv"),
    'venue:"Communications of the ACM"': "cacm", 'venue:"Journal of the ACM"': "jacm",
    'venue:"IEEE Transactions on Software Engineering"': "tse",
    'venue:"Transactions on Software Engineering"': "tse", "venue:Bioinformatics": "bio",
    'venue:"J. Mach. Learn. Res."': "jmlr", 'venue:"J Mach Learn Res"': "jmlr",
    'venue:"ACM Symposium on Operating Systems Principles"': "sosp",
    'venue:"International Conference on Machine Learning"': "icml icml-volume",
    'venue:"International Conference on Marine Life"': "",
    'venue:="SOCC"': "socc", 'venue:="A|B \\"C\\": D\\\\"': "signs", 'venue:="CAV (1)"': "cav",
    'author:="Orla Venn"': "plain", 'author:="orla venn"': "", 'author:="Maud Varec"':
    "maud1 namesake", 'person:="https://dblp.org/pid/10/1"': "maud1 maud2",
    'person:="Maud Varec"': "",
    **dict.fromkeys(("Saraswati Varec", "saraswati", 'author:"Varec, Saraswati"', "kerbrat",
                     'author:"M. Kerbrat"', f"orcid:{ORCID}", f"https://orcid.org/{ORCID}",
                     "https://dblp.org/pid/10/1"), "maud1 maud2"),
    "Maud Varec": "maud1 maud2 namesake", "kerbrat dunes": "maud1",
    "orcid:0000-0001-5109-3700": "",
    "Principal type -schemes for functional programs": "damas rival",
    "Principal type functional programs -schemes": "rival",
}
HINTS = {
    "raft 2013": ("partial", "1 record has the words, but none is from 2013."),
    "raft year:2013": ("none", "1 record has the words, but none meets year:2013."),
    "raft venue:SOSP": ("none", "1 record has the words, but none meets venue:SOSP."),
    "raft venue:Nowhere": ("none", "No record meets venue:Nowhere."),
    "notes venue:SOSP author:venn":
        ("none", "82 records have the words, but none meets all the conditions."),
    "10.5555/kelp-ledgers": ("none", "No record has the identifier 10.5555/kelp-ledgers."),
    "https://example.org/kelp": ("none", "No record has the identifier https://example.org/kelp."),
    "raft NOT beer":
        ("partial", "NOT is an ordinary word here. To leave records out, write -beer."),
    "raft OR craft": ("partial", "OR is an ordinary word here. For either, write raft|craft."),
}


@pytest.fixture(scope="module")
def library(new_pubdex, tmp_path_factory):
    pubdex, folder = new_pubdex(), tmp_path_factory.mktemp("typing")
    (folder / "papers.nt").write_text(ntriples(PAPERS))
    (folder / "people.xml").write_text(PROFILE)
    pubdex.index(folder)
    return pubdex


@pytest.fixture(scope="module")
def replies(library):
    return dict(zip([*FINDS, *HINTS], library.batch([*FINDS, *HINTS]), strict=True))


@pytest.mark.parametrize("query", FINDS)
def test_finds(replies, query):
    reply = replies[query]
    assert reply["match"] == ("exact" if FINDS[query] else "none")
    assert sorted(hit["key"][2:] for hit in reply["hits"]) == sorted(FINDS[query].split())


@pytest.mark.parametrize("query", HINTS)
def test_the_reply_tells_what_is_wrong(replies, query):
    assert (replies[query]["match"], *replies[query]["hints"]) == HINTS[query]


def test_a_known_word_is_not_corrected_to_meet_a_filter(library):
    known, unknown = library.batch(["raft", "crafx"], "--filter", "year:2013")
    assert (known["match"], known["hints"]) == (
        "none", ["1 record has the words, but none meets the filter year:2013."])
    assert unknown["corrected"] == "craft"


def test_slips_that_a_record_has_too_are_corrected(library):
    assert library.search("conensus protcol")["corrected"] == "consensus protocol"


def test_a_slip_that_looks_like_a_plural_is_corrected(library):
    assert library.search("chooes passwords")["corrected"] == "choose passwords"


def test_a_dash_in_a_reference_excludes_nothing(library):
    reference = ("Damas, L., Milner, R.: Principal type -schemes for functional programs. "
                 "In: POPL (1982)")
    assert library.keys(reference)[0] == "t/damas"
    assert "t/damas" not in library.keys(f"{reference} -damas")


@pytest.mark.parametrize("identifier, key", [
    ("DOI: 10.5555/978-1-00\\_17", "t/kelp"), ("https://press.example/kelp.html", "t/kelp"),
    ("arXiv:2199.01234v2", "t/arxiv")])
def test_show_takes_the_same_identifiers(library, identifier, key):
    assert library.run("show", "--format", "keys", identifier).stdout == f"{key}\n"


def test_a_person_is_one_facet_value_under_the_usual_name(pubdex):
    def authors():
        values = pubdex.search("--facets", "author", "notes")["facets"]["author"]
        return [(value["value"], value["id"][-4:], value["count"]) for value in values]

    def papers(*people):
        return [Paper(f"t/{number}", "Notes.", names) for number, names in enumerate(people)]

    old, new, namesake = ("Sen Liu", "10/1"), ("Sen Liu 0001", "10/1"), ("Sen Liu", "10/2")
    pubdex.add(papers((old, old), (old, namesake), (new, old)))
    assert authors() == [("Sen Liu", "10/1", 3), ("Sen Liu", "10/2", 1)]
    pubdex.add(papers((new,), (new, namesake), (new,)))
    assert authors() == [("Sen Liu 0001", "10/1", 3), ("Sen Liu", "10/2", 1)]


def test_filters_are_parsed_apart_and_have_their_own_words(library):
    members = "|".join(f'author:"Given{number} Family{number}"' for number in range(200))
    assert library.keys("notes", "--filter", f'{members}|author:"Tessa Marlow"') == ["t/marlow"]
    assert library.keys("venn|marlow", "--filter", f"-{members}|author:venn") == ["t/marlow"]
    assert library.keys("notes", "--filter", "venue:SOSP|", "--filter", "year:1999") == []


@pytest.mark.parametrize("options", [(), ("--prefix",), ("--filter", "year:..2020 -beer")])
def test_no_mixture_of_these_breaks_a_search(library, options):
    rng = random.Random(1)
    parts = [*FINDS, *HINTS, "0002", "GE", "Vnen", "the", "-", "|", '"', 'author:"', "=", "中文",
             '"' + "notes " * 60 + '"', 'author:"Vnen OM"', "doi:", ",", "A.", "*", "$"]
    queries = [rng.choice((" ", " ", "")).join(rng.choices(parts, k=rng.choice((2, 3, 6, 70))))
               for _ in range(500)]
    for reply in library.batch(queries, "--facets", "author,venue", *options):
        assert "too long" in reply.get("error", "too long"), reply["query"]
        assert len(reply["hits"]) == min(reply["total"], 10), reply["query"]
