"""The order of hits: importance, citations, versions, recent work, abstracts and questions."""
import json
import math
import random

import pytest

from helpers import FAMILY_NAMES, GIVEN_NAMES, VENUES, WORDS, json_lines

# With this, an index of a hundred records ranks as a large one does.
LARGE = {"PUBDEX_SHRINK": "1000"}


def record(key, title, authors=("Ada Lovelace",), year=2010, venue="TEST", **more):
    return {"key": key, "type": "inproceedings", "title": title, "year": year, "venue": venue,
            "authors": [{"name": name} for name in authors], **more}


def add(pubdex, records, *arguments, env=None):
    lines = "".join(json.dumps(each) + "\n" for each in records)
    return pubdex.index(*arguments, "-", stdin=lines, env=env)


def ask(pubdex, queries, *arguments, env=None):
    done = pubdex.run("search", "--batch", *arguments, stdin="\n".join(queries) + "\n", env=env)
    return json_lines(done.stdout)


def keys(reply):
    return [hit["key"] for hit in reply["hits"]]


def top(pubdex, query, *arguments, env=None):
    return keys(ask(pubdex, [query], *arguments, env=env)[0])


def varied(number, rng):
    """Some have a head, an abstract or a count, and many share a title."""
    words = [word + rng.choice(("", "", "s", "ing")) for word in rng.sample(WORDS[:9], 5)]
    title = " ".join(words[:rng.randint(1, 5)])
    more = {"pages": f"1-{rng.randint(1, 30)}", "month": str(rng.randint(1, 12))}
    if number % 4 == 0:
        more["abstract"] = " ".join(rng.choices(WORDS + FAMILY_NAMES, k=rng.randint(3, 40)))
    if number % 3 == 0:
        more["citations"] = int(rng.paretovariate(0.7))
    return record(
        f"r{number}", rng.choice((title, f"{words[4]}: {title}", f"{title} of {words[4]}")),
        [f"{rng.choice(GIVEN_NAMES)} {name}" for name in rng.sample(FAMILY_NAMES, number % 7 // 2)],
        rng.randint(1980, 2024), rng.choice(VENUES), **more)


VARIED = [varied(number, random.Random(number)) for number in range(3000)]
QUERIES = [*WORDS[:5], "graphs", "graph network", "indexing of query", "liu", "wei wang", "grace",
           "knuth cache", "graph|cache", '"query index"', "osdi parallel", "learning 2001", "gra*",
           "title:network", "author:lamport", "venue:POPL", "author:Sen_Liu:", "robust"]


@pytest.fixture(scope="module")
def large(new_pubdex):
    pubdex = new_pubdex()
    add(pubdex, VARIED, env=LARGE)
    return pubdex


@pytest.mark.parametrize("sort", ["relevance", "citations", "newest"])
def test_pages_are_slices_of_the_whole_list(large, sort):
    """The whole list is made without skipping any record, so this tests the bounds too."""
    def listed(offset, limit):
        return ask(large, QUERIES, "--sort", sort, "--offset", offset, "--limit", limit, env=LARGE)

    whole = listed(0, len(VARIED))
    for reply in whole:
        assert len(set(keys(reply))) == reply["total"] > 10
        scores = [hit.get("score", 0) for hit in reply["hits"]]
        assert scores == sorted(scores, reverse=True)
    for offset, limit in (0, 1), (0, 10), (4, 3), (10, 10), (100, 50):
        for query, page, all_hits in zip(QUERIES, listed(offset, limit), whole):
            assert keys(page) == keys(all_hits)[offset:offset + limit], (query, offset, limit)


def test_a_rare_form_or_an_acronym_lowers_no_bound_too_far(pubdex):
    rng = random.Random(5)
    common = ["learning", "optimized", "network", "tool", "cache", "software defined", "2001"]
    rare = ["learned", "optimised", "optimizations", "networked", "SDN", "software defined network",
            "software defined network (SDN)", "tooling", "tool kit", "toolkit"]
    records = [dict(varied(number, rng), title=rng.choice((" ", ": ")).join(
        rng.sample(common, 2) + rng.sample(rare, number % 5 == 0) + [f"w{number}x"]
        if number % 2 else rng.sample(rare, number % 6 == 0) + rng.sample(common, 3)))
        for number in range(1500)]
    add(pubdex, records, env=LARGE)
    queries = [*rare, "learned cache", "networked tool", "SDN cache", "learned|tooling", "learned*"]
    for more in [], ["--prefix"]:
        whole = ask(pubdex, queries, "--limit", len(records), *more, env=LARGE)
        assert all(reply["total"] > 10 for reply in whole)
        assert [keys(reply) for reply in ask(pubdex, queries, *more, env=LARGE)] == [
            keys(reply)[:10] for reply in whole]


def test_an_updated_index_ranks_like_a_fresh_one(large, pubdex):
    edited = [dict(each, title="Graph of old", year=1970) for each in VARIED[:100]]
    add(pubdex, [*reversed(VARIED[100:2900]), *edited], env=LARGE)
    add(pubdex, VARIED[:100] + VARIED[2900:], env=LARGE)
    assert json.loads(pubdex.run("info", "--json").stdout)["records"] == len(VARIED)
    queries = [*QUERIES, "what is known about a robust kernel for sparse quantum privacy proofs?"]
    for updated, fresh in zip(*(ask(each, queries, "--limit", 60, env=LARGE)
                                for each in (pubdex, large))):
        assert updated["hits"] == fresh["hits"] != []


def followers(count, topic="widget", years=range(2005, 2015)):
    return [record(f"f{n}", f"Faster {topic} tuning for w{n}x", [f"Some One{n}"],
                   years[n % len(years)]) for n in range(count)]


def test_the_paper_that_began_a_topic_is_first(pubdex):
    add(pubdex, [*followers(300), record("first", "Faster widget tuning for x", ["No Body"], 1999)],
        env=LARGE)
    assert top(pubdex, "widget", env=LARGE)[0] == "first"


def test_a_small_index_lists_the_newer_of_equals_first(pubdex):
    add(pubdex, followers(10))
    assert top(pubdex, "widget") == [f"f{n}" for n in reversed(range(10))]


@pytest.mark.parametrize("separator", [": ", " - ", " — ", " -- "])
def test_the_paper_with_the_name_beats_shorter_titles_and_namesakes(pubdex, separator):
    people = [record(f"p{n}", f"On w{n}x", [f"Wanda Other{n}"]) for n in range(60)]
    add(pubdex, [*people, record("short", "Using Wanda"), record("joined", "Wanda-like tuning"),
                 record("named", f"Wanda{separator}a method for tuning of all kinds")])
    assert top(pubdex, "wanda")[0] == "named"


def test_a_persons_notable_papers_come_first(pubdex):
    strong = [record(f"s{n}", f"Caching w{n}x", [f"Old Hand{n % 5}"], 1980 + n % 30, "STRONG")
              for n in range(150)]
    weak = [record(f"w{n}", f"A new approach to a system for the use of w{n}y", [f"New Comer{n}"],
                   2010, "WEAK") for n in range(150)]
    add(pubdex, [*strong, *weak,
                 record("poster", "On kelp", ["Maud Varec"], 2010, "STRONG", pages="5-6"),
                 record("workshop", "On moss", ["Maud Varec"], 2010, "WEAK", pages="5-6"),
                 record("paper", "On fern", ["Maud Varec"], 2010, "STRONG", pages="4:1-4:26"),
                 record("about", "Maud Varec at sixty", year=2010, venue="STRONG")], env=LARGE)
    for query in "Maud Varec", "author:Maud_Varec:":
        assert top(pubdex, query, env=LARGE)[:3] == ["paper", "poster", "workshop"]


def test_recent_work_has_two_places(pubdex):
    recent = [dict(each, key=f"new{n}", title=f"Newer widget tuning for v{n}x", year=2024)
              for n, each in enumerate(followers(5))]
    add(pubdex, [*followers(100, years=range(1980, 2010)), *recent], env=LARGE)
    places = [n for n, key in enumerate(top(pubdex, "widget", env=LARGE)) if key.startswith("new")]
    assert places == [5, 9]


def test_versions_do_not_fill_the_top_ten(pubdex):
    title = "Widget tuning: theory and its practice"
    versions = [record("journal", title, ["Maud Varec"], pages="1-30"),
                record("paper", f"{title} (Extended Abstract)", ["M. Varec"], pages="1-10"),
                record("preprint", title, ["Maud Varec"], type="informal")]
    add(pubdex, [*followers(15), *versions])
    found = top(pubdex, "widget tuning", "--limit", 100)
    assert found[0] == "journal" and set(found[-2:]) == {"paper", "preprint"} and len(found) == 18
    assert top(pubdex, "widget tuning type:informal")[0] == "preprint"
    assert top(pubdex, title)[:2] == ["journal", "preprint"]


def test_the_form_as_typed_is_first_however_obscure(pubdex):
    add(pubdex, [*followers(400, "optimization"),
                 record("typed", "A long and winding note on some optimisation of things", [], 2020,
                        pages="1-1")], env=LARGE)
    found = ask(pubdex, ["optimisation"], env=LARGE)[0]
    assert (keys(found)[0], found["total"]) == ("typed", 401)


def test_counts_rank_and_sort_and_unknown_is_not_zero(pubdex, write):
    add(pubdex, followers(4, years=[2010]))
    pubdex.index("--citations", write("counts.csv", "f0,0\nf1,5000\nf2,400\n"))
    assert top(pubdex, "widget") == ["f1", "f2", "f3", "f0"]
    assert top(pubdex, "widget", "--sort", "citations") == ["f1", "f2", "f0", "f3"]


def test_the_most_cited_is_among_the_first_three(pubdex):
    cited = [dict(each, citations=900) for each in followers(50)]
    most = record("most", "A long and winding note on some widget among other things", [], 2020,
                  pages="1-1", citations=901)
    add(pubdex, [*cited, most], env=LARGE)
    assert top(pubdex, "widget", env=LARGE)[2] == "most"


def test_dates_sort_by_month_and_unknown_ones_last(pubdex):
    add(pubdex, [record("may", "Kelp a", month="5"), record("june", "Kelp b", month="6"),
                 record("some", "Kelp c"), record("before", "Kelp d", year=2009, month="12"),
                 record("undated", "Kelp e", year=None)])
    assert top(pubdex, "kelp", "--sort", "newest") == ["june", "may", "some", "before", "undated"]
    assert top(pubdex, "kelp", "--sort", "oldest") == ["before", "may", "june", "some", "undated"]


def with_abstracts(**abstracts):
    return [record(key, f"Study {key}", abstract=text) for key, text in abstracts.items()]


def padding(count):
    return with_abstracts(**{f"x{n}": f"The tide of bay{n} and cape{n}." for n in range(count)})


def test_abstracts_count_by_frequency_rarity_and_length(pubdex):
    add(pubdex, [*padding(50), *with_abstracts(
        rare="Kelp, kelp and kelp or a tide", common="Kelp or a tide, tide and tide",
        long="Kelp or a " + "thing " * 200 + "tide")])
    assert top(pubdex, "tide kelp") == ["rare", "common", "long"]


def test_a_question_is_answered_by_proximity_and_feedback(pubdex):
    add(pubdex, [*padding(50), *with_abstracts(
        close="Otter grazing limits kelp forest growth where urchin barrens spread",
        apart="Kelp grazing limits otter growth where urchin barrens spread forest",
        alike="Otter counts near urchin barrens", unlike="Otter counts near harbour walls")])
    found = ask(pubdex, ["I would like papers on what otters do to a kelp forest in winter"])[0]
    assert (found["match"], keys(found)) == ("partial", ["close", "apart", "alike", "unlike"])


def test_a_reference_is_not_taken_for_a_question(pubdex):
    add(pubdex, [*padding(50), record("meant", "What is kelp for?", ["Maud Varec"], 2001),
                 *with_abstracts(wordy="Varec on kelp: kelp, kelp and the marine kelp letters")])
    assert top(pubdex, "M. Varec. What is kelp for? Marine Letters, 2001.")[0] == "meant"


def test_related_records_follow_a_few_matches(pubdex):
    titled = record("titled", "Notes about some moss and lichen", abstract="Fern")
    add(pubdex, [*padding(1000), titled, *with_abstracts(
        every="Kelp and an otter near a forest", most="Kelp forest, kelp forest", none="Moss")])
    found = ask(pubdex, ["kelp forest otter"], "--facets", "year")[0]
    assert (found["match"], keys(found), found["total"]) == ("partial", ["every", "most"], 2)
    assert found["facets"]["year"][0]["count"] == 2 and found["full_matches"] == 1
    shown = pubdex.run("search", "kelp forest otter").stdout
    assert "Only 1 record has every word" in shown and "No record" not in shown
    assert top(pubdex, "notes about moss lichen") == ["titled"]
    assert top(pubdex, "kelp forest otter", "--offset", 1) == ["most"]
    assert top(pubdex, "kelp forest otter", "--exact") == ["every"]
    assert top(pubdex, "kelp otter") == ["every"]


def test_cacm_is_answered_better_than_by_bm25(pubdex, shared):
    """BM25 in SQLite's FTS5 has an nDCG@10 of 0.479 here."""
    data = shared / "data" / "relevance"
    pubdex.index(data / "cacm.ttl.gz")
    rows = [line.split("\t") for line in (data / "cacm-queries.tsv").read_text().splitlines()]
    gains = [1 / math.log2(place + 2) for place in range(10)]
    scores = [sum(gain for gain, key in zip(gains, keys(reply)) if key in right.split())
              / sum(gains[:len(right.split())])
              for (_, _, right), reply in zip(rows, ask(pubdex, [row[1] for row in rows]))]
    assert sum(scores) / len(rows) > 0.479 * 1.05
