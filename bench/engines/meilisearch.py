"""Meilisearch."""

import itertools
import time

from ..client import HOST, Reply, free_port, request
from ..queries import HITS, Query
from ..system import CORES, MIB, Failure, Json
from ..timing import Answer, answer
from .peer import FACETS, PeerServer

INDEX = "/indexes/records"
BATCH = 512 * MIB  # Each batch rewrites much of the index, so few large ones load fastest.
SETTINGS = {
    "searchableAttributes": ["title", "authors.name", "editors.name", "venue", "year"],
    "filterableAttributes": FACETS,
    "faceting": {"maxValuesPerFacet": HITS, "sortFacetValuesBy": {"*": "count"}},
    "pagination": {"maxTotalHits": 1 << 31},
}


class Meilisearch(PeerServer):
    name = "Meilisearch"
    health = "/health"

    def start(self) -> str:
        self.port = free_port()
        command = [self.context.peers_prefix / "bin/meilisearch", "--no-analytics",
                   "--http-addr", f"{HOST}:{self.port}", "--db-path", self.data,
                   "--log-level", "WARN", "--http-payload-size-limit", 2 * BATCH,
                   "--max-indexing-memory", self.memory_mib * MIB, "--max-indexing-threads", CORES]
        self.launch(self.stack, command, self.store / "log", lambda: self.call("GET", self.health),
                    cwd=self.store, env={"TMPDIR": str(self.store)})
        if not self.call("GET", "/indexes")["results"]:
            self.finish(self.call("PATCH", f"{INDEX}/settings", SETTINGS))
        return str(self.call("GET", "/version")["pkgVersion"])

    def finish(self, task: Json) -> None:
        while (state := self.call("GET", f"/tasks/{task['taskUid']}"))["status"] != "succeeded":
            if state["error"]:
                raise Failure(state["error"]["message"])
            time.sleep(0.1)

    def load(self) -> int:
        numbers = itertools.count()  # A key's slashes are not allowed in a primary key.
        tasks = [self.call("POST", f"{INDEX}/documents?primaryKey=n",
                           b"".join(b'{"n":%d,%b' % (next(numbers), line[1:]) for line in lines))
                 for lines in self.batches(BATCH)]
        for task in tasks:
            self.finish(task)
        return int(self.call("GET", f"{INDEX}/stats")["numberOfDocuments"])

    def attempts(self, query: Query) -> list[bytes]:
        # The last word is a prefix unless a space follows. Asking by page makes the total exact.
        every = query.text if query.phrase else " ".join(query.words()).replace('"', " ")
        fallback = " ".join(query.fallback_words()).replace('"', " ")
        return [request(self.port, "POST", f"{INDEX}/search",
                        {"q": text + " " * (not query.prefix), "matchingStrategy": strategy,
                         "page": 1, "hitsPerPage": HITS, "facets": FACETS})
                for text, strategy in ((every, "all"), (fallback, "last"))]

    def read(self, reply: Reply) -> Answer:
        body = reply.json()
        return answer(reply.ms, {"total": body["totalHits"], "hits": body["hits"]})
