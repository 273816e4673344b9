"""A peer's life: start, load within the limit, be measured, and leave nothing behind."""

import json
import shutil
import signal
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from ..context import Context
from ..queries import Query
from ..system import FAILURES, MEMORY, MIB, Failure, Json, preload, progress, run
from ..timing import Answer, Ask, time_beside
from .server import Server

SHORT_PREFIX = 3  # Prefixes of up to this many letters are indexed as terms.
FACETS = ["authors.name", "venue", "year", "type"]
DISK_RESERVE = 2048 * MIB
LOADED = "loaded.json"  # In a store whose loading has finished, with its figures.


class Peer(ABC):
    name: str
    warm_up = 1  # In units of --cap. A JVM needs longer, to compile its hot code.

    def __init__(self, context: Context, store: Path, stack: ExitStack) -> None:
        """Whatever the peer writes goes under `store`, and whatever it starts, on `stack`."""
        self.context, self.store, self.stack = context, store, stack
        self.data = store / "data"
        self.records = context.exported()
        self.memory_mib = min(MEMORY // 3, 2048 * MIB + 2 * self.records.stat().st_size) // MIB

    @abstractmethod
    def start(self) -> str:
        """Get ready to load, and give the version. Not timed."""

    @abstractmethod
    def load(self) -> int:
        """Make the records searchable, and count them."""

    def optimize(self) -> None:
        """Merge the index for reading. Not timed."""

    @abstractmethod
    def ask(self, queries: Sequence[Query]) -> list[Answer]:
        """Get ten hits with their stored records, and the exact total, for each query."""

    def batches(self, size: int) -> Iterator[list[bytes]]:
        with self.records.open("rb") as file:
            while lines := file.readlines(size):
                yield lines

    def time_beside(self, ours: Ask) -> Json:
        context = self.context
        return time_beside(ours, self.ask, context.workload, self.warm_up * context.cap,
                           context.rounds, context.cap)


class PeerServer(Server, Peer):
    """A peer that is asked over HTTP."""


AnyPeer = TypeVar("AnyPeer", bound=Peer)


@contextmanager
def limited(seconds: float, store: Path) -> Iterator[None]:
    """Interrupt the block when its time is up or the disk is nearly full."""
    deadline = time.monotonic() + seconds

    def watch(*_: object) -> None:
        if time.monotonic() > deadline:
            raise Failure(f"stopped, still loading after the limit of {seconds:g} s")
        if shutil.disk_usage(store).free < DISK_RESERVE:
            raise Failure("stopped while loading, with the disk nearly full")
        signal.alarm(1)

    signal.signal(signal.SIGALRM, watch)
    signal.alarm(1)
    try:
        yield
    finally:
        signal.alarm(0)


def timed_load(peer: Peer) -> float:
    expected = int(run(["wc", "-l", peer.records]).output.split()[0])
    preload(peer.records)
    start = time.perf_counter()
    with limited(peer.context.options.load_limit, peer.store):
        count = peer.load()
    seconds = time.perf_counter() - start
    if count != expected:
        raise Failure(f"loaded {count} of {expected} records")
    progress(f"  loaded in {seconds:.1f} s")
    return seconds


def load(peer: Peer) -> Json:
    seconds = timed_load(peer)
    peer.optimize()
    return {"seconds": seconds, "bytes": int(run(["du", "-sB1", peer.data]).output.split()[0])}


@contextmanager
def store_for(context: Context, name: str) -> Iterator[Path]:
    store = context.inputs.path(f"-{name.lower()}")
    if not (context.options.keep_peers and (store / LOADED).exists()):
        shutil.rmtree(store, ignore_errors=True)
        store.mkdir()
    try:
        yield store
    finally:
        if not context.options.keep_peers:
            shutil.rmtree(store)


def prepare(peer: Peer) -> Json:
    version, loaded = peer.start(), peer.store / LOADED
    kept = loaded.exists()
    if not kept:
        loaded.write_text(json.dumps(load(peer)))
    preload(peer.data)
    return {"version": version, "kept": kept, **json.loads(loaded.read_text())}


def measure_peers(context: Context, kinds: Iterable[type[AnyPeer]],
                  measure: Callable[[AnyPeer], Json]) -> Json:
    """The figures of each chosen peer, by name. One that fails has an "error"."""
    peers: Json = {}
    for kind in kinds:
        if kind.name.lower() not in context.options.peers:
            continue
        progress(kind.name)
        figures = peers[kind.name] = {}
        with store_for(context, kind.name) as store, ExitStack() as stack:
            try:
                peer = kind(context, store, stack)
                figures.update(prepare(peer))
                figures.update(measure(peer))
            except FAILURES as error:
                progress(f"  {error}")
                figures["error"] = str(error)
    return peers
