"""Generated inputs, made when they are missing and kept in the work directory."""

import sys
from dataclasses import dataclass
from pathlib import Path

from .system import Command, Failure, pipeline, progress, run

CORPUS_RECORDS = 704_598  # Past these, make-dump needs --all-real to go on with real ones.

# What follows the number of records in a file's name, and the make-dump options that write it.
DUMPS: dict[str, list[str]] = {
    ".tsv": ["--format", "tsv"],
    ".nt.gz": [],
    "-m1.nt.gz": ["--month", "1"],
    "-m1-relabelled.nt.gz": ["--month", "1", "--relabel"],
    ".ttl.gz": ["--format", "ttl"],
    "-m1.ttl.gz": ["--format", "ttl", "--month", "1"],
    ".xml.gz": ["--format", "xml"],
    "-m1.xml.gz": ["--format", "xml", "--month", "1"],
    "-l3s.nt.gz": ["--vocabulary", "l3s"],
}


@dataclass
class Inputs:
    records: int
    work: Path
    scratch: Path
    tools: Path

    def path(self, suffix: str) -> Path:
        return self.work / f"{self.records}{suffix}"

    def cached(self, suffix: str, command: Command) -> Path:
        """The command's output. It gets its name only once it is whole."""
        path = self.path(suffix)
        if not path.exists():
            if Path(f"{path}.part").exists():
                raise Failure(f"{path}.part is still being written: wait for it, or delete it")
            progress(f"writing {path.name}")
            draft = self.scratch / path.name
            with draft.open("wb") as file:
                run(pipeline(command, ["gzip"]) if path.suffix == ".gz" else command, stdout=file)
            draft.rename(path)
        return path

    def dump(self, suffix: str) -> Path:
        return self.cached(suffix, [self.tools / "make-dump", "--records", self.records,
                                    *["--all-real"] * (self.records > CORPUS_RECORDS),
                                    *DUMPS[suffix]])

    def schema_org(self) -> Path:
        converter = Path(__file__).with_name("schema_org.py")
        return self.cached("-schema.nt.gz", [sys.executable, converter, self.dump(".tsv")])

    def queries(self, seed: int, each: int) -> Path:
        command = [self.tools / "make-queries", self.dump(".tsv"), "--seed", seed, "--each", each]
        return self.cached(f"-queries-{seed}-{each}.tsv", command)

    def citations(self) -> Path:
        return self.tools.parent / "data/relevance/scholar-citations.tsv"
