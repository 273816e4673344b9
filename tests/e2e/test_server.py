"""pubdex serve, on loopback."""
import json
import re
import shutil
import signal
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from itertools import product
from xml.etree import ElementTree

import pytest

from helpers import TIMEOUT, Paper, made_up_papers
from serving import PUBLICATIONS, serving

KEY, MARKUP = "journals/tcc/Liu24", "Scheduling < Bold > & \"Quoted\"\x1b Jobs."
PAPERS = [
    Paper(KEY, MARKUP, (("Sen Liu 0002", "78/459-2"),), "Cloud Comput.", 2024, "Article",
          doi="10.1109/TCC.1", extra=(
              ("publishedInStream", "<https://dblp.org/streams/journals/tcc>"),
              ("listedOnTocPage", "<https://dblp.org/db/journals/tcc/tcc12>"))),
    Paper("conf/osdi/HopperG20", "Schedulers Kept Secret.", ("Grace Hopper", "Jim Gray"), "OSDI",
          doi="10.1000/2", extra=(("publishedAsPartOf", "<https://dblp.org/rec/conf/osdi/2020>"),)),
    Paper("conf/osdi/2020", "Proceedings of OSDI.", (), "OSDI", type="Editorship"),
]


@pytest.fixture(scope="module")
def server(library):
    with serving(library) as running:
        yield running


@pytest.mark.parametrize("query", ["sched*", "schedulnig", "kept secret zeppelin", "zeppelin"])
def test_search_replies_as_the_command_line_does(library, server, query):
    facets = "author,venue,year,type"
    served = server.json("/api/search", q=query, facets=facets, sort="oldest")
    printed = library.search("--facets", facets, "--sort", "oldest", query)
    assert {**served, "took_ms": 0} == {**printed, "took_ms": 0}


def test_search_parameters(server):
    def keys(**parameters):
        return [hit["key"] for hit in server.json("/api/search", **parameters)["hits"]]

    assert keys(q="sched", exact=1) == []
    assert keys(q="sched", prefix=1, sort="oldest", offset=1, limit=1) == [KEY]
    assert keys(q="sched*", filter="type:article", highlights=1) == [KEY]


@pytest.mark.parametrize("name, value", [
    ("limit", -1), ("limit", 10 ** 6), ("offset", "x"), ("sort", "best"), ("facets", "colour"),
    ("prefix", 2), ("filter", "a " * 4097)])
def test_a_bad_parameter_is_named(server, name, value):
    assert name in server.json("/api/search", 400, q="jobs", **{name: value})["error"]


def test_record(library, server):
    for key in (KEY, "10.1109/tcc.1"):
        assert server.json("/api/record", key=key) == library.export()[KEY]
    assert server.json("/api/record", 404, key="absent")["error"]
    assert server.json("/api/record", 400)["error"]


def test_other_versions(pubdex):
    title, people = "Tide Tables for the Northern Harbours", ("Ada Brandt", "Bo Liu")
    pubdex.add([
        Paper("t/conference", f"{title} (Extended Abstract).", people, "SEA", 2020),
        Paper("t/journal", f"{title}.", (*people, "Cy Orr"), "J. Tides", 2022),
        Paper("t/preprint", f"{title.lower()}.", ("A. Brandt",), "CoRR", 2019),
        Paper("t/strangers", f"{title}.", ("Di Poe",), "KELP", 2021),
        Paper("t/preface", "Preface.", people[:1], "SEA"),
        Paper("t/other-preface", "Preface.", people[:1], "KELP")])
    with serving(pubdex) as server:
        def versions(key, **parameters):
            reply = server.json("/api/versions", key=key, **parameters)
            return [record["key"] for record in reply["versions"]]

        assert versions("t/conference") == ["t/preprint", "t/journal"]
        assert versions("t/conference", filter="year:2020..") == ["t/journal"]
        assert versions("t/strangers") == versions("t/preface") == []
        server.json("/api/versions", 404, key="absent")


def test_suggestions(server):
    for kind, query, values in (("words", "sched", {"scheduling", "schedulers"}),
                                ("authors", "hop", {"Grace Hopper"}), ("venues", "os", {"OSDI"})):
        assert {item["value"] for item in server.json("/api/suggest", q=query)[kind]} == values


def test_suggestions_equal_a_count(pubdex):
    papers = [Paper("x/0", "Diaries.", ("Bo Graphton",)), *made_up_papers(2000),
              Paper("x/1", "Memoirs.", ("Ada Graph", "Cy Grapheme"), "Graph Letters")]
    pubdex.add(papers[:1900])
    pubdex.add(papers)
    with serving(pubdex) as server:
        for start, limit, year in product(("l", "g", "graph", "s"), (1, 3, 100), ("", 2020)):
            reply = server.json("/api/suggest", q=start, limit=limit, filter=year)
            kept = [paper for paper in papers if year in ("", paper.year)]
            for kind, names in (("authors", [name for paper in kept for name in paper.authors]),
                                ("venues", [paper.venue for paper in kept])):
                counts = Counter(name for name in names if f" {start}" in f" {name.lower()}")
                assert [(item["value"], item["count"]) for item in reply[kind]] == sorted(
                    counts.items(), key=lambda item: (-item[1], item[0]))[:limit], (start, kind)


def test_health_and_metrics(server):
    before = server.metrics()
    assert server.json("/healthz") == {"status": "ok"}
    name = 'pubdex_requests_total{code="200"}'
    assert server.metrics()[name] == before[name] + 2
    assert before["pubdex_index_records"] == len(PAPERS)


def test_all_say_when_the_index_last_changed(library, server):
    updated = json.loads(library.run("info", "--json").stdout)["updated"]
    seconds = datetime.fromisoformat(updated).timestamp()
    assert seconds == pytest.approx(library.path.stat().st_mtime, abs=TIMEOUT)
    assert server.json("/api/info") == {"records": 3, "updated": updated, "citations": False}
    assert server.metrics()["pubdex_index_updated_timestamp_seconds"] == seconds
    assert updated[:-1].replace("T", " ") in library.run("info", env={"TZ": "UTC"}).stdout


@pytest.mark.parametrize("format, ending", [("bibtex", "bib"), ("csv", "csv"), ("html", "html")])
def test_a_whole_list_is_a_download(library, server, format, ending):
    response = server.get("/api/export", q="sched*", sort="oldest", format=format)
    assert response.text == library.run(
        "export", "--format", format, "--sort", "oldest", "sched*").stdout
    assert response.headers.get_filename() == f"publications.{ending}"


def test_a_download_has_the_hits_that_were_listed(server):
    asked = {"q": "kept jobs zeppelin", "narrow": "type:article"}
    assert server.json("/api/search", **asked)["match"] == "partial"
    assert server.get("/api/export", format="keys", **asked).text == f"{KEY}\n"


def test_a_reply_says_that_only_narrowing_left_nothing(server):
    reply = server.json("/api/search", q="kept secret", narrow="type:article")
    assert (reply["total"], reply["unnarrowed"]) == (0, {"match": "exact", "total": 1})


def test_any_site_may_load_the_widget_and_keep_it(server):
    headers = server.get("/widget.js", headers={"Origin": "https://lab.example"}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert server.get("/widget.js", 304, {"If-None-Match": headers["ETag"]}).text == ""
    assert server.get("/widget.css", 200, {"If-None-Match": headers["ETag"]}).text


def test_dblp_json_has_dblps_quirks(server):
    hits = server.dblp(q="sched liu")
    info = hits["hit"][0]["info"]
    assert (hits["@total"], info["year"], info["type"]) == ("1", "2024", "Journal Articles")
    assert info["authors"]["author"] == {"@pid": "78/459-2", "text": "Sen Liu 0002"}
    assert len(server.dblp(q="secret")["hit"][0]["info"]["authors"]["author"]) == 2
    assert "hit" not in server.dblp(q="zeppelin")
    paged = server.dblp(q="sched", h=1, f=1)
    assert (paged["@total"], paged["@sent"], paged["@first"]) == ("2", "1", "1")


@pytest.mark.parametrize("query, total", [
    ("sch job", 1), ("sched$", 0), ("scheduling$", 1), ("schedulnig", 0), ("secret zeppelin", 0),
    ("toc:db/journals/tcc/tcc12.bht:", 1), ("stream:streams/journals/tcc:", 1),
    ("streamid:journals/tcc:", 1), ("type:Journal_Articles:", 1), ("", 0)])
def test_dblp_queries(server, query, total):
    assert server.dblp(q=query)["@total"] == str(total)


def test_dblp_authors_and_venues(server):
    assert server.dblp("/search/author/api", q="sen li")["hit"][0]["info"] == {
        "author": "Sen Liu 0002", "url": "https://dblp.org/pid/78/459-2"}
    assert server.dblp("/search/venue/api", q="osd")["hit"][0]["info"]["venue"] == "OSDI"


def test_an_acronym_or_a_whole_name_is_one_venue(pubdex):
    venues = {"cacm": "Commun. ACM", "cca": "ACM Commun. Comput. Algebra",
              "ccr": "ACM SIGCOMM Comput. Commun. Rev."}
    pubdex.add([Paper(f"journals/{stream}/P{number}", f"Notes {number}.", venue=venue,
                      type="Article", extra=(
                          ("publishedInStream", f"<https://dblp.org/streams/journals/{stream}>"),))
                for count, (stream, venue) in enumerate(venues.items(), 1)
                for number in range(count)])
    with serving(pubdex) as server:
        for query in ("CACM", "cacm$", "Commun. ACM$"):
            hits = server.dblp("/search/venue/api", q=query)
            assert hits["@total"] == "1"
            assert [hit["info"] for hit in hits["hit"]] == [{
                "venue": "Commun. ACM", "acronym": "CACM", "type": "Journal",
                "url": "https://dblp.org/db/journals/cacm/"}]
        assert server.dblp("/search/venue/api", q="Commun. ACM")["@total"] == "3"


def test_markup_stays_text_in_xml(server):
    result = ElementTree.fromstring(server.get(PUBLICATIONS, q="<bold> &\x01\uffff").text)
    assert result.findtext("query").startswith("<bold> &")
    assert result.findtext("hits/hit/info/title") == MARKUP.replace("\x1b", " ")


def test_dblp_bibtex(server):
    condensed, standard, crossref = (
        server.get("/rec/conf/osdi/HopperG20.bib", param=style).text for style in range(3))
    assert "doi" in standard and "doi" not in condensed
    assert re.findall(r"@\w+|crossref", crossref) == ["@inproceedings", "crossref", "@proceedings"]
    assert server.get(PUBLICATIONS, q="secret", format="bib0").text == condensed
    assert server.get(PUBLICATIONS, q="secret", format="bib1").text == standard


def test_other_sites_cannot_read_by_default(server):
    response = server.get("/api/search", q="jobs", headers={"Origin": "https://lab.example"})
    assert "Access-Control-Allow-Origin" not in response.headers
    server.get(PUBLICATIONS, 403, q="jobs", format="jsonp", callback="f")
    server.get("/api/search", 403, q="jobs", headers={"Host": "lab.example"})
    server.get("/api/search", 405, method="POST")
    assert "default-src 'none'" in server.get("/").headers["Content-Security-Policy"]


def test_allowed_sites_can(library):
    origin, public = "https://lab.example", "https://search.example/papers"
    with serving(library, "--allow-origin", origin, "--public-url", public) as server:
        for sent, allowed in ((origin, origin), ("https://other.example", None)):
            response = server.get("/healthz", headers={"Origin": sent, "Host": "search.example"})
            assert response.headers["Access-Control-Allow-Origin"] == allowed
        jsonp = {"q": "jobs", "format": "jsonp", "headers": {"Referer": f"{origin}/page"}}
        assert server.get(PUBLICATIONS, callback="show", **jsonp).text.startswith("show({")
        server.get(PUBLICATIONS, 400, callback="a b", **jsonp)
        assert server.dblp(q="jobs")["hit"][0]["info"]["url"] == f"{public}/rec/{KEY}"


def test_a_filter_bounds_every_route(library):
    routes = ("/api/search", "/api/suggest", PUBLICATIONS, "/search/author/api",
              "/search/venue/api")
    with serving(library, "--filter", "pid:78/459-2") as server:
        assert server.json("/api/search", q="sched*")["total"] == 1
        for route in routes:
            for query in ("s", "hop", "os", "schedulerz", "10.1000/2", "jobs|kept", "kept secrex"):
                text = server.get(route, q=query, facets="author,venue", prefix=1).text
                assert not re.search("hopper|osdi|secret|schedulers", text, re.I), (route, query)
        server.get("/api/record", 404, key="10.1000/2")
        server.get("/rec/conf/osdi/HopperG20.bib", 404)
        server.get(f"/rec/{KEY}.bib")


def test_oversized_and_stalled_requests_hold_up_nobody(server):
    with ExitStack() as stack:
        for _ in range(20):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.sendall(b"GET /api/search?q=")
        assert "too long" in server.json("/api/search", 400, q="a" * 5000)["error"]
        server.get("/api/search", 413, headers={"Content-Length": "1000000000"})
        assert server.json("/api/search", q="jobs")["total"] == 1


def test_time_without_the_processor_does_not_count_against_a_search(pubdex):
    pubdex.add(made_up_papers(300))
    misspelled = " ".join(f"misspeled{letter}word" for letter in "abcdefghijklmnopqrst")
    running = True

    def query_until_stopped():
        while running:
            server.get("/api/search", q=f"graph {misspelled}")

    with serving(pubdex) as server, ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(query_until_stopped) for _ in range(4)]
        for pause, number in ((0.3, signal.SIGSTOP), (1.1, signal.SIGCONT)):
            time.sleep(pause)
            server.process.send_signal(number)
        running = False
        assert [client.exception() for client in clients] == [None] * 4


def test_no_request_fails_while_the_index_is_replaced(pubdex):
    papers, versions = made_up_papers(101), {100: pubdex.at("even"), 101: pubdex.at("odd")}
    for size, version in versions.items():
        version.add(papers[:size])
    shutil.copy(versions[100].path, pubdex.path)
    running = True

    def query_until_stopped(connections):
        totals = set()
        while running:
            for connection in connections:
                connection.request("GET", "/api/search?q=source:dblp&limit=2&facets=author")
            for connection in connections:
                response = connection.getresponse()
                assert response.status == 200
                totals.add(json.load(response)["total"])
        return totals

    with serving(pubdex) as server, ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(query_until_stopped,
                               [stack.enter_context(server.connect()) for _ in range(64)])
                   for _ in range(4)]
        try:
            for size in (101, 100) * 5:
                shutil.copy(versions[size].path, pubdex.at("next").path).rename(pubdex.path)
                server.await_total("source:dblp", size)
        finally:
            running = False
        assert set().union(*(client.result() for client in clients)) == {100, 101}


def test_a_damaged_replacement_is_not_taken_up(pubdex):
    pubdex.add(PAPERS)
    whole, replacement = pubdex.at("whole"), pubdex.at("next").path
    whole.add(made_up_papers(5))
    damaged = bytearray(whole.path.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    with serving(pubdex) as server:
        replacement.write_bytes(damaged)
        replacement.rename(pubdex.path)
        server.await_log("damaged")
        assert server.json("/api/search", q="source:dblp")["total"] == len(PAPERS)
        whole.path.rename(pubdex.path)
        server.await_total("source:dblp", 5)


def test_sigterm_finishes_the_requests_in_flight(pubdex):
    pubdex.add(made_up_papers(1000))
    with serving(pubdex) as server, ExitStack() as stack:
        responses = []
        for _ in range(8):
            connection = stack.enter_context(server.connect())
            connection.request("GET", "/api/search?q=source:dblp&limit=1000")
            responses.append(connection.getresponse())
        server.process.send_signal(signal.SIGTERM)
        assert [len(json.load(response)["hits"]) for response in responses] == [1000] * 8
        assert server.process.wait(TIMEOUT) == 0


def test_a_port_in_use_is_an_error(library, server):
    assert "cannot listen" in library.error("serve", "--listen", f"127.0.0.1:{server.port}")
