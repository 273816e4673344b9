"""What has no peer, but must not be slow for a user."""

import random
import shutil
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import fmean, median
from subprocess import DEVNULL

from ..context import Context
from ..engines.pubdex import FACETS, PubdexServer
from ..inputs import CORPUS_RECORDS
from ..queries import Query, keystrokes, mixed
from ..rounds import alternate, median_target, ratios
from ..system import FAILURES, Command, Json, evict, preload, progress, run
from ..tables import Report, Table, percentile
from ..timing import Item, capped, one_by_one

FILTERS = ["year:2020", "year:2010..2020", "year:2015..", "type:article", "type:inproceedings",
           "-type:informal", "source:dblp", "type:article year:2019..2023"]
STOP_PHRASES = [f'"{phrase}"' for phrase in (
    "of the", "in the", "for the", "on the", "to the", "and the", "with the", "from the", "of a",
    "for a", "in a", "to a", "of an", "and its", "based on", "on the use of", "state of the art")]
DEEP = 9000
WORD = "a word"
TIMES_A_WORD = 10  # The bound on the slowest ordinary requests, in a large index.
CROWD, PAUSE = 24, 0.01  # Clients with costly requests; seconds between the cheap ones.


def timed(label: str, ms: Callable[[Item], float], items: Sequence[Item], cap: float) -> Json:
    progress(f"  {label}")
    try:
        return {label: {"ms": capped(one_by_one(ms), items, cap, group=1)}}
    except FAILURES as error:
        return {label: {"error": str(error)}}


def commands(context: Context, keys: list[str]) -> Json:
    pubdex, classes, cap = context.pubdex, context.workload.timed, context.cap / 4
    names = [query.text for query in classes["author"]]
    middle = ["--offset", context.records // 4]
    work: dict[str, list[Command]] = {
        "`info`": [pubdex.command("info")] * 20,
        "`show` one key": [pubdex.command("show", key) for key in keys],
        f"`show` {len(keys)} keys": [pubdex.command("show", *keys)] * 20,
        "`search`, ten hits as BibTeX": [
            pubdex.search_command(query, "--format", "bibtex") for query in classes["two-words"]],
        "`search`, a filter's page a quarter into the index": [
            pubdex.search_command(Query("filter", text), *middle) for text in FILTERS],
        "`export` one year as BibTeX": [
            pubdex.command("export", "--format", "bibtex", "year:2020")] * 3,
        "`export` one year as HTML": [
            pubdex.command("export", "--format", "html", "year:2020")] * 3,
        "`export` one name's records as HTML": [
            pubdex.command("export", "--format", "html", f'author:"{name}"') for name in names],
        "`person`, a name": [pubdex.command("person", "--", name) for name in names],
        "`person`, a surname": [
            pubdex.command("person", "--", name.split()[-1]) for name in names],
    }
    results: Json = {}
    for label, lines in work.items():
        results |= timed(label, lambda line: run(line, stdout=DEVNULL, ok=(0, 1)).seconds * 1000,
                         lines, cap)

    def cold(query: Query) -> float:
        evict(pubdex.file)
        return pubdex.search_process(query).ms

    results |= timed("`search`, mixed queries, cold page cache", cold, mixed(classes), context.cap)
    preload(pubdex.file)
    return results


def citations(context: Context) -> Json:
    counts = context.inputs.citations().with_name("citation-counts.tsv.gz")
    if not counts.exists():
        return {}
    pubdex = context.pubdex._replace(file=context.scratch / "cited.pubdex")

    def add_to_a_copy(_: int) -> float:
        shutil.copy(context.pubdex.file, pubdex.file)
        evict(pubdex.file)  # Or the run would share the disk with the writing of the copy.
        preload(pubdex.file)
        seconds = run(pubdex.command("index", "--citations", counts)).seconds
        pubdex.file.unlink()
        return seconds * 1000

    return timed("`index --citations`", add_to_a_copy, range(context.rounds), context.cap)


def texts(context: Context, kind: str) -> list[str]:
    return [query.text for query in context.workload.timed[kind]]


def searches(server: PubdexServer, queries: list[str], **parameters: object) -> list[bytes]:
    return [server.get("/api/search", q=text, facets=FACETS, **parameters) for text in queries]


def routes(context: Context, server: PubdexServer, keys: list[str]) -> Json:
    words = texts(context, "word")
    work = {
        "HTTP, filters alone, oldest first": searches(server, FILTERS * 5, sort="oldest"),
        "HTTP, a word with a filter": searches(server, words, filter=FILTERS[-1]),
        "HTTP, a word, newest first": searches(server, words, sort="newest"),
        "HTTP, a word, oldest first": searches(server, words, sort="oldest"),
        "HTTP, a word, from hit 1,000": searches(server, words, offset=1000),
        "`/api/person`, a name": [
            server.get("/api/person", q=name) for name in texts(context, "author")],
        "`/search/publ/api`, two words": [
            server.get("/search/publ/api", q=text, format="json")
            for text in texts(context, "two-words")],
        "`/rec/KEY.bib`": [server.get(f"/rec/{key}.bib", param=1) for key in keys],
    }
    results: Json = {}
    for label, requests in work.items():
        with server.connect() as client:
            results |= timed(label, lambda sent: client.send(sent).ms, requests, context.cap / 4)
    return results


def costly_requests(context: Context, server: PubdexServer) -> dict[str, list[bytes]]:
    typed = keystrokes(context.workload.timed["typing"])
    return {"a phrase of stop words": searches(server, STOP_PHRASES),
            "a filter alone": searches(server, FILTERS),
            f"a word, from hit {DEEP:,}": searches(server, texts(context, "word"), offset=DEEP),
            "a suggestion": [server.get("/api/suggest", q=query.text) for query in typed]}


def beside_a_word(context: Context, server: PubdexServer) -> Json:
    """The times of each kind of request in each round."""
    def ask(requests: list[bytes], _: int) -> list[float]:
        with server.connect() as client:
            return [round(reply.ms, 4)
                    for reply in capped(one_by_one(client.send), requests, 2 * context.cap)]

    progress("  the slowest ordinary requests")
    work = {WORD: searches(server, texts(context, "word"))} | costly_requests(context, server)
    return alternate({kind: partial(ask, requests) for kind, requests in work.items()},
                     context.rounds)


def in_a_crowd(context: Context, server: PubdexServer) -> Json:
    """Each of the other clients sends its next costly request as soon as it has a reply."""
    kinds = list(costly_requests(context, server).values())
    done = threading.Event()

    def keep_busy(number: int) -> None:
        choose = random.Random(number).choice
        with server.connect() as client:
            while not done.is_set():
                client.send(choose(kinds[number % len(kinds)]))

    with ThreadPoolExecutor(CROWD) as pool, server.connect() as client:
        def ask(request: bytes) -> float:
            time.sleep(PAUSE)
            return client.send(request).ms

        crowd = [pool.submit(keep_busy, number) for number in range(CROWD)]
        try:
            return timed(f"HTTP, a title, beside {CROWD} clients with costly requests", ask,
                         searches(server, texts(context, "title")), 2 * context.cap)
        finally:
            done.set()
            for busy in crowd:
                busy.result()


def measure(context: Context) -> Json:
    keys = [query.right[0] for query in context.workload.timed["title"]]
    work = commands(context, keys)  # Before the server maps the index, which keeps it cached.
    with ExitStack() as stack:
        server = PubdexServer(context.pubdex, context.scratch, stack)
        work |= routes(context, server, keys)
        costly = beside_a_word(context, server)
        work |= in_a_crowd(context, server)
    return {"work": work | citations(context), "costly": costly,
            "is_large": context.records > CORPUS_RECORDS}


def report(results: Json) -> Report:
    ours = results["rest"]
    yield Table("The rest", ["Work", "Runs", "Mean ms", "p99 ms"], [
        [label, len(work["ms"]), fmean(work["ms"]), percentile(work["ms"], 0.99)] if "ms" in work
        else [label, f"**failed**: {work['error']}", "", ""]
        for label, work in ours["work"].items()])

    means = {kind: list(map(fmean, rounds)) for kind, rounds in ours["costly"].items()}
    slowest = {kind: [percentile(ms, 0.99) for ms in rounds]
               for kind, rounds in ours["costly"].items()}
    yield Table("HTTP: the slowest ordinary requests, searches with four facets",
                ["Request", "Mean ms", "p99 ms"],
                [[kind, median(means[kind]), median(slowest[kind])] for kind in means])
    for kind in slowest:
        if kind != WORD and ours["is_large"]:
            yield median_target(f"HTTP: p99 of {kind}, over the mean of {WORD}",
                                ratios(slowest[kind], means[WORD]), TIMES_A_WORD, at_most=True)
