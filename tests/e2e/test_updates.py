"""Indexing into an index that exists."""
import random
from dataclasses import replace

import pytest

from helpers import (
    DBLP, FAMILY_NAMES, VENUES, WORDS, Paper, made_up_paper, made_up_papers, names, ntriples,
    turtle)

PAPERS = made_up_papers(100)
NEW = Paper("conf/new/New", "Brand new.")
COUNTS = ("added", "updated", "unchanged", "removed", "absent")
QUERIES = [
    *WORDS, *FAMILY_NAMES, *(f"venue:{venue}" for venue in VENUES), "graph network", "s*", "w1*",
    "ne* liu", '"neural network"', "graph|proof -query", 'author:"Sen Liu"', "year:2019..2021",
    "type:article", "source:dblp", "gradiant", "graph quantum privacy proof cache nowhere", "w7x",
    "10.5555/p.7", "conf/icml/P5", "pid:00/Ada_Liu", "renamed", "author:Ada_Liu:"]


def counts(summary):
    return {name: summary[name] for name in COUNTS if summary[name]}


def state(path):
    return path.stat().st_ino, path.stat().st_mtime_ns, path.read_bytes()


@pytest.fixture(scope="module")
def original(new_pubdex):
    pubdex = new_pubdex()
    assert counts(pubdex.add(PAPERS)) == {"added": 100}
    return pubdex


@pytest.fixture
def pubdex(pubdex, original):
    """Starts with PAPERS."""
    pubdex.path.write_bytes(original.path.read_bytes())
    return pubdex


def test_run_without_a_change_leaves_the_file_alone(pubdex):
    before = state(pubdex.path)
    lines = ntriples(PAPERS, label="other").splitlines(keepends=True)
    random.Random(1).shuffle(lines)
    for dump in ("".join(lines), turtle(PAPERS)):
        assert counts(pubdex.index("--prune", "-", stdin=dump)) == {"unchanged": 100}
    assert state(pubdex.path) == before


@pytest.mark.parametrize("change", [
    {"title": "Another."}, {"authors": ("Re Named",)}, {"year": 1999}, {"venue": "Elsewhere"},
    {"pages": None}, {"doi": "10.5555/other"}, {"type": "Withdrawn"}, {"editors": ("Ed Itor",)},
], ids=lambda change: next(iter(change)))
def test_each_field_counts_as_a_change(pubdex, change):
    changed = [replace(PAPERS[0], **change), *PAPERS[1:]]
    assert counts(pubdex.add(changed)) == {"updated": 1, "unchanged": 99}
    fresh = pubdex.at("fresh")
    fresh.add(changed)
    assert pubdex.export() == fresh.export()


def test_renamed_or_reordered_authors_are_a_change(pubdex):
    one, two = ("Old Name", "1/1"), ("Other Person", "1/2")
    pubdex.add([replace(NEW, authors=(one, two))])
    assert pubdex.add([replace(NEW, authors=(two, one))])["updated"] == 1
    assert pubdex.add([replace(NEW, authors=(two, ("Fresh Name", "1/1")))])["updated"] == 1
    assert pubdex.keys("--exact", "author:fresh") == [NEW.key]
    assert pubdex.keys("--exact", "author:old") == []


def test_only_prune_removes(pubdex):
    dump = [NEW, replace(PAPERS[2], year=1999), *PAPERS[3:]]
    summary = pubdex.add(dump)
    assert counts(summary) == {"added": 1, "updated": 1, "unchanged": 97, "absent": 2}
    assert summary["records"] == 101 and pubdex.keys("w0x") == [PAPERS[0].key]
    summary = pubdex.add(dump, "--prune")
    assert (summary["removed"], summary["records"]) == (2, 99)
    assert pubdex.export().keys() == {paper.key for paper in dump}
    assert pubdex.keys("--exact", "w0x") == []
    pubdex.run("show", PAPERS[0].key, status=1)
    assert pubdex.add(PAPERS[:1])["added"] == 1


def test_prune_keeps_to_its_sources(pubdex):
    pubdex.add([NEW], "--source", "lab")
    assert counts(pubdex.add(PAPERS, "--prune")) == {"unchanged": 100}
    other = Paper("conf/new/Other", "Other.")
    assert pubdex.add([other], "--source", "lab", "--prune", "--force")["removed"] == 1
    assert pubdex.export().keys() == {paper.key for paper in [other, *PAPERS]}


def test_pruning_more_than_a_tenth_needs_force(pubdex):
    before = state(pubdex.path)
    message = pubdex.error("index", "--prune", "-", stdin=ntriples([NEW, *PAPERS[11:]]))
    assert "11 of the 100" in message and "--force" in message
    assert state(pubdex.path) == before
    assert pubdex.add(PAPERS[10:], "--prune")["removed"] == 10
    assert pubdex.add(PAPERS[-1:], "--prune", "--force")["records"] == 1


def test_dry_run(pubdex):
    before = state(pubdex.path)
    dump = [NEW, replace(PAPERS[1], year=1999), *PAPERS[2:]]
    planned = pubdex.add(dump, "--prune", "--dry-run")
    assert pubdex.at("new/none").add(dump, "--dry-run")["added"] == 100
    assert state(pubdex.path) == before and list(pubdex.path.parent.iterdir()) == [pubdex.path]
    done = pubdex.add(dump, "--prune")
    assert {**planned, "seconds": 0} == {**done, "seconds": 0}


def test_rebuild(pubdex):
    pubdex.add([NEW, *PAPERS[5:]], "--prune")
    before, file = behaviour(pubdex), pubdex.path.stat().st_ino
    assert pubdex.index("--rebuild")["records"] == 96
    assert pubdex.path.stat().st_ino != file
    assert behaviour(pubdex) == before
    assert "none" in pubdex.at("none").error("index", "--rebuild")


TARGET = replace(PAPERS[0], authors=("Zed Young", "Amy Abel"), doi="10.5555/target")


@pytest.mark.parametrize("spoil", [lambda line: line[:-4], lambda line: "?" + line[1:]],
                         ids=["end", "start"])
def test_no_spoilt_line_harms_its_record(pubdex, spoil):
    pubdex.add([TARGET])
    before = pubdex.export()
    lines, rest = ntriples([TARGET], label="t").splitlines(), ntriples(PAPERS[1:])
    for at, line in enumerate(lines):
        dump = "\n".join([*lines[:at], spoil(line), *lines[at + 1:], rest])
        summary = pubdex.index("--prune", "-", stdin=dump)
        assert (summary["updated"], summary["removed"]) == (0, 0), line
    assert pubdex.export() == before


def test_skipped_line_holds_back_no_other_change(pubdex):
    bad = f'<{PAPERS[0].iri}> <{DBLP}title> "open .\n'
    dump = [replace(PAPERS[2], title="Mended."), *PAPERS[3:]]
    summary = pubdex.index("--prune", "-", stdin=bad + ntriples(dump))
    assert (summary["skipped_lines"], summary["updated"], summary["removed"]) == (1, 1, 1)
    assert pubdex.export().keys() == {paper.key for paper in [PAPERS[0], *dump]}


@pytest.mark.parametrize("runs", [["own copy"], ["copy own"], ["own", "copy"], ["copy", "own"]],
                         ids=" then ".join)
def test_dblps_own_vocabulary_wins(pubdex, write, runs):
    files = {"own": write("own.nt", ntriples([NEW])), "copy": write("copy.ttl", f"""
        <https://dblp.l3s.de/d2r/resource/publications/{NEW.key}>
          <http://purl.org/dc/elements/1.1/title> "An older and much longer title." ;
          <http://xmlns.com/foaf/0.1/maker> <https://dblp.l3s.de/d2r/resource/authors/A_B> .""")}
    for run in runs:
        summary = pubdex.index(*[files[name] for name in run.split()])
    record = pubdex.export()[NEW.key]
    assert (summary["records"], record["title"], names(record)) == (
        101, NEW.title, list(NEW.authors))


def behaviour(pubdex):
    """All that a reader can see."""
    replies = [reply for options in (["--facets=author,venue,year,type"], ["--sort=newest"])
               for reply in pubdex.batch(QUERIES, "--limit=20", *options)]
    return [pubdex.export(), *({**reply, "took_ms": 0} for reply in replies)]


def change_at_random(papers, gone, rng, numbers):
    for key in rng.sample(sorted(papers), rng.randint(0, 8)):
        gone.append(papers.pop(key))
    for key in rng.sample(sorted(papers), rng.randint(0, 12)):
        other = made_up_paper(next(numbers), rng)
        papers[key] = replace(papers[key], **rng.choice([
            {"title": other.title}, {"authors": other.authors}, {"year": other.year},
            {"venue": other.venue}, {"type": "Article"}, {"doi": other.doi},
            {"authors": ("Re Renamed", *papers[key].authors[1:])}]))
    arrivals = [made_up_paper(next(numbers), rng) for _ in range(rng.randint(1, 15))]
    if gone and rng.random() < 0.5:
        arrivals.append(gone.pop(0))
    papers.update({paper.key: paper for paper in arrivals})


@pytest.mark.parametrize("seed", range(3))
def test_random_updates_equal_a_fresh_build(new_pubdex, seed):
    # Each step touches about 3% of the records, so most append, and the sixth or so rewrites.
    rng, numbers = random.Random(seed), iter(range(500, 10000))
    papers, gone = {paper.key: paper for paper in made_up_papers(500, seed)}, []
    updated = new_pubdex()
    updated.add(papers.values())
    for step in range(9):
        before = dict(papers)
        change_at_random(papers, gone, rng, numbers)
        if rng.random() < 0.3:
            updated.add([paper for key, paper in papers.items() if before.get(key) != paper])
            before.update(papers)
        summary = updated.add(rng.sample(list(papers.values()), len(papers)), "--prune")
        assert [summary[name] for name in ("added", "updated", "removed", "records")] == [
            len(papers.keys() - before.keys()),
            sum(before.get(key, paper) != paper for key, paper in papers.items()),
            len(before.keys() - papers.keys()), len(papers)]
        if step % 2 == 0:
            fresh = new_pubdex()
            fresh.add(papers.values())
            for got, wanted in zip(behaviour(updated), behaviour(fresh), strict=True):
                assert got == wanted, f"step {step}"
    updated.run("check")


def test_a_word_of_titles_is_found_in_a_name_too(pubdex):
    papers = made_up_papers(300) + [Paper("x/built", "Memoirs.", ("Ada Graph",))]
    pubdex.add(papers)
    pubdex.add([Paper("x/added", "Memoirs.", ("Ada Kernel", "Ada Newcomer"))])
    for query, key in (("memoirs graph", "x/built"), ('"ada graph"', "x/built"),
                       ("author:kernel", "x/added"), ('"ada newcomer"', "x/added")):
        assert pubdex.keys("--exact", query) == [key], query
