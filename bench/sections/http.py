"""The servers: latency with the total and four facets, throughput, and pubdex's memory."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from statistics import geometric_mean

from ..comparison import against, class_table, class_targets, having
from ..context import Context
from ..engines.meilisearch import Meilisearch
from ..engines.opensearch import OpenSearch
from ..engines.peer import PeerServer, measure_peers
from ..engines.pubdex import PubdexServer
from ..engines.server import Server
from ..queries import keystrokes, mixed
from ..system import Json, anonymous_memory
from ..tables import Report, Table, Target, memory_target, percentile
from ..throughput import CONNECTIONS, requests_per_second
from ..timing import time_classes

TURNS = 25  # Queries of each class in the mix that wrk repeats.
PEERS: list[type[PeerServer]] = [Meilisearch, OpenSearch]


def throughput(context: Context, server: Server) -> float:
    """A peer gets only the request that finds hits, and so is spared its failed first attempts."""
    classes = context.workload.timed
    requests = [message for _, message in server.search_all(mixed(classes)[:TURNS * len(classes)])]
    return requests_per_second(server.port, requests, context.scratch, 2 * context.cap)


def exercise(context: Context, server: PubdexServer) -> Json:
    classes = time_classes(server.ask, context.workload, context.cap)
    typed = server.ask(keystrokes(context.workload.timed["typing"]))
    return {"classes": classes, "keystrokes": [round(found.ms, 4) for found in typed],
            "throughput": throughput(context, server)}


def measure(context: Context) -> Json:
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        server = PubdexServer(context.pubdex, context.scratch, stack)
        work, memory = pool.submit(exercise, context, server), 0
        while wait([work], timeout=0.25).not_done:
            memory = max(memory, anonymous_memory(server.pid))
        peers = measure_peers(context, PEERS, lambda peer: peer.time_beside(server.ask) | {
            "throughput": throughput(context, peer)})
    return work.result() | {"memory": memory, "peers": peers}


def report(results: Json) -> Report:
    ours, peers = results["http"], results["http"]["peers"]
    yield class_table("HTTP: ten hits, the total and four facets", ours)
    yield from (latencies := class_targets("HTTP", ours, 2))
    if latencies:
        yield Target("HTTP: geometric mean", geometric_mean(t.value for t in latencies), 20,
                     note="of the classes above")

    rates = having(peers, "throughput")
    yield Table(f"HTTP: mixed queries, {CONNECTIONS} connections", ["", "Requests a second"],
                [("pubdex", ours["throughput"]), *rates.items()])
    yield from against("HTTP: throughput",
                       {name: ours["throughput"] / rate for name, rate in rates.items()}, 5, peers)

    typed = ours["keystrokes"]
    yield Table("HTTP: every keystroke", ["Keystrokes", "p50 ms", "p99 ms", "Slowest ms"],
                [[len(typed), *(percentile(typed, share) for share in (0.5, 0.99, 1))]])
    yield Target("Keystroke, p99", percentile(typed, 0.99), 20, " ms", at_most=True)
    yield memory_target("Memory, serving (anonymous)", ours["memory"], 512)

    loads = {name: seconds / results["index"]["seconds"]
             for name, seconds in having(peers, "seconds").items()}
    yield from against("Build, against a server's load", loads, 4, peers)
