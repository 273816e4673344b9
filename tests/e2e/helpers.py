"""Runs pubdex, and writes records as dblp's dumps have them."""
import json
import os
import random
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
SEED_RECORDS = ROOT / "samples" / "seed-records"
DBLP = "https://dblp.org/rdf/schema#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
TIMEOUT = 120
# A sanitizer's own status, 1, would pass for "nothing found".
SANITIZER_STATUS = 99


class Pubdex:
    """The program with one index. Each call asserts the exit status: 0, unless told otherwise."""

    def __init__(self, program, path):
        self.program = program
        self.path = Path(path)

    def at(self, name):
        """The same program with another index, beside this one."""
        return Pubdex(self.program, self.path.parent / name)

    def command(self, *arguments):
        return [self.program, *map(str, arguments)]

    def environment(self, extra=None):
        """The caller's environment with this index; None in `extra` unsets a variable."""
        env = dict(os.environ, PUBDEX_INDEX=str(self.path),
                   XDG_CACHE_HOME=str(self.path.parent.parent / "cache"))
        for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
            env[name] = f"{env.get(name, '')}:exitcode={SANITIZER_STATUS}"
        env.update(extra or {})
        return {name: value for name, value in env.items() if value is not None}

    def run(self, *arguments, status=0, stdin=b"", env=None, **options):
        """Returns the finished process, with text output. `status` may be a tuple."""
        done = subprocess.run(
            self.command(*arguments), input=stdin.encode() if isinstance(stdin, str) else stdin,
            env=self.environment(env), capture_output=True, timeout=TIMEOUT, **options)
        done.stdout = done.stdout.decode(errors="surrogateescape")
        done.stderr = done.stderr.decode(errors="surrogateescape")
        allowed = status if isinstance(status, tuple) else (status,)
        assert done.returncode in allowed, f"{arguments}: {done.returncode}\n{done.stderr}"
        return done

    def start(self, *arguments, env=None, **options):
        """Returns the running process, with binary pipes."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            self.command(*arguments), env=self.environment(env), **{**pipes, **options})

    def error(self, *arguments, **options):
        """Returns the message of a command that must fail."""
        return self.run(*arguments, status=2, **options).stderr

    def index(self, *arguments, **options):
        """Returns the summary."""
        return json.loads(self.run("index", "--json", *arguments, **options).stdout)

    def add(self, papers, *arguments):
        """Indexes the papers from standard input, and returns the summary."""
        return self.index(*arguments, "-", stdin=ntriples(papers))

    def search(self, *arguments):
        """Returns the search reply."""
        return json.loads(self.run("search", "--format", "json", *arguments, status=(0, 1)).stdout)

    def keys(self, *arguments):
        """Returns the keys of a search's hits, in order."""
        return [hit["key"] for hit in self.search(*arguments)["hits"]]

    def batch(self, queries, *arguments):
        """Returns the reply to each query, from one process."""
        lines = "".join(f"{query}\n" for query in queries)
        return json_lines(self.run("search", "--batch", *arguments, stdin=lines).stdout)

    def export(self, *arguments):
        """Returns the records, by key."""
        records = json_lines(self.run("export", "--format", "jsonl", *arguments).stdout)
        by_key = {record["key"]: record for record in records}
        assert len(by_key) == len(records)
        return by_key


def sections(data):
    """An index's sections, as docs/format.md describes them: tag -> (offset, size, is stored)."""
    count = struct.unpack_from("<Q", data, len(data) - 32)[0]
    entries = struct.iter_unpack("<23s?QQQ", data[-32 - 48 * count:-32])
    return {tag.rstrip(b"\0").decode(): (offset, size, stored)
            for tag, stored, offset, size, _ in entries}


def flipped(data, at, bits=0xFF):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1:]


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def names(record, role="authors"):
    return [person.get("name") for person in record.get(role, [])]


def literal(value):
    return json.dumps(str(value), ensure_ascii=False)


def person_iri(name):
    return f"https://dblp.org/pid/00/{quote(name.replace(' ', '_'))}"


@dataclass(frozen=True)
class Paper:
    """A dblp record. A person is a name, or a pair of a name and a pid such as "78/459-1"."""

    key: str
    title: str
    authors: tuple = ("Ada Lovelace",)
    venue: str = "TEST"
    year: int = 2020
    type: str = "Inproceedings"
    editors: tuple = ()
    doi: str = None
    pages: str = None
    volume: str = None
    number: str = None
    # More statements, as pairs of a property of dblp's schema and an N-Triples term.
    extra: tuple = ()

    @property
    def iri(self):
        return f"https://dblp.org/rec/{self.key}"

    def statements(self):
        """The record's own pairs of predicate and object."""
        yield f"<{RDF}type>", f"<{DBLP}Publication>"
        yield f"<{RDF}type>", f"<{DBLP}{self.type}>"
        for name, value in (
                ("title", self.title), ("publishedIn", self.venue),
                ("yearOfPublication", self.year), ("pagination", self.pages),
                ("publishedInJournalVolume", self.volume),
                ("publishedInJournalVolumeIssue", self.number)):
            if value:
                yield f"<{DBLP}{name}>", literal(value)
        if self.doi:
            yield f"<{DBLP}doi>", f"<https://doi.org/{quote(self.doi)}>"
        for name, term in self.extra:
            yield f"<{DBLP}{name}>", term

    def signatures(self):
        """For each person: the record's link to them, and the pairs of their signature."""
        for role, link, people in (("Author", "authoredBy", self.authors),
                                   ("Editor", "editedBy", self.editors)):
            for rank, person in enumerate(people, 1):
                name, iri = ((person, person_iri(person)) if isinstance(person, str)
                             else (person[0], f"https://dblp.org/pid/{person[1]}"))
                yield (f"<{DBLP}{link}>", f"<{iri}>"), [
                    (f"<{RDF}type>", f"<{DBLP}{role}Signature>"),
                    (f"<{DBLP}signatureDblpName>", literal(name)),
                    (f"<{DBLP}signatureCreator>", f"<{iri}>"),
                    (f"<{DBLP}signatureOrdinal>", literal(rank))]


def ntriples(papers, label="sig"):
    """Blank nodes are numbered from _:{label}1."""
    lines, count = [], 0
    for paper in papers:
        subject = f"<{paper.iri}>"
        lines += [(subject, *pair) for pair in paper.statements()]
        for link, pairs in paper.signatures():
            count += 1
            node = f"_:{label}{count}"
            lines += [(subject, *link), (subject, f"<{DBLP}hasSignature>", node)]
            lines += [(node, *pair) for pair in pairs]
    return "".join(f"{' '.join(line)} .\n" for line in lines)


def turtle(papers):
    def listed(pairs, separator):
        return separator.join(
            " ".join(f"dblp:{term[len(DBLP) + 1:-1]}" if term.startswith(f"<{DBLP}") else term
                     for term in pair) for pair in pairs)

    blocks = [f"@prefix dblp: <{DBLP}> .\n"]
    for paper in papers:
        pairs = list(paper.statements())
        for link, signature in paper.signatures():
            pairs += [link, ("dblp:hasSignature", f"[ {listed(signature, ' ; ')} ]")]
        blocks.append(f"<{paper.iri}>\n  " + listed(pairs, " ;\n  ") + " .\n")
    return "\n".join(blocks)


WORDS = ("graph network learning query index parallel cache gradient scheduling storage neural "
         "compiler proof stream privacy kernel sparse robust model search database quantum").split()
GIVEN_NAMES = "Ada Sen Jürgen Grace Wei Edsger Barbara Yang Leslie Zoë".split()
FAMILY_NAMES = "Liu Müller Hopper Wang Liskov Gray Lamport Núñez Knuth Chen Codd Tarjan".split()
VENUES = ("ICML", "VLDB", "OSDI", "SIGIR", "POPL")


def made_up_paper(number, rng):
    """Its title ends in a word that no other has: "w{number}x"."""
    venue = VENUES[number % len(VENUES)]
    people = [f"{given} {family}" for given, family in
              zip(rng.sample(GIVEN_NAMES, rng.randint(1, 4)), rng.sample(FAMILY_NAMES, 4))]
    title = " ".join(rng.sample(WORDS, rng.randint(2, 6))).capitalize()
    return Paper(f"conf/{venue.lower()}/P{number}", f"{title} w{number}x.", tuple(people), venue,
                 rng.randint(2015, 2024), doi=f"10.5555/p.{number}" if number % 3 else None,
                 pages=f"{number + 1}-{number + 9}")


def made_up_papers(count, seed=0):
    rng = random.Random(seed)
    return [made_up_paper(number, rng) for number in range(count)]
