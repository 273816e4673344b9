"""A damaged index, or one that is written over, gives the right answer or an error."""
import os
import random
import re

import pytest

from helpers import TIMEOUT, flipped, made_up_papers, ntriples, sections

PAGE = 4096
PAPERS = made_up_papers(300)
QUERIES = 'graph\ns* liu\n"neural network"\ngradiant\nyear:2020\n10.5555/p.7\nvenue:ICML\nw17x\n'
# An index this small is otherwise verified by every command.
REMEMBERING = {"PUBDEX_SHRINK": "100"}


@pytest.fixture(scope="module")
def whole(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(PAPERS)
    return pubdex.path.read_bytes()


@pytest.fixture
def pubdex(pubdex, whole):
    pubdex.path.write_bytes(whole)
    return pubdex


def answers(pubdex, **options):
    """None after an error."""
    done = pubdex.run("search", "--batch", "--limit=300", "--facets=author,venue,year,type",
                      stdin=QUERIES, status=(0, 2), **options)
    assert bool(done.returncode) == ("damaged" in done.stderr and not done.stdout)
    return None if done.returncode else re.sub(r'"took_ms":[\d.]+', "", done.stdout)


def damaged_copies(data, count, seed):
    """Xapian's mostly empty blocks come first, so half of the flips go to the last third."""
    rng = random.Random(seed)
    for number in range(count):
        at = rng.randrange(len(data) * 2 // 3 if number % 2 else 0, len(data))
        yield at, flipped(data, at, 1 << rng.randrange(8))


def test_check_finds_flipped_bytes(pubdex, whole):
    assert "300 records" in pubdex.run("check").stdout
    ends = [(at, flipped(whole, at)) for at in (0, *range(len(whole) - 57, len(whole), 8))]
    for at, damaged in [*ends, *damaged_copies(whole, 60, "check")]:
        pubdex.path.write_bytes(damaged)
        assert pubdex.path.name in pubdex.error("check"), at


@pytest.mark.parametrize("env", [{}, REMEMBERING], ids=["small", "large"])
def test_no_zeroed_page_gives_a_wrong_answer(pubdex, whole, env):
    right = answers(pubdex, env=env)
    times = pubdex.path.stat()
    for start in range(0, len(whole), PAGE):
        page = whole[start:start + PAGE]
        for content, expected in ((bytes(len(page)), None if any(page) else right), (page, right)):
            with open(pubdex.path, "r+b") as file:
                file.seek(start)
                file.write(content)
            os.utime(pubdex.path, ns=(times.st_atime_ns, times.st_mtime_ns))
            assert answers(pubdex, env=env) == expected, start


def bytes_read_by_a_search(pubdex, env):
    with pubdex.start("search", "--batch", env=env) as reader:
        reader.stdin.write(b"year:2020\n")
        reader.stdin.flush()
        assert b'"exact"' in reader.stdout.readline()
        with open(f"/proc/{reader.pid}/io") as counts:
            return int(counts.readline().split()[1])


def test_an_index_is_verified_once(pubdex, whole, tmp_path):
    env = {**REMEMBERING, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    first, second = (bytes_read_by_a_search(pubdex, env) for _ in range(2))
    assert first - second > 0.8 * len(whole)
    pubdex.index("--rebuild", env=env)
    assert first - bytes_read_by_a_search(pubdex, env) > 0.8 * len(whole)


@pytest.mark.parametrize("cache", ["/dev/null", None])
def test_searches_need_no_cache(pubdex, whole, cache):
    env = {**REMEMBERING, "XDG_CACHE_HOME": cache, "HOME": None}
    assert answers(pubdex, env=env) == answers(pubdex, env=REMEMBERING) is not None
    pubdex.path.write_bytes(flipped(whole, 20))
    assert answers(pubdex, env=env) is None


def test_update_never_copies_damage(pubdex, whole):
    records, mended = pubdex.export(), 0
    for at, damaged in damaged_copies(whole, 20, "update"):
        pubdex.path.write_bytes(damaged)
        message = pubdex.error("index", "-", stdin=ntriples(made_up_papers(1, 1)))
        assert "damaged" in message and pubdex.path.read_bytes() == damaged, at
        can_be_mended = "--rebuild" in message
        pubdex.run("index", "--rebuild", status=0 if can_be_mended else 2)
        assert not can_be_mended or pubdex.export() == records, at
        mended += can_be_mended
    assert 0 < mended < 20


def test_rebuild_mends_all_that_is_derived(pubdex, whole):
    right = answers(pubdex)
    damaged = bytearray(whole)
    for offset, size, stored in sections(whole).values():
        if not stored:
            damaged[offset:offset + size] = b"\xFF" * size
    pubdex.path.write_bytes(damaged)
    assert pubdex.index("--rebuild")["records"] == len(PAPERS)
    assert answers(pubdex) == right


@pytest.mark.parametrize("kept", [0.5, 0.999])
def test_index_that_is_cut_off(pubdex, whole, kept):
    pubdex.path.write_bytes(whole[:int(len(whole) * kept)])
    for command in (["check"], ["search", "graph"]):
        assert "cut off" in pubdex.error(*command)


@pytest.mark.parametrize("size", [0, 20, 900])
def test_index_that_is_written_over_during_a_batch(pubdex, size):
    other = pubdex.at("other")
    if size:
        other.add(made_up_papers(size, 1))
    with pubdex.start("search", "--batch") as reader:
        reader.stdin.write(b"w200x\n")
        reader.stdin.flush()
        assert PAPERS[200].key.encode() in reader.stdout.readline()
        pubdex.path.write_bytes(other.path.read_bytes() if size else b"")
        replies, message = reader.communicate(b"w201x\n", TIMEOUT)
    assert (reader.returncode, replies) == (2, b"") and b"written over" in message
