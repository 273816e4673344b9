"""What each kind of query finds, and in which order."""
import unicodedata

import pytest

from helpers import Paper, made_up_papers

TITLES = {
    "umlaut": "Traffic in Düsseldorf.", "digraph": "Housing in Duesseldorf.",
    "plain": "Bridges of Dusseldorf.", "etudes": "Études for Compilers.",
    "ligature": "Efficient Workflow Engines.", "quotes": "Don't Panic: A User's Guide - Part One.",
    "cpp": "Templates in C++.", "csharp": "Generics in C#.", "c": "Pointers in C.",
    "dotnet": "Garbage on .NET.", "net": "Casting a Net.", "bplus": "Locking a B+-Tree.",
    "btree": "Splitting a B-Tree.", "astar": "Speeding Up A* Planners.",
    "kmeanspp": "Seeding k-means++.", "kmeans": "Seeding k-means.",
    "hyphen": "Fine-Tuned Parsers.", "spaced": "Fine Tuned Lexers.", "joined": "Finetuned Linkers.",
    "greek": "Θεωρία γράφων.", "cyrillic": "Теория графов.", "chinese": "基于图的检索方法.",
    "hamlet": "To Be or Not to Be.", "shuffled": "Not to Be Confused or to Be Lost.",
    "ml": "Machine Learning for Tides.", "lm": "Learning a Machine for Tides.",
    "survey": "A Survey of Machine Learning.", "signs": "Cats|Dogs -Mice title:Pets.",
    "whole": "Tides.", "singular": "Lattice Sieve Bounds.", "plural": "Lattice Sieves Bounds.",
    "near": "Lazy Theorem Provers with Many Useful Tactics.",
    "far": "Theorem Banks with Many Useful Lazy Tactics.",
    "cart": "Golf Cart Routing.", "card": "Smart Card Readers.", "middleware": "Middleware Ideas.",
}
PEOPLE = {
    "suess": ("Anna Süß",), "frolund": ("Svend Frølund",), "adiguzel": ("Can Adıgüzel",),
    "xue": ("Michael Xue",), "xu": ("Michal Xu",), "guo": ("Wenbo Guo 0002",),
    "two-people": ("Wenbo Zhang", "Li Guo"), "liu1": (("Sen Liu 0001", "78/459-1"),),
    "liu2": (("Sen Liu 0002", "78/459-2"),), "longer": ("Sen Liu Park",),
    "apart": ("Sen Wang", "Yang Liu"),
}


def stream(name):
    return (("publishedInStream", f"<https://dblp.org/streams/{name}>"),)


PAPERS = [
    *(Paper(f"t/{key}", title) for key, title in TITLES.items()),
    *(Paper(f"t/{key}", "Untitled Notes.", people) for key, people in PEOPLE.items()),
    Paper("t/cav1", "Checking One.", venue="CAV (1)", year=2018),
    Paper("t/cav2", "Checking Two.", venue="CAV (2)", year=2019),
    Paper("t/nips", "Checking Three.", venue="NIPS", year=2017, extra=stream("conf/nips")),
    Paper("t/neurips", "Checking Four.", venue="NeurIPS", year=2023, extra=stream("conf/nips")),
    Paper("t/tcc", "Checking Five.", venue="IEEE Trans. Cloud Comput.", year=2024, type="Article",
          doi="10.1109/TCC.2024.1", extra=stream("journals/tcc")),
    Paper("t/in-venue", "Broker Ideas.", venue="Middleware"),
    Paper("t/preprint", "Sorting Pancakes.", venue="CoRR", type="Informal"),
    Paper("t/published", "Sorting Pancakes."),
    Paper("t/volume", "Origami Robots Workshop.", type="Editorship"),
    Paper("t/paper", "Origami Robots Walking."),
    Paper("t/first", "Consensus Made Simple Again.", ("Leslie Lamport", "Nancy Lynch"), year=2001),
    Paper("t/second", "Consensus Made Simple Again.", ("Diego Ongaro", "Nancy Lynch"), year=2014),
    Paper("t/third", "Consensus Made Simple Again.", ("Diego Ongaro", "Nancy Lynch"), year=2016),
]

DUESSELDORF = "umlaut digraph plain"
FINDS = {
    **dict.fromkeys(("Düsseldorf", "Duesseldorf", "Dusseldorf", 'D{\\"u}sseldorf',
                     unicodedata.normalize("NFD", "Düsseldorf")), DUESSELDORF),
    "Xue": "xue", "Xu": "xu", "Michael": "xue", "Michal": "xu", "suss": "suess",
    "frolund": "frolund", "adiguzel": "adiguzel", "etudes": "etudes",
    "eﬃcient workﬂow": "ligature", "Don’t panic: user’s guide – part": "quotes",
    "dont panic": "quotes", "“machine learning”": "ml survey",
    "C++": "cpp", "C#": "csharp", ".NET": "dotnet", "B+-tree": "bplus", "k-means++": "kmeanspp",
    **dict.fromkeys(("fine-tuned", "fine tuned", "finetuned"), "hyphen spaced joined"),
    "ΘΕΩΡΙΑ": "greek", "теория": "cyrillic", "检索": "chinese", "索检": "",
    '"to be or not"': "hamlet", "venue:tcc": "tcc", "venue:CAV": "cav1 cav2",
    "venue:NeurIPS": "nips neurips", "venue:NIPS": "nips neurips", "year:0002": "",
    "checking lovelace cav 2019": "cav2", "sieve": "singular plural",
    "pancak*": "preprint published",
    "golf|smart": "cart card", "machine -survey": "ml lm", "venue:CAV|venue:tcc": "cav1 cav2 tcc",
    "pancakes -type:informal": "published", "title:middleware": "middleware",
    "venue:middleware": "in-venue", "author:lamport": "first", "title:lamport": "",
    'author:"Sen Liu"': "liu1 liu2 longer", 'author:"Sen Liu 0002"': "liu2", "pid:78/459-1": "liu1",
    "year:2023": "neurips", "year:2017..2018": "nips cav1", "year:2023..": "neurips tcc",
    "type:article": "tcc", "checking source:local": "", "golf source:dblp": "cart",
    "10.1109/tcc.2024.1": "tcc", "https://doi.org/10.1109/TCC.2024.1": "tcc", "t/cav1": "cav1",
    "https://dblp.org/rec/t/cav1": "cav1", "author:Sen_Liu_0002:": "liu2", "venue:NIPS:": "nips",
    "year:2023:": "neurips", "sieve$": "singular", "golf OR smart": "", "golf - cart": "cart",
    "golf: cart": "cart", "golf:cart": "cart", '"golf cart': "cart",
}
FIRST = {
    "A*": "astar", "To Be or Not to Be": "hamlet", "tides": "whole",
    "Cats|Dogs -Mice title:Pets": "signs", "machine learning tides": "ml",
    "learning machine tides": "lm", "lazy theorem": "near", "lattice sieve": "singular",
    "lattice sieves": "plural", "Düsseldorf": "umlaut", "Duesseldorf": "digraph",
    "Dusseldorf": "plain", "Wenbo Guo": "guo", "Guo, Wenbo": "guo", "W. Guo": "guo",
    "Sen Liu 0002": "liu2", "middleware": "middleware", "sorting pancakes": "published",
    "origami robots": "paper", "seeding k-means": "kmeans",
    "L. Lamport et al. Consensus made simple again. In Proc. of TEST, pp. 18-25, 2001.": "first",
    "Ongaro, D., Lynch, N. (2014). Consensus made simpel again. In: Proceedings, 1–9.": "second",
    "[7] D. Ongaro and N. Lynch, “Consensus made simple again,” 2016.": "third",
}


def short_keys(reply):
    return [hit["key"].removeprefix("t/") for hit in reply["hits"]]


@pytest.fixture(scope="module")
def found(library):
    return dict(zip(FINDS, map(short_keys, library.batch(FINDS, "--exact"))))


@pytest.fixture(scope="module")
def ranked(library):
    return dict(zip(FIRST, map(short_keys, library.batch(FIRST))))


@pytest.mark.parametrize("query", FINDS)
def test_finds_exactly(found, query):
    assert sorted(found[query]) == sorted(FINDS[query].split())


@pytest.mark.parametrize("query", FIRST)
def test_ranks_first(ranked, query):
    assert ranked[query][:1] == [FIRST[query]]


def test_whole_names_come_first(found):
    assert found['author:"Sen Liu"'][-1] == "longer"


def test_the_parts_of_a_venue_are_one_facet_value(library):
    reply = library.search("--facets", "venue", "venue:CAV")
    assert reply["facets"] == {"venue": [{"value": "CAV", "count": 2}]}


def test_spelling_is_corrected_in_context(library):
    replies = library.batch(["golf carx", "smart carx"])
    assert [(reply["match"], reply["corrected"]) for reply in replies] == [
        ("corrected", "golf cart"), ("corrected", "smart card")]


def test_the_reply_says_how_it_matches(library):
    queries = ["golf cart", "golf routnig", "golf cart routing zeppelin", "zeppelin"]
    assert [reply["match"] for reply in library.batch(queries)] == [
        "exact", "corrected", "partial", "none"]
    assert [reply["match"] for reply in library.batch(queries, "--exact")] == [
        "exact", "none", "none", "none"]


def test_filters_and_exclusions_are_never_relaxed(library):
    assert library.keys("golf cart routing year:1999") == []
    assert library.keys("golf cart -routing", "--filter", "golf") == []
    assert library.keys("golf cart", "--filter", "routnig") == []


def test_a_filter_does_not_rank(library):
    plain, filtered = library.search("tides"), library.search("tides", "--filter", "learning")
    assert filtered["hits"] == [hit for hit in plain["hits"] if hit["key"] != "t/whole"]


def test_prefix_applies_to_the_last_word(library):
    assert list(map(short_keys, library.batch(["golf rout", "gol routing"], "--prefix", "--exact"))
                ) == [["cart"], []]


def test_sorting_by_year(library):
    years = [2017, 2018, 2019, 2023, 2024]
    for order, expected in (("oldest", years), ("newest", years[::-1])):
        hits = library.search("--sort", order, "checking")["hits"]
        assert [hit["year"] for hit in hits] == expected


def test_a_prefix_has_no_expansion_limit(pubdex):
    pubdex.add([Paper(f"t/{number}", f"Item{number}x.", ()) for number in range(3000)])
    assert [reply["total"] for reply in pubdex.batch(["i*", "item*", "item1*"])] == [
        3000, 3000, 1111]


def test_ties_are_stable_across_builds(pubdex):
    papers, other = made_up_papers(200), pubdex.at("other")
    pubdex.add(papers)
    other.add(papers[::-1])
    for query in ("graph", "liu", "year:2020"):
        assert pubdex.keys("--limit", 200, query) == other.keys("--limit", 200, query) != []
