"""Odd input gets the same limits in every syntax, linear time, and a message with the cause."""
import gzip

import pytest

from helpers import FIXTURES, RDF, made_up_papers, names, ntriples, turtle
from limits import capped_run, each

FAULTS = FIXTURES / "faults"
DC = "http://purl.org/dc/terms/"
PAPER = f'<a:p> <{DC}title> "Tides" .\n<a:p> <{DC}creator> "Zoë Abel" .\n'


def rdf_xml(inside, encoding="UTF-8"):
    return (f'<?xml version="1.0" encoding="{encoding}"?>\n'
            f'<rdf:RDF xmlns:rdf="{RDF}" xmlns:dc="{DC}">\n<rdf:Description rdf:about="a:p">\n'
            f'<dc:title>Tides</dc:title><dc:creator>Zoë Abel</dc:creator>\n{inside}\n'
            '</rdf:Description>\n</rdf:RDF>\n')


def authors(pubdex):
    return [names(record) for record in pubdex.export().values()]


@pytest.mark.parametrize("name", ["new-serd.nt", "new-serd-midline.nt"])
def test_a_stray_token_costs_one_line(pubdex, name):
    done = pubdex.run("index", "--jobs", 2, FAULTS / name, **capped_run(pubdex))
    assert f"{name}:3: " in done.stderr
    assert authors(pubdex) == [["Amy Abel"]]


def test_a_statement_without_its_dot_costs_only_itself(pubdex, write):
    papers = made_up_papers(3)
    text = turtle(papers).replace("] .\n", "]\n", 1)
    assert pubdex.index(write("a.ttl", text))["skipped_lines"] == 1
    assert pubdex.export().keys() == {paper.key for paper in papers[1:]}


def test_the_line_of_broken_xml(pubdex, write):
    assert "bad-xml-line.rdf:8: " in pubdex.error("index", FAULTS / "bad-xml-line.rdf")
    for broken in ("<dc:a>Salt & Reed</dc:a>", '<dc:a rdf:ID="1"/>', "<no:a/>"):
        far = write("far.rdf", "\n\n" + rdf_xml("<dc:b>text</dc:b>\n" * 3000 + broken))
        assert "far.rdf:3007: " in pubdex.error("index", far, env={"PUBDEX_SHRINK": "100"})


@pytest.mark.parametrize("declared, codec", [
    ("UTF-16", "utf-16"), ("UTF-16", "utf-16-be"), ("ISO-8859-1", "latin-1")])
def test_xml_in_the_encoding_that_it_declares(pubdex, write, declared, codec):
    mark = "\ufeff" * codec.endswith("be")
    text = mark + rdf_xml("<dc:b>text</dc:b>\n" * 300, declared)
    pubdex.index("--strict", write("a.rdf", text.encode(codec)), env={"PUBDEX_SHRINK": "999"})
    assert authors(pubdex) == [["Zoë Abel"]]


@each("text", {"turtle": f"@prefix : <a:> . {PAPER}", "n-triples": PAPER})
@each("codec, cause", {"latin-1": ("latin-1", "Latin-1"), "utf-16": ("utf-16", "UTF-16")})
def test_another_encoding_is_named(pubdex, write, text, codec, cause):
    assert cause in pubdex.error("index", write("a", text.encode(codec)))


@each("content, cause", {
    "utf-16": ("title dc:a\n".encode("utf-16"), "UTF-16"),
    "utf-16 unmarked": ("title dc:a\n".encode("utf-16-le"), "UTF-16"),
    "latin-1": ('class book "Thèse"\n'.encode("latin-1"), "Latin-1"),
    "cr": (b"# Mine\rtitle dc:a\r", "carriage return"),
})
def test_a_mapping_that_is_not_lines_of_utf8(pubdex, write, content, cause):
    assert cause in pubdex.error("index", "--mapping", write("my.map", content), "-", stdin=PAPER)


def test_lines_that_end_in_a_carriage_return(pubdex, write):
    papers = made_up_papers(30)
    dump = write("a.nt", ("# mine\n" + ntriples(papers)).replace("\n", "\r"))
    assert pubdex.index("--strict", dump, env={"PUBDEX_SHRINK": "100"})["added"] == len(papers)


def test_links_in_a_directory(pubdex, write, tmp_path):
    write("0/a.nt", PAPER)
    write("0/notes.txt", "(" * 100)
    folders = [tmp_path / str(number) for number in range(12)]
    for folder in folders:
        folder.mkdir(exist_ok=True)
        for other in folders:
            (folder / f"to-{other.name}").symlink_to(other)
    (tmp_path / "paper.pdf").symlink_to("gone.pdf")
    assert pubdex.index("--jobs", 2, tmp_path, **capped_run(pubdex))["added"] == 1
    (tmp_path / "more.ttl").symlink_to("gone.ttl")
    assert "more.ttl: cannot open it: broken link" in pubdex.error("index", tmp_path)


def long_literal(start, piece, end):
    before, after = rdf_xml(f"{start}|{end}").encode().split(b"|")
    return (gzip.compress(before) + gzip.compress(piece * ((1 << 20) // len(piece))) * 600
            + gzip.compress(after))


@each("make, cause", {
    "text": (lambda: long_literal("<dc:a>", b"x", "</dc:a>"), "16 MiB"),
    "markup": (lambda: long_literal('<dc:a rdf:parseType="Literal">', b"<b>" + b"x" * 999 + b"</b>",
                                    "</dc:a>"), "4 MiB"),
    "cdata": (lambda: long_literal("<dc:a><![CDATA[", b"x", "]]></dc:a>"), "10 MB"),
    "nesting": (lambda: rdf_xml("<dc:a><rdf:Description>" * 100000), "64 deep"),
    "attributes": (lambda: rdf_xml("<dc:a " + " ".join(f'dc:a{n}=""' for n in range(1001)) + "/>"),
                   "1,000 attributes"),
    "base": (lambda: f"@base <{'x' * 999}/> .\n" * 100 + PAPER, "64 KiB"),
})
def test_past_a_limit(pubdex, write, make, cause):
    assert cause in pubdex.error("index", "--jobs", 2, write("dump", make()), **capped_run(pubdex))


def test_many_prefixes(pubdex, write):
    prefixes = "".join(f"@prefix p{number}: <{DC}> .\n" for number in range(80000))
    dump = write("a.ttl", prefixes + '<a:p> p7:title "Tides"; p79999:creator "Amy Abel" .')
    pubdex.index("--strict", "--jobs", 2, dump, **capped_run(pubdex))
    assert authors(pubdex) == [["Amy Abel"]]


def test_many_articles_that_each_add_to_their_journal(pubdex, write):
    count = 50000
    dump = write("a.ttl", f'@prefix : <{DC}> . <a:j> :title "Seas" .\n' + "".join(
        f'<a:{n}> :title "T{n}"; :creator "A"; :isPartOf <a:j> . <a:j> :date "2000-{n}" .\n'
        for n in range(count)))
    assert pubdex.index("--jobs", 2, "--dry-run", dump, **capped_run(pubdex))["added"] == count
