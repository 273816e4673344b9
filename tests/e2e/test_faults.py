"""Whatever goes wrong, the index is the old one or the new one."""
import gzip
import lzma
import os
import random
import resource
import signal
import struct
import subprocess
import time
from itertools import groupby

import pytest

from helpers import TIMEOUT, flipped, made_up_papers, ntriples

PAPERS = made_up_papers(330)
OLD = PAPERS[:300]
# The first is appended to the old index; the second makes it be rewritten.
UPDATES = {"append": PAPERS[5:], "rewrite": PAPERS[100:]}
each_update = pytest.mark.parametrize("update", UPDATES)


@pytest.fixture(scope="module")
def old(new_pubdex):
    """The bytes of an index of OLD."""
    pubdex = new_pubdex()
    pubdex.add(OLD)
    return pubdex.path.read_bytes()


@pytest.fixture
def pubdex(pubdex, old):
    pubdex.path.write_bytes(old)
    return pubdex


@pytest.fixture
def update_with(write):
    """Returns the arguments that bring an index to these papers."""
    return lambda papers: ("index", "--prune", "--force", write("dump.nt", ntriples(papers)))


def files_beside(pubdex):
    return [path.name for path in pubdex.path.parent.iterdir() if path != pubdex.path]


def keys_of(papers):
    return {paper.key for paper in papers}


@each_update
def test_kills_at_random_moments(pubdex, old, update_with, update):
    command = update_with(UPDATES[update])
    start = time.monotonic()
    pubdex.run(*command)
    duration, new = time.monotonic() - start, pubdex.export()
    rng, kills = random.Random(update), 0
    while kills < 50:
        pubdex.path.write_bytes(old)
        with pubdex.start(*command) as writer:
            time.sleep(rng.uniform(0, duration))
            writer.kill()
        assert writer.returncode in (0, -signal.SIGKILL)
        kills += writer.returncode != 0
        if writer.returncode == 0:
            duration *= 0.9
        if pubdex.path.read_bytes() != old:
            pubdex.run("check")
            assert pubdex.export() == new
        assert len(files_beside(pubdex)) <= 1
    pubdex.run(*command)
    assert pubdex.export() == new and files_beside(pubdex) == []


def start_reading(pubdex):
    """Returns a writer that holds the lock and waits for the rest of its input."""
    writer = pubdex.start(
        "index", "-", preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL)
                                          for number in (signal.SIGINT, signal.SIGHUP)])
    writer.stdin.write(ntriples(PAPERS).encode())  # more than a pipe holds
    writer.stdin.flush()
    return writer


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_interruption(pubdex, old, number):
    with start_reading(pubdex) as writer:
        writer.send_signal(number)
        assert writer.wait(TIMEOUT) == -number
        assert b"interrupted" in writer.stderr.read()
    assert pubdex.path.read_bytes() == old and files_beside(pubdex) == []


def test_second_writer(pubdex, update_with, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(pubdex.path)
    with start_reading(pubdex) as writer:
        for path in (pubdex.path, link):
            assert "already writing" in pubdex.error(*update_with(OLD[:1]), "--index", path)
        assert pubdex.search("source:dblp")["total"] == len(OLD)
        writer.communicate(timeout=TIMEOUT)
    assert writer.returncode == 0 and pubdex.export().keys() == keys_of(PAPERS)


@each_update
def test_searches_during_an_update(pubdex, update_with, update):
    with pubdex.start(*update_with(UPDATES[update])[:-1], "-") as writer:
        writer.stdin.write(ntriples(UPDATES[update]).encode())
        writer.stdin.flush()
        totals = [pubdex.search("source:dblp")["total"]]
        writer.stdin.close()
        while writer.poll() is None:
            totals.append(pubdex.search("source:dblp")["total"])
    totals.append(pubdex.search("source:dblp")["total"])
    assert writer.returncode == 0
    assert [total for total, _ in groupby(totals)] == [len(OLD), len(UPDATES[update])]


def test_open_reader_outlives_an_update(pubdex, update_with):
    with pubdex.start("search", "--batch") as reader:
        for papers in UPDATES.values():
            reader.stdin.write(b"w200x\n")
            reader.stdin.flush()
            assert PAPERS[200].key.encode() in reader.stdout.readline()
            pubdex.run(*update_with(papers))
        assert PAPERS[201].key.encode() in reader.communicate(b"w201x\n", TIMEOUT)[0]
    assert reader.returncode == 0


def limited(kind, value):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (value, value))}


@each_update
def test_failed_writes(pubdex, old, update_with, update):
    # Each limit lets the run get further, until the last byte of the new index.
    command = update_with(UPDATES[update])
    pubdex.run(*command)
    size = pubdex.path.stat().st_size
    pubdex.path.write_bytes(old)
    for limit in [0, 1000, *range(size // 8, size - 4096, size // 8), size - 4096]:
        message = pubdex.error(*command, **limited(resource.RLIMIT_FSIZE, limit))
        assert "too large" in message, limit
        assert pubdex.path.read_bytes() == old and files_beside(pubdex) == []


def test_failed_first_build_leaves_nothing(new_pubdex, update_with):
    pubdex = new_pubdex()
    pubdex.error(*update_with(OLD), **limited(resource.RLIMIT_FSIZE, 4096))
    assert list(pubdex.path.parent.iterdir()) == []


def test_summary_written_to_a_full_disk(pubdex, update_with):
    with open("/dev/full", "wb") as full, pubdex.start(*update_with(PAPERS), stdout=full) as writer:
        assert b"No space left" in writer.communicate(timeout=TIMEOUT)[1]
    assert writer.returncode == 2 and pubdex.export().keys() == keys_of(PAPERS)


def test_index_in_a_place_that_cannot_be_written(pubdex, update_with):
    assert "cannot write in" in pubdex.error(*update_with(OLD), "--index", pubdex.path / "below")


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress], ids=["gzip", "xz"])
def test_corrupt_archive(pubdex, old, write, pack):
    packed = pack(ntriples(PAPERS).encode())
    for at in (1, 40, len(packed) // 2, len(packed) - 6, len(packed) - 1):
        assert "dump.gz" in pubdex.error("index", write("dump.gz", flipped(packed, at)))
        assert pubdex.path.read_bytes() == old and files_beside(pubdex) == []


@pytest.mark.parametrize("content", [b"My thesis.\n" * 999, b"x", gzip.compress(b"dump")],
                         ids=["text", "byte", "dump"])
def test_foreign_file_is_never_overwritten(pubdex, update_with, content):
    pubdex.path.write_bytes(content)
    for command in (update_with(OLD), ("index", "--rebuild")):
        assert "not a pubdex index" in pubdex.error(*command)
    assert pubdex.path.read_bytes() == content and files_beside(pubdex) == []


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_special_file_is_never_overwritten(pubdex, update_with, make):
    other = pubdex.at("special")
    make(other.path)
    assert "special" in other.error(*update_with(OLD))
    assert other.path.exists() and not other.path.is_file()


def test_update_keeps_permissions_and_owner(pubdex, update_with):
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(pubdex.path, *owner)
    pubdex.path.chmod(0o640)
    pubdex.run(*update_with(PAPERS), umask=0o077)
    status = pubdex.path.stat()
    assert (status.st_mode & 0o7777, status.st_uid, status.st_gid) == (0o640, *owner)


def test_new_index_follows_the_umask(pubdex, update_with):
    new = pubdex.at("deeper/new")
    new.run(*update_with(OLD[:1]), umask=0o022)
    assert new.path.stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize("target", ["test.pubdex", "not-there-yet"])
def test_update_keeps_a_symbolic_link(pubdex, update_with, target):
    link = pubdex.at("link")
    link.path.symlink_to(target)
    link.run(*update_with(PAPERS))
    assert os.readlink(link.path) == target
    assert pubdex.at(target).export().keys() == keys_of(PAPERS)


def test_newer_format_is_refused_by_name(pubdex, old, update_with):
    newer = old[:-16] + struct.pack("<Q", 77) + old[-8:]
    pubdex.path.write_bytes(newer)
    for command in (["search", "graph"], ["check"], ["index", "--rebuild"], update_with(OLD)):
        assert "format version 77, which is newer" in pubdex.error(*command)
    assert pubdex.path.read_bytes() == newer


@pytest.mark.parametrize("papers", [OLD, *UPDATES.values()], ids=["fresh", *UPDATES])
def test_xapian_check_passes(pubdex, update_with, papers):
    pubdex.run(*update_with(papers))
    done = subprocess.run(["xapian-check", pubdex.path], capture_output=True, text=True)
    assert done.returncode == 0 and "No errors found" in done.stdout, done.stdout + done.stderr
