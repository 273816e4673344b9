"""How good the top ten is: for topics among all real records, and for CACM's questions."""

import gzip
import json
import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from .. import queries
from ..context import CORPUS_SIZES, FITTED_TOPICS, Context
from ..engines.bm25 import PEERS
from ..engines.pubdex import Pubdex
from ..inputs import Inputs
from ..queries import HITS, STOP_WORDS, Query
from ..system import Json, progress, run
from ..tables import Report, Table, Target

ALL_REAL_RECORDS = 3_249_939
PHRASES = 500


def ask(pubdex: Pubdex, asked: Sequence[Query]) -> list[list[Json]]:
    done = run(pubdex.command("search", "--batch"), stdin="".join(f"{q.text}\n" for q in asked))
    return [json.loads(line)["hits"] for line in done.output.splitlines()]


def first_right(pubdex: Pubdex, asked: Sequence[Query]) -> list[float]:
    """The place of each query's first right hit, from 1; infinite if the top ten has none."""
    return [next((n for n, hit in enumerate(hits, 1) if hit["key"] in query.right), math.inf)
            for query, hits in zip(asked, ask(pubdex, asked), strict=True)]


def judge_topics(pubdex: Pubdex, topics: queries.Classes) -> Json:
    places = {name: first_right(pubdex, asked) for name, asked in topics.items()}
    return {name: {"topics": len(found), "found": 100 * fmean(place <= HITS for place in found),
                   "reciprocal": fmean(1 / place for place in found)}
            for name, found in places.items()}


def frequent_phrases(table: Path, citations: Path) -> list[Query]:
    """The commonest pairs of words in titles with a count, each with its most cited titles."""
    with gzip.open(citations, "rt") as file:
        counts = {key: int(count) for key, count in map(str.split, file)}
    titles: dict[str, list[str]] = {}
    with table.open(encoding="utf-8", newline="\n") as rows:
        for key, _, _, _, title, *_ in (row.split("\t") for row in rows):
            words = re.findall(r"\w+", title.lower()) if key in counts else []
            for pair in sorted(set(zip(words, words[1:]))):
                if all(len(word) > 2 and word not in STOP_WORDS for word in pair):
                    titles.setdefault(" ".join(pair), []).append(key)
    phrases = []
    for phrase, _ in Counter({p: len(keys) for p, keys in titles.items()}).most_common(PHRASES):
        most = max(counts[key] for key in titles[phrase])
        most_cited = tuple(key for key in titles[phrase] if counts[key] == most)
        phrases.append(Query("phrase", phrase, most_cited))
    return phrases


def measure_topics(context: Context, data: Path) -> Json:
    inputs = Inputs(ALL_REAL_RECORDS, context.options.work, context.scratch, context.options.tools)
    make = [inputs.tools / "make-dump", "--records", ALL_REAL_RECORDS, "--all-real"]
    pubdex = Pubdex(context.options.pubdex, context.scratch / "real.pubdex")
    pubdex.ingest(inputs.cached("-real.xml.gz", [*make, "--format", "xml"]))
    topics = queries.read(data / "landmarks.tsv") | queries.read(FITTED_TOPICS)
    without_counts = judge_topics(pubdex, topics)
    citations = data / "citation-counts.tsv.gz"
    pubdex.measured("index", "--citations", citations)
    phrases = frequent_phrases(inputs.cached("-real.tsv", [*make, "--format", "tsv"]), citations)
    figures = {"without counts": without_counts, "with counts": judge_topics(pubdex, topics),
               "most cited": 100 * fmean(place <= 3 for place in first_right(pubdex, phrases))}
    pubdex.file.unlink()
    return figures


def mean_ndcg(questions: Sequence[Query], answers: Sequence[Sequence[str]]) -> float:
    gains = [1 / math.log2(place + 2) for place in range(HITS)]
    return fmean(sum(gain for gain, key in zip(gains, keys) if key in question.right)
                 / sum(gains[:len(question.right)])
                 for question, keys in zip(questions, answers, strict=True))


def all_text(record: Json) -> str:
    return " ".join([record["title"], *(author["name"] for author in record.get("authors", [])),
                     *record.get("keywords", []), record.get("abstract", "")])


def measure_questions(context: Context, data: Path) -> Json:
    pubdex = Pubdex(context.options.pubdex, context.scratch / "cacm.pubdex")
    pubdex.ingest(data / "cacm.ttl.gz")
    questions = queries.read(data / "cacm-queries.tsv")["cacm"]
    answers = {"pubdex": [[hit["key"] for hit in hits] for hits in ask(pubdex, questions)]}
    exported = run(pubdex.command("export", "--format", "jsonl")).output
    records = [json.loads(line) for line in exported.splitlines()]
    for name, ask_peer in PEERS.items():
        if name.lower() in context.options.peers:
            found = ask_peer(context, list(map(all_text, records)), [q.text for q in questions])
            answers[name] = [[records[number]["key"] for number in numbers] for numbers in found]
    return {name: mean_ndcg(questions, keys) for name, keys in answers.items()}


def measure(context: Context) -> Json:
    """Its records are its own, so of several sizes it runs at one."""
    if context.records not in CORPUS_SIZES and len(context.options.records) > 1:
        progress(f"  left to {CORPUS_SIZES.start:,} records")
        return {}
    data = context.inputs.citations().parent
    return {"questions": measure_questions(context, data), **measure_topics(context, data)}


def report(results: Json) -> Report:
    figures = results["ranking"]
    yield Table(f"Topics, among all {ALL_REAL_RECORDS:,} real records",
                ["", "Topics", "A landmark in the top ten, %", "Mean reciprocal rank"],
                [[f"{label}, {counts}", *figures[counts][name].values()]
                 for name, label in (("landmark", "Held out"), ("topic", "Fitted to"))
                 for counts in ("without counts", "with counts")])
    plain, counted = figures["without counts"]["landmark"], figures["with counts"]["landmark"]
    yield Target("A landmark in the top ten", plain["found"], 80, "%")
    yield Target("Its mean reciprocal rank", plain["reciprocal"], 0.5, "")
    for name, label in ("found", "A landmark in the top ten"), ("reciprocal", "Reciprocal rank"):
        yield Target(f"{label}, with counts over without", counted[name] / plain[name], 1)
    yield Target("A phrase's most cited title in the top three", figures["most cited"], 90, "%")
    ndcg = figures["questions"]
    yield Table("CACM's questions", ["", "nDCG@10"], list(ndcg.items()))
    if peers := {name: float(ndcg[name]) for name in PEERS if name in ndcg}:
        best = max(peers, key=lambda name: peers[name])
        yield Target("CACM, nDCG@10", ndcg["pubdex"] / peers[best], 1.05, note=f"against {best}")
