"""What every section works with at one size: options, inputs, queries and the index."""

import json
from argparse import Namespace
from functools import cached_property
from pathlib import Path

from . import queries
from .engines.pubdex import Pubdex
from .inputs import CORPUS_RECORDS, Inputs
from .system import Json, progress, run

CORPUS_SIZES = range(700_000, CORPUS_RECORDS + 1)  # Relevance is judged at one of these.
FITTED_TOPICS = Path(__file__).with_name("topics.tsv")


class Context:
    def __init__(self, options: Namespace, records: int, scratch: Path) -> None:
        self.options = options
        self.records = records
        self.scratch = scratch
        self.cap: float = options.cap
        self.rounds: int = options.rounds
        self.inputs = Inputs(records, options.work, scratch, options.tools)
        self.pubdex = Pubdex(options.pubdex, self.inputs.path("-bench.pubdex"))

    def build_index(self) -> Json:
        """Build the index that the sections use, and give that build's figures."""
        figures = self.inputs.path("-bench.json")
        if not (self.options.reuse_index and figures.exists() and self.pubdex.file.exists()):
            for stale in figures, self.pubdex.file, self.inputs.path(".jsonl"):
                stale.unlink(missing_ok=True)
            figures.write_text(json.dumps(self.pubdex.ingest(self.inputs.dump(".nt.gz"))))
        return dict(json.loads(figures.read_text()))

    def exported(self) -> Path:
        return self.inputs.cached(".jsonl", self.pubdex.command("export", "--format", "jsonl"))

    def citations(self, held_out: bool) -> queries.Classes:
        """Nothing at a size that lacks the cited papers."""
        path = self.inputs.citations()
        usable = self.records >= CORPUS_SIZES.start and path.exists()
        return queries.read_citations(path, held_out) if usable else {}

    def topics(self, held_out: bool) -> queries.Classes:
        """Nothing at a size where few of them would match."""
        landmarks = self.inputs.citations().with_name("landmarks.tsv")
        usable = self.records >= CORPUS_SIZES.start and landmarks.exists()
        return queries.read_topics(landmarks if held_out else FITTED_TOPICS) if usable else {}

    @cached_property
    def workload(self) -> queries.Workload:
        each = self.options.each
        classes = queries.read(self.inputs.queries(self.options.seed, each))

        def half(timed: bool) -> queries.Classes:
            real = self.citations(timed) | self.topics(timed)
            return ({kind: qs[timed::2] for kind, qs in classes.items()}
                    | {kind: qs[:each // 2] for kind, qs in real.items()})

        return queries.Workload(warm_up=half(False), timed=half(True))

    @cached_property
    def peers_prefix(self) -> Path:
        prefix: Path = self.options.peers_prefix or self.options.work / "peers"
        if not self.options.peers_prefix and not (prefix / "bin/opensearch").exists():
            progress(f"installing the peers in {prefix}")
            run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge",
                 "meilisearch", "opensearch"])
        return prefix
