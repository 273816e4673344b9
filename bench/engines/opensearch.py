"""OpenSearch, as one node with one shard."""

import json
import os
import pwd
import shutil
from concurrent.futures import Future, ThreadPoolExecutor

from ..client import HOST, Reply, free_port, request
from ..queries import HITS, Query
from ..system import CORES, MIB, Command, Failure, Json, run
from ..timing import Answer, answer
from .peer import FACETS, SHORT_PREFIX, PeerServer

INDEX = "/records"
BATCH = 8 * MIB
FIELDS = ["title^2", "names", "place"]


def analyzer(*filters: str) -> Json:
    return {"tokenizer": "standard", "filter": ["lowercase", "asciifolding", *filters]}


def facet(*searched_in: str) -> Json:
    return {"type": "keyword", "index": False, "eager_global_ordinals": True,
            "copy_to": searched_in}


SCHEMA = {
    "settings": {
        "number_of_shards": 1, "number_of_replicas": 0, "refresh_interval": -1,
        "translog": {"durability": "async", "flush_threshold_size": "2gb"},
        "requests.cache.enable": False,
        "analysis": {
            "filter": {
                "possessive": {"type": "stemmer", "language": "possessive_english"},
                "plural": {"type": "stemmer", "language": "minimal_english"},
                "starts": {"type": "edge_ngram", "min_gram": 1, "max_gram": SHORT_PREFIX},
            },
            "analyzer": {"default": analyzer("possessive", "plural"), "folded": analyzer(),
                         "starts": analyzer("starts")},
        },
    },
    "mappings": {
        "dynamic": False,
        "properties": {
            "title": {"type": "text", "copy_to": "starts"},
            "names": {"type": "text"},
            "place": {"type": "text"},
            "starts": {"type": "text", "analyzer": "starts", "search_analyzer": "folded",
                       "index_options": "docs", "norms": False},
            "authors": {"properties": {"name": facet("names", "starts")}},
            "editors": {"properties": {"name": facet("names", "starts")}},
            "venue": facet("place", "starts"), "year": facet("place", "starts"), "type": facet(),
        },
    },
}


def match(text: str, kind: str = "cross_fields", operator: str = "and") -> Json:
    return {"multi_match": {"query": text, "type": kind, "fields": FIELDS, "operator": operator}}


def every_word(query: Query) -> Json:
    if not query.prefix:
        return match(query.text, "phrase") if query.phrase else match(query.text)
    *head, last = query.text.split()
    start = {"match": {"starts": last}} if len(last) <= SHORT_PREFIX else match(last, "bool_prefix")
    return {"bool": {"must": [*map(match, head), start]}}


class OpenSearch(PeerServer):
    name = "OpenSearch"
    health = "/"
    warm_up = 8

    def configure(self) -> None:
        """Copy the shipped configuration, with everything that gets written moved to the store."""
        home, config = self.context.peers_prefix / "libexec/opensearch", self.store / "config"
        (home / "plugins").mkdir(exist_ok=True)  # Required, but conda packs no empty directory.
        shutil.copytree(home / "config", config, dirs_exist_ok=True)
        jvm = (config / "jvm.options").read_text()
        (config / "jvm.options").write_text(jvm.replace("logs/", f"{self.store}/"))
        (config / "opensearch.yml").write_text(json.dumps({
            "discovery.type": "single-node", "network.host": HOST, "http.port": self.port,
            "transport.port": free_port(), "path.data": str(self.data),
            "path.logs": str(self.store), "indices.memory.index_buffer_size": "25%",
            "cluster.routing.allocation.disk.threshold_enabled": False,
        }))

    def unprivileged(self) -> Command:
        """OpenSearch refuses to run as root."""
        if os.geteuid():
            return []
        user = pwd.getpwnam("nobody")
        run(["chown", "-R", user.pw_uid, self.store])
        return ["setpriv", "--reuid", user.pw_uid, "--regid", user.pw_gid, "--clear-groups"]

    def start(self) -> str:
        self.port = free_port()
        self.configure()
        prefix = self.context.peers_prefix
        environment = {
            "PATH": os.defpath, "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(self.store / "config"),
            "OPENSEARCH_TMPDIR": str(self.store),
            "OPENSEARCH_JAVA_OPTS": f"-Xms{self.memory_mib}m -Xmx{self.memory_mib}m",
        }
        self.launch(self.stack, [*self.unprivileged(), prefix / "bin/opensearch"],
                    self.store / "log", lambda: self.call("GET", "/_cluster/health"),
                    cwd=self.store, env=environment)
        if not self.call("GET", f"{INDEX}*"):
            self.call("PUT", INDEX, SCHEMA)
        self.call("GET", "/_cluster/health?wait_for_status=green&timeout=300s")
        return str(self.call("GET", "/")["version"]["number"])

    def bulk(self, lines: list[bytes]) -> None:
        body = b'{"index":{}}\n'.join([b"", *lines])
        refused = self.call("POST", f"{INDEX}/_bulk?filter_path=items.*.error", body)
        if refused:
            raise Failure(f"refused a record: {refused['items'][0]}")

    def load(self) -> int:
        with ThreadPoolExecutor(CORES + 1) as pool:
            sent: list[Future[None]] = []
            for lines in self.batches(BATCH):
                sent.append(pool.submit(self.bulk, lines))
                if len(sent) > CORES + 1:
                    sent.pop(0).result()
            for future in sent:
                future.result()
        self.call("POST", f"{INDEX}/_refresh")
        return int(self.call("GET", f"{INDEX}/_count")["count"])

    def optimize(self) -> None:
        for step in "_forcemerge?max_num_segments=1", "_refresh", "_flush":
            self.call("POST", f"{INDEX}/{step}")

    def attempts(self, query: Query) -> list[bytes]:
        facets = {field: {"terms": {"field": field, "size": HITS}} for field in FACETS}
        fallback = match(" ".join(query.fallback_words()), operator="or")
        return [request(self.port, "POST", f"{INDEX}/_search",
                        {"query": clause, "size": HITS, "track_total_hits": True, "aggs": facets})
                for clause in (every_word(query), fallback)]

    def read(self, reply: Reply) -> Answer:
        hits = reply.json()["hits"]
        return answer(reply.ms, {"total": hits["total"]["value"],
                                 "hits": [hit["_source"] for hit in hits["hits"]]})
