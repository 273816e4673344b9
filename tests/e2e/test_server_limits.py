"""What the server refuses to spend on a request. $PUBDEX_SHRINK divides its limits."""
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import TIMEOUT, WORDS, made_up_papers
from serving import PUBLICATIONS, serving

A_MICROSECOND = {"PUBDEX_SHRINK": "1000000"}
ONE_LETTER_WORDS = " ".join("abcdeghilmnprstw" * 8)
PAPERS = made_up_papers(300)


@pytest.mark.parametrize("route, parameters", [
    ("/api/search", {"q": "graph"}), ("/api/search", {"facets": "author", "limit": 0}),
    ("/api/search", {"filter": "year:2020..", "sort": "newest"}), ("/api/suggest", {"q": "g"}),
    ("/api/person", {"q": "Ada Liu"}), (PUBLICATIONS, {"q": "g"}),
    ("/search/author/api", {"q": ONE_LETTER_WORDS})])
def test_the_time_limit_refuses_a_query(library, route, parameters):
    with serving(library, env=A_MICROSECOND) as server:
        assert "too long" in server.json(route, 400, **parameters)["error"]
        assert server.json("/api/info")["records"] == 300


def costly_bibliography():
    """It takes a good part of a second, and so many times as long as a quick request may."""
    return "".join(f"[{number}] A. Liu. {' '.join(WORDS[number % 9:][:8])} n{number}. 2020.\n"
                   for number in range(1500)).encode()


def test_work_that_nobody_waits_for_stops(library):
    body = costly_bibliography()
    head = f"POST /api/verify HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    with serving(library, env={"PUBDEX_SHRINK": "5"}) as server:
        for _ in range(24):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(head.encode() + body)
        deadline = time.monotonic() + TIMEOUT
        while server.metrics().get('pubdex_requests_total{code="499"}', 0) < 24:
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_slow_requests_that_wait_their_turn_get_the_same_answer(library):
    def check(_):
        return server.get("/api/verify", method="POST", body=costly_bibliography()).text

    def on_one_processor():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    with serving(library, preexec_fn=on_one_processor) as server, ThreadPoolExecutor(7) as pool:
        assert len(set(pool.map(check, range(7)))) == 1  # They outnumber the searchers.


def test_a_body_may_have_one_mebibyte(library):
    entry = b"@article{a, title={No Such Paper}, author={Ada Liu}, year=2020}\n"
    full = entry.ljust(1 << 20)
    with serving(library) as server:
        for body in (full, iter([entry, b"\n"])):
            reply = server.json("/api/verify", method="POST", body=body, file="refs.bib", fix=1)
            assert [(r["file"], r["status"]) for r in reply["results"]] == [
                ("refs.bib", "not-found")]
        for body in (full + b" ", iter([full, full])):
            assert "1 MiB" in server.json("/api/verify", 413, method="POST", body=body)["error"]
        server.get("/api/verify", 413, {"Content-Length": "1000000000"}, "POST")
        assert "UTF-16" in server.json(
            "/api/verify", 400, method="POST", body=entry.decode().encode("utf-16"))["error"]
        server.json("/api/verify", 400, method="POST")
        assert server.get("/api/verify", 405).headers["Allow"] == "POST, OPTIONS"


def test_a_client_that_closes_its_side_still_gets_a_quick_reply(library):
    with serving(library) as server, socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET /api/info HTTP/1.0\r\n\r\n")
        client.shutdown(socket.SHUT_WR)
        assert b" 200 " in client.makefile("rb").readline()


def test_a_download_is_whole_or_refused(library):
    with serving(library, env={"PUBDEX_SHRINK": "50"}) as server:
        assert "at most 200" in server.json("/api/export", 400, q="source:dblp")["error"]
        assert server.get("/api/export", q="venue:ICML").text.count("@inproceedings") == 60
