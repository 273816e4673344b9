"""Files that are right alone are right together, and a dump that is split equals the whole."""
import random

import pytest

from helpers import FIXTURES, RDF, made_up_papers, names, ntriples

FAULTS = FIXTURES / "faults"
DC, FOAF = "http://purl.org/dc/terms/", "http://xmlns.com/foaf/0.1/"
ZOTERO = "http://www.zotero.org/namespaces/export#"
PRISM = "http://prismstandard.org/namespaces/1.2/basic/"


def authors(pubdex):
    return {record["title"]: names(record) for record in pubdex.export().values()}


def test_exports_that_share_a_journal(pubdex):
    pubdex.index(FAULTS / "zotero-one-journal")
    assert {record["title"]: (record["volume"], record["number"], record.get("doi"))
            for record in pubdex.export().values()} == {
        "Customer loyalty": ("78", "1", "10.5555/aaa"), "Shelf space": ("95", "4", "10.5555/bbb"),
        "Old pricing study": ("51", "2", None)}


def test_exports_whose_chapters_have_their_books_iri(pubdex, write):
    chapter = (f'<urn:isbn:9783161484100> <{ZOTERO}itemType> "bookSection"; '
               f'<{DC}title> "%s"; <{DC}creator> "%s" .')
    pubdex.index(write("a.ttl", chapter % ("Tides", "Zoe Okafor")),
                 write("b.ttl", chapter % ("Silt", "Ada Brandt")))
    assert authors(pubdex) == {"Tides": ["Zoe Okafor"], "Silt": ["Ada Brandt"]}


def test_one_label_for_different_people(pubdex):
    pubdex.index(FAULTS / "same-labels")
    assert authors(pubdex) == {"Tide tables": ["Zoe Okafor"], "Harbour silt": ["Bo Chen"]}


@pytest.mark.parametrize("size", range(1, 5))
def test_a_split_with_a_shared_person(pubdex, write, size):
    lines = (FAULTS / "split-shared.nt").read_text().splitlines(keepends=True)
    pubdex.index(*[write(f"x{start}", "".join(lines[start:start + size]))
                   for start in range(0, len(lines), size)])
    assert authors(pubdex) == {"Tide tables": ["Zoe Okafor"], "Harbour silt": ["Zoe Okafor"]}


def test_people_in_a_file_of_their_own(pubdex, write):
    pubdex.index(write("a.ttl", f'<a:p> <{DC}title> "Tides"; <{DC}creator> <a:zoe> .'),
                 write("b.ttl", f'<a:zoe> <{FOAF}name> "Zoe Okafor"; a <{FOAF}Person> .'))
    assert authors(pubdex) == {"Tides": ["Zoe Okafor"]}


def collection(name, rng, is_zotero):
    """The lines of a few papers, with labels from _:b0 on, and what each paper must be."""
    lines, expected, labels = [], {}, (f"_:b{number}" for number in range(100))

    def describe(node, *pairs):
        lines.extend(f"{node} <{predicate}> {value} .\n" for predicate, value in pairs)

    def person():
        node, family = next(labels), f"{name}{len(lines)}"
        describe(node, (f"{RDF}type", f"<{FOAF}Person>"), *rng.choice([
            [(f"{FOAF}name", f'"Amy {family}"')],
            [(f"{FOAF}givenName", '"Amy"'), (f"{FOAF}familyName", f'"{family}"')]]))
        return node, f"Amy {family}"

    for number in range(rng.randint(1, 3)):
        title, volume = f"{name} {number}", str(rng.randrange(100))
        paper = rng.choice([f"<urn:x:{name}{number}>", next(labels)])
        journal = "<urn:issn:0000-0000>" if is_zotero and not number else next(labels)
        author, author_name = person()
        describe(paper, (f"{DC}title", f'"{title}"'), (f"{DC}creator", author),
                 (f"{DC}isPartOf", journal))
        if is_zotero:
            describe(paper, (f"{ZOTERO}itemType", '"journalArticle"'))
        describe(journal, (f"{RDF}type", "<http://purl.org/net/biblio#Journal>"),
                 (f"{DC}title", '"Seas"'), (f"{PRISM}volume", f'"{volume}"'))
        if rng.random() < 0.5:
            describe(paper, (f"{DC}contributor", person()[0]))
        expected[title] = ([author_name], "Seas", volume)
    return lines, expected


def read_back(pubdex):
    return {record["title"]: (names(record), record.get("venue"), record.get("volume"))
            for record in pubdex.export().values()}


@pytest.mark.parametrize("seed", range(12))
def test_whole_files_keep_to_themselves(pubdex, write, seed):
    rng, files, expected = random.Random(seed), [], {}
    for name in "ABCD":
        lines, papers = collection(name, rng, is_zotero=seed % 2)
        files.append(write(f"{name}.nt", "".join(rng.choice([list, sorted, reversed])(lines))))
        expected.update(papers)
    pubdex.index("--strict", *files)
    assert read_back(pubdex) == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_file_split_anywhere_equals_the_whole(pubdex, write, seed):
    rng = random.Random(seed)
    lines, expected = collection("A", rng, is_zotero=seed % 2)
    lines = rng.choice([list, sorted, reversed])(lines)
    lines, size = list(lines), rng.randint(1, 7)
    pubdex.index("--strict", *[write(f"x{start}", "".join(lines[start:start + size]))
                               for start in range(0, len(lines), size)])
    assert read_back(pubdex) == expected


@pytest.mark.parametrize("seed", range(6))
def test_two_split_dumps_with_the_same_labels(pubdex, write, seed):
    rng, papers, files = random.Random(seed), made_up_papers(30), []
    for dump in (papers[:15], papers[15:]):
        lines, size = ntriples(dump).splitlines(keepends=True), rng.randint(40, 150)
        files += [write(f"{len(files)}-{start}.nt", "".join(lines[start:start + size]))
                  for start in range(0, len(lines), size)]
    pubdex.index("--strict", *files)
    assert authors(pubdex) == {paper.title: list(paper.authors) for paper in papers}
