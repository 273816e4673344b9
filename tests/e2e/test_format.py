"""An index's bytes, as docs/format.md describes them, and those of other releases."""
import ctypes
import json
import lzma
import random
import struct
from dataclasses import replace

import pytest

from helpers import FIXTURES, Paper, flipped, json_lines, made_up_papers, ntriples, sections

ALIGNMENT = 64
PAPERS = [replace(paper, title=f"Ubiquitous {paper.title}") for paper in made_up_papers(300)]
NEW = Paper("conf/new/New", "Brand new.")
# Commit ddee60d wrote this index: samples/, then lab.ttl as source lab, with one record updated.
# visible.jsonl is what that commit exported from it.
FORMAT1 = FIXTURES / "format1"
TWIN = "conf/sosp/RosenblumO91"


@pytest.fixture(scope="module")
def data(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(PAPERS)
    return pubdex.path.read_bytes()


def section(data, tag):
    offset, size, _ = sections(data)[tag]
    return data[offset:offset + size]


def xxh3(data):
    function = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    function.restype = ctypes.c_uint64
    return function(data, ctypes.c_size_t(len(data)))


def rewritten(data, changes):
    """The index with these sections, each as (bytes, is stored), or as None to leave it out."""
    parts = {tag: (section(data, tag), stored) for tag, (_, _, stored) in sections(data).items()}
    body = entries = b""
    for tag, part in {**parts, **changes}.items():
        if part:
            padded = part[0] + bytes(-len(part[0]) % ALIGNMENT)
            entries += struct.pack(
                "<23s?QQQ", tag.encode(), part[1], len(body), len(part[0]), xxh3(padded))
            body += padded
    return body + entries + struct.pack("<QQQ", len(entries) // 48, xxh3(entries), 2) + b"pubdexIX"


def test_the_file_is_its_sections_and_their_table(data):
    assert rewritten(data, {}) == data
    assert struct.unpack_from("<II", section(data, "counts")) == (len(PAPERS), len(PAPERS))


def test_no_word_has_both_a_dense_set_and_a_gap_list(data):
    dense = {name for name, in struct.iter_unpack("<Q", section(data, "dense-names"))}
    lists = struct.iter_unpack("<3I", section(data, "gap-lists"))
    listed = {name for name, count, _ in lists if count}
    assert 0 in dense and listed  # The commonest word has the number 0.
    assert not dense & listed


def test_a_later_releases_derived_section_is_passed_over(pubdex, data):
    pubdex.path.write_bytes(rewritten(data, {"later": (b"anything", False)}))
    assert pubdex.search("ubiquitous")["total"] == len(PAPERS)
    assert pubdex.add([NEW])["records"] == len(PAPERS) + 1
    assert "later" not in sections(pubdex.path.read_bytes())


@pytest.mark.parametrize("what", ["section", "field", "type"])
def test_what_a_later_release_stores_is_searched_but_never_lost(pubdex, data, what):
    counts = section(data, "counts")
    later = rewritten(data, {
        "section": {"later": (b"anything", True)},
        "field": {"counts": (flipped(counts, 47, 0x40) + b"more", True)},
        "type": {"counts": (flipped(counts, 55, 0x40), True)}}[what])
    pubdex.path.write_bytes(later)
    assert pubdex.search("ubiquitous")["total"] == len(PAPERS)
    for arguments in (["--rebuild"], ["-"]):
        assert "upgrade pubdex" in pubdex.error("index", *arguments, stdin=ntriples([NEW]))
    assert pubdex.path.read_bytes() == later


@pytest.mark.parametrize("tag", ["prolific", "prolific-chains", "word-pairs", "name-words"])
def test_wrong_numbers_under_a_right_checksum_leave_plain_totals_right(pubdex, tag):
    pubdex.index("-", env={"PUBDEX_SHRINK": "100"}, stdin=ntriples(
        Paper(f"t/{n}", f"End of the w{n}x.", (f"Busy P{n % 15}x",) * (n % 4 == 0))
        for n in range(3000)))
    data, rng = pubdex.path.read_bytes(), random.Random(1)
    for attempt in range(12):
        part = bytearray(section(data, tag))
        for _ in range(1 << attempt):
            part[rng.randrange(len(part))] = rng.choice((0, 1, 255))
        pubdex.path.write_bytes(rewritten(data, {tag: (bytes(part), False)}))
        replies = pubdex.batch(["end", "busy", '"of the"'], "--facets=author")
        assert [reply["total"] for reply in replies[:2]] == [3000, 750]


def test_an_update_derives_a_section_that_an_earlier_release_lacked(pubdex, data):
    pubdex.path.write_bytes(rewritten(data, {"summaries": None}))
    assert pubdex.search("ubiquitous", "--facets=year")["total"] == len(PAPERS)
    assert pubdex.add(PAPERS)["unchanged"] == len(PAPERS)
    assert "summaries" in sections(pubdex.path.read_bytes())


@pytest.fixture
def released(pubdex):
    pubdex.path.write_bytes(lzma.decompress((FORMAT1 / "index.pubdex.xz").read_bytes()))
    return pubdex


@pytest.mark.parametrize("command", [
    ["search", "lamport"], ["show", TWIN], ["export"], ["info"], ["check"],
    ["serve", "--listen", "127.0.0.1:0"]], ids=lambda command: command[0])
def test_other_commands_name_the_step_for_format_1(released, command):
    assert "pubdex index --rebuild" in released.error(*command)


@pytest.mark.parametrize("how", ["rebuild", "update", "no change"])
def test_format_1_comes_forward_whole(released, how):
    before = released.path.read_bytes()
    expected = {record["key"]: record
                for record in json_lines((FORMAT1 / "visible.jsonl").read_text())}
    arguments = {"rebuild": ["--rebuild"], "update": ["-"],
                 "no change": ["--source", "lab", FORMAT1 / "lab.ttl"]}[how]
    released.index("--dry-run", *arguments, stdin=ntriples([NEW]))
    assert released.path.read_bytes() == before
    assert released.index(*arguments, stdin=ntriples([NEW]))["added"] == (how == "update")
    records = released.export()
    assert (records.pop(NEW.key, None) is not None) == (how == "update")
    assert records.keys() == expected.keys()
    for key, record in expected.items():
        assert {field: records[key].get(field) for field in record} == record
    info = json.loads(released.run("info", "--json").stdout)
    assert (info["format_version"], info["hidden"]) == (2, 1)
    # The hidden record shows once dblp's is gone.
    released.add([NEW], "--source", "dblp", "--prune", "--force")
    hidden = released.export("source:lab")["doi:10.1145/121132.121137"]
    assert (hidden["source"], hidden["abstract"]) == (
        "lab", "Segments are cleaned by a garbage collector.")


def test_a_record_read_otherwise_than_in_format_1_is_no_sign_of_a_cut(released, write):
    old = next(record for record in json_lines((FORMAT1 / "visible.jsonl").read_text())
               if record["iri"].startswith("https://dblp.org/") and len(record["authors"]) > 1)
    dump = write("dump.nt", ntriples([*made_up_papers(40), Paper(old["key"], old["title"])]))
    assert released.index(dump)["updated"] == 1


def test_damaged_format_1_is_not_brought_forward(released):
    whole = released.path.read_bytes()
    rows = struct.unpack_from("<Q", whole, len(whole) - 928 + 24 * 4)[0]
    for at in (rows + 5, len(whole) - 500):
        released.path.write_bytes(flipped(whole, at))
        assert "is damaged" in released.error("index", "--rebuild")
        assert released.path.read_bytes() == flipped(whole, at)
