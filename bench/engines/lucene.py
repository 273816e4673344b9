"""Lucene, called in-process by the Java programs in java/, with OpenSearch's jars."""

from collections.abc import Sequence
from pathlib import Path

from ..queries import HITS, Query
from ..system import Command, Json, run
from ..timing import Answer, Ask, answer
from .peer import SHORT_PREFIX, Peer
from .pipe import piped


def line(query: Query) -> str:
    mode = "phrase" if query.phrase else "prefix" if query.prefix else "words"
    return "\t".join([mode, query.text, " ".join(query.fallback_words())])


def jar(prefix: Path, name: str) -> Path:
    return next(prefix.glob(f"libexec/opensearch/lib/{name}-[0-9]*.jar"))


def compile_java(prefix: Path, folder: Path) -> str:
    """Compile the programs into a folder, and give their class path."""
    jars = [jar(prefix, name) for name in ("lucene-core", "lucene-analysis-common", "jackson-core")]
    class_path = ":".join(map(str, [folder, *jars]))
    sources = Path(__file__).with_name("java").glob("*.java")
    run([prefix / "bin/javac", "-cp", class_path, "-d", folder, *sources])
    return class_path


class Lucene(Peer):
    name = "Lucene"
    warm_up = 5

    def start(self) -> str:
        prefix = self.context.peers_prefix
        self.class_path = compile_java(prefix, self.store)
        return jar(prefix, "lucene-core").stem.removeprefix("lucene-core-")

    def java(self, main: str, *arguments: object) -> Command:
        return [self.context.peers_prefix / "bin/java", f"-Xmx{self.memory_mib}m",
                "-XX:+UseParallelGC", "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED", f"-DshortPrefix={SHORT_PREFIX}",
                "-cp", self.class_path, main, self.data, *arguments]

    def load(self) -> int:
        return int(run(self.java("Load", self.records)).output)

    def optimize(self) -> None:
        run(self.java("Load"))

    def time_beside(self, ours: Ask) -> Json:
        self.exchange = self.stack.enter_context(piped(self.java("Search", HITS)))
        self.exchange([line(Query("word", "ready"))])  # Start-up is not part of the warm-up.
        return super().time_beside(ours)

    def ask(self, queries: Sequence[Query]) -> list[Answer]:
        replies = self.exchange([line(query) for query in queries])
        return [answer(reply["took_ms"], reply) for _, reply in replies]
