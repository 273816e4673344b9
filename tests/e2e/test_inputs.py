"""What `pubdex index` reads, what it refuses, and its limits."""
import bz2
import gzip
import lzma
import random
import subprocess

import pytest

from helpers import DBLP, FIXTURES, RDF, Paper, made_up_papers, names, ntriples, turtle
from limits import capped_run, each

PAPERS = made_up_papers(40)
NT = ntriples(PAPERS).encode()
TTL = turtle(PAPERS).encode()
XML = (FIXTURES / "vocabularies" / "dblp.rdf").read_bytes()
LINES = NT.splitlines(keepends=True)
BOM = b"\xef\xbb\xbf"


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def shuffled(lines):
    return random.Random(1).sample(lines, len(lines))


PACKERS = {"gzip": gzip.compress, "zstd": zstd, "bzip2": bz2.compress, "xz": lzma.compress}


@pytest.fixture(scope="module")
def reference(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(PAPERS)
    return pubdex


@pytest.fixture(scope="module")
def records(reference):
    return reference.export()


@pytest.fixture
def refusal(pubdex, reference):
    """Returns the message of an update that must fail and leave no trace."""
    def refuse(*arguments, **options):
        before = reference.path.read_bytes()
        pubdex.path.write_bytes(before)
        message = pubdex.error("index", "--prune", "--force", *arguments, **options)
        assert pubdex.path.read_bytes() == before
        assert list(pubdex.path.parent.iterdir()) == [pubdex.path]
        return message
    return refuse


def test_records_are_those_written(records):
    assert {key: (record["title"], tuple(names(record)), record["venue"], record["year"],
                  record.get("doi"), record["pages"]) for key, record in records.items()} == {
        p.key: (p.title, p.authors, p.venue, p.year, p.doi, p.pages) for p in PAPERS}


@each("content", {
    "turtle": TTL,
    "n-quads": NT.replace(b" .\n", b" <http://example.org/graph> .\n"),
    "trig": TTL.replace(b" .\n", b" .\n<http://example.org/graph> {\n", 1) + b"}\n",
    "n-triples then turtle": ntriples(PAPERS[:20]).encode() + turtle(PAPERS[20:]).encode(),
    "shuffled": b"".join(shuffled(LINES)),
    "reversed": b"".join(reversed(LINES)),
    "duplicated": b"".join(shuffled(LINES * 2)),
    "relabelled": ntriples(reversed(PAPERS), label="b").encode(),
    "bom": BOM + NT,
    "crlf": NT.replace(b"\n", b"\r\n"),
    "turtle with bom and crlf": BOM + TTL.replace(b"\n", b"\r\n"),
    "no final newline": NT.rstrip(),
    "comments and blank lines": b"# start\n\n" + NT.replace(b"\n", b" # note\n\n"),
    "tabs": NT.replace(b"> ", b">\t"),
    "escapes": NT.replace("ü".encode(), b"\\u00FC"),
    "zeros after gzip": gzip.compress(NT) + bytes(700),
})
def test_spelling_does_not_matter(pubdex, write, records, content):
    pubdex.index("--strict", write("dump", content))
    assert pubdex.export() == records


@each("pack", PACKERS)
def test_compression_is_known_by_content(pubdex, write, records, pack):
    pubdex.index(write("dump.ttl", pack(NT)))
    assert pubdex.export() == records
    assert pubdex.index("-", stdin=pack(TTL))["unchanged"] == len(PAPERS)


@each("pack", PACKERS)
def test_every_member_of_an_archive_is_read(pubdex, write, records, pack):
    pubdex.index(write("dump.gz", pack(NT[:1001]) + pack(b"") + pack(NT[1001:])))
    assert pubdex.export() == records


def test_statements_split_among_files(pubdex, write, records):
    lines = shuffled(LINES)
    pubdex.index(*[write(f"{part}.nt", b"".join(lines[part::3])) for part in range(3)])
    assert pubdex.export() == records


def test_files_that_use_the_same_blank_labels(pubdex, write, records):
    pubdex.index(*[write(f"{part}.nt", ntriples(PAPERS[part::4])) for part in range(4)])
    assert pubdex.export() == records


def test_directory(pubdex, write, tmp_path, records):
    write("a.nt.gz", gzip.compress(ntriples(PAPERS[:10]).encode()))
    write("deeper/b.txt", turtle(PAPERS[10:]))
    write(".hidden/c.nt", ntriples([Paper("conf/a/Hidden", "Hidden.")]))
    write("README", "These are our papers.\n")
    write("paper.pdf", b"%PDF-1.4\n" + random.Random(1).randbytes(5000))
    assert "README: not RDF; ignored" in pubdex.run("index", tmp_path).stderr
    assert pubdex.export() == records


@pytest.mark.parametrize("syntax", [ntriples, turtle])
def test_input_of_many_chunks_on_any_number_of_threads(pubdex, write, syntax):
    papers = made_up_papers(2000)
    dump = write("dump", syntax(papers))
    assert pubdex.index("--jobs", 5, dump)["added"] == len(papers)
    assert pubdex.index("--jobs", 1, dump)["unchanged"] == len(papers)
    assert {key: tuple(names(record)) for key, record in pubdex.export().items()} == {
        paper.key: paper.authors for paper in papers}


def test_editors_stay_apart_and_a_doi_is_one(pubdex):
    pubdex.add([Paper("books/a/B", "B.", ("Zed Young",), editors=("Uma Vale", "Amy Abel"),
                      doi="10.5555/A<1>", extra=[("doi", '"10.5555/A<1>"')])])
    record = pubdex.export()["books/a/B"]
    assert (names(record), names(record, "editors"), record["doi"]) == (
        ["Zed Young"], ["Uma Vale", "Amy Abel"], "10.5555/A<1>")


@each("content, advice", {
    "empty": (b"", "empty"),
    "empty archive": (gzip.compress(b""), "empty"),
    "html": (b"<!DOCTYPE html>\n<html><body>429 Too Many Requests</body></html>", "HTML page"),
    "other xml": (b'<?xml version="1.0"?>\n<records/>', "not RDF/XML"),
    "copied text": (b"Property\tValue\ndc:title\tA Paper. (xsd:string)\n", "web page"),
    "json-ld": (b'{\n "@context": "https://schema.org"}', "convert JSON-LD"),
    "utf-16": (NT.decode().encode("utf-16"), "iconv"),
    "zip": (b"PK\3\4" + bytes(60), "unpack"),
    "noise": (random.Random(1).randbytes(5000), "binary data"),
    "comments": (b"# nothing\n", "no publication"),
    "people": (f'<https://dblp.org/pid/1> <{RDF}type> <{DBLP}Person> .\n', "no publication"),
})
def test_input_without_publications(refusal, write, content, advice):
    message = refusal(write("download.nt", content))
    assert "download.nt" in message and advice in message


def test_one_bad_input_spoils_the_run(refusal, write):
    assert "b.nt: it is an HTML" in refusal(write("a.nt", NT), write("b.nt", "<html></html>"))


def test_missing_inputs(refusal, tmp_path):
    assert "no.nt: cannot open it" in refusal(tmp_path / "no.nt")
    assert "has no files" in refusal(tmp_path)
    assert "standard input: it is empty" in refusal("-")


@each("content", {
    "in an iri": NT[:-70],
    "in a literal": NT[:NT.rindex(b'"')],
    "before the dot": NT[:-2],
    "turtle after a semicolon": TTL[:TTL.rindex(b";\n") + 2],
    "turtle in brackets": TTL[:TTL.rindex(b"]")],
    "trig in a graph": TTL.replace(b" .\n", b" .\n{\n", 1),
    "xml": XML[:-12],
    "text inside whole gzip": gzip.compress(NT[:-70]),
    **{f"{name} halfway": pack(NT)[:len(pack(NT)) // 2] for name, pack in PACKERS.items()},
    **{f"{name} last byte": pack(NT)[:-1] for name, pack in PACKERS.items()},
    **{f"{name} second member": pack(NT) + pack(NT)[:3] for name, pack in PACKERS.items()},
})
def test_input_that_is_cut_off(refusal, write, content):
    message = refusal(write("download", content))
    assert "download:" in message and "cut off" in message and "again" in message


@pytest.mark.parametrize("bad", [
    b"garbage\n", b'<http://example.org/a> <http://example.org/b> "open .\n', b"\0\0\0\n",
    f'<https://dblp.org/rec/conf/a/X> <{DBLP}title> "bad \\q escape" .\n'.encode(),
    f'<https://dblp.org/rec/conf/a/X> <{DBLP}title> "Latin-1 \xfc" .\n'.encode("latin-1"),
], ids=["garbage", "open quote", "zeros", "escape", "latin-1"])
def test_bad_line_is_skipped_and_named(pubdex, write, records, bad):
    dump = write("dump.nt", b"".join(LINES[:30] + [bad] + LINES[30:]))
    assert "dump.nt:31: " in pubdex.error("index", "--strict", dump)
    done = pubdex.run("index", dump)
    assert "dump.nt:31: " in done.stderr and "1 bad line skipped" in done.stdout
    assert pubdex.export() == records


def test_bad_turtle_statement_costs_only_itself(pubdex, write, records):
    head = turtle(PAPERS[:5])
    dump = write("dump.ttl", head + "<a:b> no:prefix 1 .\n" + turtle(PAPERS[5:]))
    assert f"dump.ttl:{len(head.splitlines()) + 1}: " in pubdex.run("index", dump).stderr
    assert pubdex.export() == records


def after_the_first_chunk(statement):
    """Unused predicates are dropped unparsed only in chunks without directives."""
    return f"@prefix ex: <a:> .\n@prefix dblp: <{DBLP}> .\n" + "#\n" * 600000 + statement


def test_turtle_that_only_looks_unused_is_kept(pubdex, write):
    pubdex.index(write("dump.ttl", after_the_first_chunk(
        '<https://dblp.org/rec/a/b> ex:x "1" ; ex:y <a:1>, "2" ; ex:z "3" ;\n'
        'dblp:title """A ; ex:y "b" ; c""" ; ex:y "4" ; dblp:pagination "5" ; ex:y "6" .\n')))
    assert [(r["title"], r["pages"]) for r in pubdex.export().values()] == [
        ('A ; ex:y "b" ; c', "5")]


@pytest.mark.parametrize("unused", ['ex:y "\\q"', "ex:y <a b>", 'no:y "1"', 'ex:y "1" "2"'])
def test_error_in_unused_turtle_is_found(pubdex, write, unused):
    dump = write("dump.ttl", after_the_first_chunk(
        f'<https://dblp.org/rec/a/b> dblp:title "A" .\n<a:s> ex:x "1" ; {unused} ; ex:z "3" .\n'))
    assert "dump.ttl:600004: " in pubdex.error("index", "--strict", dump)


def test_line_number_far_into_a_file(pubdex, write):
    dump = write("dump.nt", NT * 30 + b"garbage\n" + NT)
    assert f"dump.nt:{len(LINES) * 30 + 1}: " in pubdex.run("index", dump).stderr


def test_many_bad_lines(refusal, write):
    assert "too many bad lines" in refusal(write("dump.nt", NT + b"garbage\n" * 100 + NT))


def crowd(size):
    return Paper("conf/a/Crowd", "Crowd.", tuple(f"Given Family{n}" for n in range(size)))


def test_5000_authors(pubdex):
    paper = crowd(5000)
    pubdex.index("--jobs", 2, "-", stdin=ntriples([paper]), **capped_run(pubdex))
    assert tuple(names(pubdex.export()[paper.key])) == paper.authors
    assert pubdex.keys("--exact", 'author:"Given Family4999"') == [paper.key]


def test_identifiers_and_words_longer_than_a_xapian_term(pubdex):
    long = "x" * 400
    papers = [Paper(f"conf/a/{long}{end}", f"Word {long}{end}.", doi=f"10.5555/{long}{end}")
              for end in "ab"]
    pubdex.add(papers)
    for paper in papers:
        assert pubdex.keys(paper.key) == pubdex.keys(paper.doi) == [paper.key]
        assert paper.key in pubdex.keys("--exact", paper.title.split()[1])


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return XML.replace(b"[<!", f'[<!ENTITY e0 "laugh">{entities}<!'.encode()).replace(
        b"&amp;", b"&e10;")


@each("make, cause", {
    "line": (lambda: NT + b'<a:b> <a:c> "' + b"x" * (17 << 20) + b'" .\n', "16 MiB"),
    "endless line": (lambda: gzip.compress(NT) + gzip.compress(b"x" * (1 << 20)) * 4096, "16 MiB"),
    "brackets": (lambda: TTL + b"<a:b> <a:c> " + b"[ <a:c> " * 100000, "limit"),
    "lists": (lambda: TTL + b"<a:b> <a:c> " + b"(" * 100000, "limit"),
    "people": (lambda: turtle([crowd(20001)]), "limit is 20000"),
    "record": (lambda: ntriples([Paper("conf/a/B", "word " * (1 << 20))]), "limit"),
    "entities": (entity_bomb, "RDF/XML that is invalid"),
})
def test_past_a_limit(pubdex, refusal, write, make, cause):
    assert cause in refusal("--jobs", 2, write("dump", make()), **capped_run(pubdex))
