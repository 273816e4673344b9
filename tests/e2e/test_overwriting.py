"""A server whose index is written over in place, as by cp."""
import json
import os
import resource
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from helpers import TIMEOUT, flipped, made_up_papers
from serving import serving

SIZES = (300, 2000)
PATH = "/api/search?q=source:dblp+w1*&limit=50&facets=author"


@pytest.fixture(scope="module")
def versions(new_pubdex):
    built = {size: new_pubdex() for size in SIZES}
    for size, pubdex in built.items():
        pubdex.add(made_up_papers(size, size))
    return built


@pytest.fixture
def pubdex(pubdex, versions):
    pubdex.path.write_bytes(versions[SIZES[0]].path.read_bytes())
    return pubdex


def ask(connection, path=PATH):
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, {**json.load(response), "took_ms": 0}


def await_status(server, status, total=None):
    deadline = time.monotonic() + TIMEOUT
    with server.connect() as connection:
        while True:
            got, reply = ask(connection, "/api/search?q=source:dblp&limit=0")
            if (got, reply.get("total")) == (status, total):
                return
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.mark.parametrize("has_lease", [True, False])
def test_no_wrong_reply_while_the_index_is_copied_over(pubdex, versions, has_lease):
    right = [{**version.search("source:dblp w1*", "--limit=50", "--facets=author"), "took_ms": 0}
             for version in versions.values()]
    running = True

    def ask_until_stopped():
        with server.connect() as connection:
            while running:
                status, reply = ask(connection)
                assert status == 503 or reply in right, reply

    with ExitStack() as stack:
        # A server gets no lease on a file that another program has open for writing.
        writer = stack.enter_context(open(pubdex.path, "ab" if not has_lease else "rb"))
        server = stack.enter_context(serving(pubdex))
        writer.close()
        pool = stack.enter_context(ThreadPoolExecutor(3))
        clients = [pool.submit(ask_until_stopped) for _ in range(3)]
        try:
            for size in SIZES[::-1] * 2:
                subprocess.run(["cp", versions[size].path, pubdex.path], check=True)
                await_status(server, 200, size)
        finally:
            running = False
        assert [client.exception() for client in clients] == [None] * 3


def test_a_half_written_index_is_not_answered_from(pubdex, versions):
    new = versions[SIZES[1]].path.read_bytes()
    with serving(pubdex) as server:
        for content in (new[:len(new) // 2], flipped(new, len(new) // 2)):
            pubdex.path.write_bytes(content)
            server.get("/api/search", 503, q="graph")
            await_status(server, 503)
            server.get("/healthz", 503)
        pubdex.path.write_bytes(new)
        await_status(server, 200, SIZES[1])
        server.get("/healthz")


def test_a_reload_that_fails_for_a_passing_reason_is_tried_again(pubdex, versions):
    replacement = pubdex.at("next").path
    replacement.write_bytes(versions[SIZES[1]].path.read_bytes())
    with serving(pubdex) as server:
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, usual[1]))
        os.rename(replacement, pubdex.path)
        server.await_log("keeping the old index.*Too many open files")
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, usual)
        await_status(server, 200, SIZES[1])
