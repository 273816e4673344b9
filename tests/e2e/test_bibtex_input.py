"""BibTeX and biblatex as input."""
import pytest

from helpers import FIXTURES, names

LAB = FIXTURES / "formats" / "lab.bib"
GOOD = "@article{{{0}, title = {{Title {0}}}, year = 2020}}\n"


@pytest.fixture(scope="module")
def lab(new_pubdex):
    pubdex = new_pubdex()
    assert "pubdex:" not in pubdex.run("index", LAB).stderr
    return pubdex


@pytest.fixture(scope="module")
def records(lab):
    return lab.export()


def test_entries_and_their_types(records):
    assert {key: record["type"] for key, record in records.items()} == {
        "Brandt2019": "inproceedings", "okafor:2021": "article", "preprint": "informal",
        "eprint": "informal", "msc": "mastersthesis", "report": "report", "tool": "other",
        "Tide19": "proceedings"}


@pytest.mark.parametrize("key, expected", {
    "Brandt2019": {"title": "Tides in ℝⁿ: Müller's “RNA” test—again", "year": 2019, "month": 6,
                   "venue": "Proceedings of TIDE 2019", "publisher": "Sea Press", "pages": "1-12",
                   "doi": "10.5555/tide_1", "abstract": "We measure 5% of all tides.",
                   "keywords": ["moon", "salt, fine", "sea", "tides"]},
    "okafor:2021": {"title": "Salt: A history", "venue": "Communications of the ACM", "year": 2021,
                    "month": 3, "volume": "64", "url": "https://example.org/~zoe/a--b_c?x=1%20"},
    "preprint": {"venue": "arXiv", "arxiv": "2009.01234", "month": 9},
    "eprint": {"arxiv": "cs/0112017", "url": None},
    "msc": {"school": "Sea University", "publisher": None},
    "report": {"publisher": "Tide Lab", "number": "TR-7"},
    "tool": {"url": "https://example.org/gauge", "venue": None},
}.items())
def test_fields(records, key, expected):
    assert {field: records[key].get(field) for field in expected} == expected


def test_names(records):
    assert records["Brandt2019"]["authors"] == [
        {"name": "Ada Brandt", "given": "Ada", "family": "Brandt"},
        {"name": "Ludwig van Beethoven", "given": "Ludwig", "family": "van Beethoven"},
        {"name": "Martin Luther King Jr.", "given": "Martin Luther", "family": "King",
         "suffix": "Jr."},
        {"name": "Tide and Time Ltd", "organization": True},
        {"name": "Pál Erdős", "given": "Pál", "family": "Erdős"},
        {"name": "Zoë O'Kafor"}]
    assert names(records["Brandt2019"], "editors") == ["Cy Zorn"]
    assert names(records["okafor:2021"]) == ["Jan van der Berg"]


def test_no_break_spaces_separate_names(pubdex):
    pubdex.index("-", stdin="@book{a, title = {A}, author = {Abel, Amy and Bo Young}}".replace(
        " ", "\N{NO-BREAK SPACE}"))
    assert names(pubdex.export()["a"]) == ["Amy Abel", "Bo Young"]


def test_private_fields_stay_out(lab, records):
    assert "secret" not in str(records).lower()
    assert lab.keys("--exact", "secret") == []


def test_citation_key_is_kept(lab):
    assert "@article{okafor:2021," in lab.run("show", "--format", "bibtex", "okafor:2021").stdout


@pytest.mark.parametrize("order", [1, -1])
def test_macros_and_crossrefs_span_files(pubdex, write, order):
    files = [write("a.bib", '@inproceedings{a, title = "A", crossref = "v", publisher = press}'),
             write("v.bib", "@proceedings{V, title = full, year = 2001}"),
             write("s.bib", '@string{full = "The " # short} @string{short = "Meeting"}\n'
                            '@string{press = "P"}')]
    pubdex.index(*files[::order])
    record = pubdex.export()["a"]
    assert (record["venue"], record["year"], record["publisher"]) == ("The Meeting", 2001, "P")


def test_a_file_keeps_its_own_macros(pubdex, write):
    pubdex.index(write("a.bib", '@string{j = "A"} @article{a, title = "X", journal = j}\n'
                                '@string{j = j # "2"} @article{c, title = "Z", journal = j}'),
                 write("b.bib", '@article{b, title = "Y", journal = j} @string{j = "B"}'))
    assert {key: r["venue"] for key, r in pubdex.export().items()} == {
        "a": "A", "b": "B", "c": "A2"}


def test_missing_definitions_are_named_and_erase_nothing(pubdex, write):
    entry = write("a.bib", '\n@article{a, title = "A", journal = sea, crossref = {v}}')
    pubdex.index(entry, write("s.bib", '@string{sea = "The Sea"} @book{v, title="V", year=2001}'))
    notes = pubdex.run("index", entry).stderr
    assert "a.bib: line 2: entry a: no @string defines sea" in notes and "the key v" in notes
    assert (pubdex.export()["a"]["venue"], pubdex.export()["a"]["year"]) == ("The Sea", 2001)


@pytest.mark.parametrize("entry, reason", [
    ("@article{bad,\n title = {Open,\n year = 2020\n}", "never closed"),
    ("@article{bad,\n title = {{{Open,\n year = 2020\n}", "do not match"),
    ('@article{bad,\n title = "Open,\n year = 2020\n}', "do not match"),
    ("@article{bad,\n title = {A}\n year = 2020}", "a comma is missing after a value, 1 line"),
    ("@article{bad,\n title {A}}", "name = {value}"),
    ("@article bad,\n title = {A}}", "a brace is missing"),
])
def test_broken_entry_costs_only_itself(pubdex, write, entry, reason):
    path = write("a.bib", GOOD.format("a") + entry + "\n" + GOOD.format("b"))
    assert "a.bib:2: " in pubdex.error("index", "--strict", path)
    notes = pubdex.run("index", path).stderr
    assert "a.bib:2: " in notes and reason in notes
    assert set(pubdex.export()) == {"a", "b"}


def test_broken_entry_is_not_pruned(pubdex, write):
    pubdex.index(write("a.bib", "".join(map(GOOD.format, "abcd"))))
    edited = GOOD.format("a") + GOOD.format("b").replace("},", "}") + GOOD.format("d")
    pubdex.index("--prune", write("a.bib", edited))
    assert set(pubdex.export()) == {"a", "b", "d"}


def test_many_broken_entries_and_a_repeated_key(pubdex, write):
    pubdex.index(write("a.bib", "@misc{x, title = {{{\n" * 50 + GOOD.format("a")
                       + "@book{a, title = {Another work}, year = 1990}"))
    assert sorted(r["title"] for r in pubdex.export().values()) == ["Another work", "Title a"]


@pytest.mark.parametrize("encoding, cause", [
    ("latin-1", "Latin-1"), ("utf-16", "UTF-16"), ("utf-16-le", "UTF-16")])
def test_other_encodings_are_named(pubdex, write, encoding, cause):
    text = GOOD.format("a") + "@book{b,\n title = {Müller}}\n"
    message = pubdex.error("index", write("a.bib", text.encode(encoding)))
    assert cause in message and (encoding != "latin-1" or "a.bib:3:" in message)


def test_macros_cannot_multiply_without_limit(pubdex, write):
    macros = "".join(f"@string{{m{i + 1} = m{i} # m{i}}}\n" for i in range(60))
    text = '@string{m0 = "ab"}\n' + macros + "@book{big, title = m60}\n" + GOOD.format("a")
    assert "a.bib:62: entry big: its macros" in pubdex.run("index", write("a.bib", text)).stderr
    assert set(pubdex.export()) == {"a"}


def test_loops_end(pubdex, write):
    pubdex.index(write("a.bib", "@string{x = y} @string{y = x} @book{a, title={A}, crossref={b}}"
                                "@book{b, title = {B}, crossref = {a}, series = x, year = 2001}"))
    assert pubdex.export()["a"]["year"] == 2001


def test_dblps_key_is_recognized(pubdex, write):
    pubdex.index(write("a.bib", "@article{mine, title = {A},"
                                " biburl = {https://dblp.org/rec/journals/sea/Liu20.bib}}"))
    record, = pubdex.export().values()
    assert (record["key"], record["citation_key"]) == ("journals/sea/Liu20", "mine")


def test_entry_in_a_readme_is_not_indexed(pubdex, write, tmp_path):
    write("README.md", "# Cite us\n\n" + GOOD.format("us"))
    write("papers.bib", "// Our papers\n" + GOOD.format("a"))
    pubdex.index(tmp_path)
    assert set(pubdex.export()) == {"a"}


def test_entry_in_an_rdf_literal_is_text(pubdex, write):
    pubdex.index(write("a", '# notes\n<urn:a> <http://purl.org/dc/terms/title> "A" ;'
                            ' <http://purl.org/dc/terms/creator> "Ada" ;'
                            f' <urn:bibtex> """\n{GOOD.format("b")}""" .\n'))
    assert [record["title"] for record in pubdex.export().values()] == ["A"]
