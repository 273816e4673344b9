"""BM25 in the peers: for each question, the numbers of the texts that rank highest for any word."""

import json
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..context import Context
from ..queries import HITS, STOP_WORDS
from ..system import run
from .lucene import compile_java

Answers = list[list[int]]


def ask_sqlite(context: Context, texts: Sequence[str], questions: Sequence[str]) -> Answers:
    def any_word(question: str) -> str:
        words = re.findall(r"\w+", question.lower())
        return " OR ".join(f'"{word}"' for word in words if word not in STOP_WORDS)

    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = 'porter')")
        database.executemany("INSERT INTO texts(rowid, text) VALUES (?, ?)", enumerate(texts))
        search = f"SELECT rowid FROM texts(?) ORDER BY rank LIMIT {HITS}"
        return [[row[0] for row in database.execute(search, [any_word(q)])] for q in questions]


def ask_lucene(context: Context, texts: Sequence[str], questions: Sequence[str]) -> Answers:
    file: Path = context.scratch / "texts.txt"
    file.write_text("".join(" ".join(text.split()) + "\n" for text in texts), encoding="utf-8")
    class_path = compile_java(context.peers_prefix, context.scratch)
    done = run([context.peers_prefix / "bin/java", "-cp", class_path, "Questions", file, HITS],
               stdin="".join(f"{question}\n" for question in questions))
    return [json.loads(line) for line in done.output.splitlines()]


PEERS = {"SQLite": ask_sqlite, "Lucene": ask_lucene}
