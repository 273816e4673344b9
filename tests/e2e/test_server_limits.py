"""What the server refuses to spend on a request. $PUBDEX_SHRINK divides its limits."""
import signal
import socket
import time

import pytest

from helpers import TIMEOUT, made_up_papers
from serving import PUBLICATIONS, serving

A_MICROSECOND = {"PUBDEX_SHRINK": "1000000"}
ONE_LETTER_WORDS = " ".join("abcdeghilmnprstw" * 8)


@pytest.fixture(scope="module")
def library(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(made_up_papers(300))
    return pubdex


@pytest.mark.parametrize("route, parameters", [
    ("/api/search", {"q": "graph"}), ("/api/search", {"facets": "author", "limit": 0}),
    ("/api/search", {"filter": "year:2020..", "sort": "newest"}), ("/api/suggest", {"q": "g"}),
    ("/api/person", {"q": "Ada Liu"}), (PUBLICATIONS, {"q": "g"}),
    ("/search/author/api", {"q": ONE_LETTER_WORDS})])
def test_the_time_limit_refuses_a_query(library, route, parameters):
    with serving(library, env=A_MICROSECOND) as server:
        assert "too long" in server.json(route, 400, **parameters)["error"]
        assert server.json("/api/info")["records"] == 300


def test_work_that_nobody_waits_for_is_dropped(library):
    with serving(library, env=A_MICROSECOND) as server:
        server.process.send_signal(signal.SIGSTOP)
        for _ in range(24):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(b"GET /api/search?q=graph HTTP/1.1\r\nHost: localhost\r\n\r\n")
        server.process.send_signal(signal.SIGCONT)
        deadline = time.monotonic() + TIMEOUT
        while server.metrics().get('pubdex_requests_total{code="499"}', 0) < 20:
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_a_client_that_closes_its_side_still_gets_a_quick_reply(library):
    with serving(library) as server, socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET /api/info HTTP/1.0\r\n\r\n")
        client.shutdown(socket.SHUT_WR)
        assert b" 200 " in client.makefile("rb").readline()


def test_a_download_is_whole_or_refused(library):
    with serving(library, env={"PUBDEX_SHRINK": "50"}) as server:
        assert "at most 200" in server.json("/api/export", 400, q="source:dblp")["error"]
        assert server.get("/api/export", q="venue:ICML").text.count("@inproceedings") == 60
