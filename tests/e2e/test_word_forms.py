"""Stems, British spellings, acronyms and long questions."""
import pytest

from helpers import Paper

TITLES = {
    "verification": "Formal Verification of a Realistic Compiler.",
    "verified": "A Verified Compiler for Tides.", "british": "Query Optimisation of Behaviours.",
    "american": "Query Optimization and Behavior.", "optimal": "Optimal Query Plans.",
    "walking": "Walking Robots.", "walked": "Paths Walked Twice.", "walk": "A Random Walk.",
    "defined": "Graph Neural Networks (GNNs) for Tides.", "spelled": "A Graph Neural Network Zoo.",
    "short": "Scaling GNN Training.", "apart": "Neural Graph Network Tools.",
    "llm": "LLM Agents: Large Language Models at Work.",
    "jailbreak": "Jailbreaking Large Language Models.",
    "ransac": "Random Sample Consensus (RANSAC) Revisited.", "sample": "Random Sample Consensus.",
    "art": "Adaptive Random Testing (ART).", "testing": "Mirror Adaptive Random Testing.",
    "painting": "Art of Painting.", "sculpture": "Art of Sculpture.", "music": "Art of Music.",
}
PAPERS = [*(Paper(f"t/{key}", title) for key, title in TITLES.items()),
          Paper("t/name", "Notes.", ("Ann Walk",)),
          Paper("t/fielding", "Notes.", ("Roy Fielding",)),
          Paper("t/field", "Field Studies.")]
FINDS = {
    "verified compiler": "verified verification", "title:verifying": "verified verification",
    "query optimisation": "british american optimal", "behaviour": "british american",
    "query optimization": "british american optimal", "walking": "walking walked walk",
    "fielding": "fielding", "author:walking": "", "verified$": "verified", '"verified"': "verified",
    '"verified compiler"': "verified", "compiler -verified": "verification",
    **dict.fromkeys(("GNN", "gnn", "GNNs", "gnns"), "defined spelled short"),
    "GNN$": "short", "zoo -GNN": "spelled", "LLM jailbreak": "jailbreak",
    "ransac": "ransac sample", "ART": "art testing painting sculpture music",
    "art": "art painting sculpture music",
}


@pytest.fixture(scope="module")
def replies(library):
    return dict(zip(FINDS, library.batch(FINDS), strict=True))


def exact_keys(reply):
    return sorted(hit["key"][2:] for hit in reply["hits"] if reply["match"] == "exact")


@pytest.mark.parametrize("query", FINDS)
def test_finds(replies, query):
    assert exact_keys(replies[query]) == sorted(FINDS[query].split())


def test_the_typed_form_ranks_first(library):
    queries = ["compiler verified", "compiler verification", "walked"]
    assert [reply["hits"][0]["key"] for reply in library.batch(queries)] == [
        "t/verified", "t/verification", "t/walked"]


def test_the_reply_names_the_expansions(replies):
    assert replies["LLM jailbreak"]["expanded"] == ["large language models"]
    assert replies["LLM jailbreak"]["hits"][0]["snippet"].count("<mark>") == 4
    assert "expanded" not in replies["art"]


def test_exact_searches_and_filters_take_words_as_they_are(library):
    assert list(map(exact_keys, library.batch(["verified", "GNN"], "--exact"))) == [
        ["verified"], ["defined", "short"]]
    assert library.keys("compiler", "--filter", "verified") == ["t/verified"]
    assert library.keys("zoo", "--filter", "GNN") == []


def test_updates_learn_and_forget(pubdex, replies):
    without = [paper for paper in PAPERS if paper.key not in ("t/defined", "t/verification")]
    pubdex.add(without)
    before = list(map(exact_keys, pubdex.batch(FINDS)))
    assert exact_keys(pubdex.search("GNN")) == ["short"]
    pubdex.add(PAPERS)
    assert list(map(exact_keys, pubdex.batch(FINDS))) == list(map(exact_keys, replies.values()))
    pubdex.add(without, "--prune", "--force")
    assert list(map(exact_keys, pubdex.batch(FINDS))) == before


def test_a_long_question_is_cut_down(library):
    question = 80 * "what is the formal verification of a realistic compiler and how do I do it? "
    reply = library.search(question + "year:2020")
    assert reply["hits"][0]["key"] == "t/verification"
    assert reply["hints"] == ["The query is long, so 4 of its 1200 words were searched."]
    assert library.search(question + "year:1999")["total"] == 0
    distinct = " ".join(f"word{number}" for number in range(300))
    assert library.keys(f"realistic compiler verification {distinct}")[0] == "t/verification"
    assert "too long" in library.error("search", "--exact", question)
