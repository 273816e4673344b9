"""CSL-JSON and pubdex's own JSON as input."""
import json

import pytest

from helpers import FIXTURES, made_up_papers, names

LAB = FIXTURES / "formats" / "lab.json"
ITEM = '{{"id": "{0}", "title": "Title {0}"}}'


def test_csl(pubdex):
    pubdex.index(LAB)
    records = pubdex.export()
    paper = records["brandt2019"]
    assert names(paper) == ["Vincent van Gogh", "Jean d'Alembert", "Martin King Jr.",
                            "Tide and Time Ltd"]
    assert paper["authors"][0]["family"] == "van Gogh" and paper["authors"][3]["organization"]
    assert paper.items() >= {
        "type": "inproceedings", "title": 'NO₂ in Zostera beds [{"a"}]', "venue": "TIDE",
        "year": 2019, "month": 6, "volume": "7", "pages": "1-12", "doi": "10.5555/tide.2"}.items()
    assert records["sand"].items() >= {
        "type": "mastersthesis", "school": "Sea University", "year": 2018, "month": 3}.items()
    assert records["3"].items() >= {"type": "informal", "arxiv": "2009.01234", "year": 2020}.items()
    assert "secret" not in str(records)


@pytest.mark.parametrize("shape", [
    "[{a},{b}]", "{a}\n\n{b}", "[{a}]\ufeff[{b}]", '{{"items": [{a}, {b}], "more": {{"x": []}}}}'])
def test_shapes(pubdex, shape):
    pubdex.index("-", stdin=shape.format(a=ITEM.format("a"), b=ITEM.format("b")))
    assert set(pubdex.export()) == {"a", "b"}


def test_search_reply(pubdex):
    pubdex.add(made_up_papers(30))
    cut = pubdex.at("cut.pubdex")
    cut.index("-", stdin=pubdex.run("search", "--format", "json", "graph").stdout)
    whole = pubdex.export()
    assert cut.export() == {key: whole[key] for key in pubdex.keys("graph")}


@pytest.mark.parametrize("rest, line, reason", [
    (',\n{"id": "b",\n"title" "B"}]', 4, "not valid JSON"),
    ('\n{"id": "b"}]', 3, "a comma or ]"),
    (",\n\n]", 4, "no comma after the last"),
    (", 1]", 2, "an item should start"),
    (',\n{"id": "b", "tit', 3, "cut off"),
    (',\n{"id": ' + "[" * 100 + "]" * 100 + "}]", 3, "too deep"),
])
def test_invalid_list_is_an_error_with_its_line(pubdex, write, rest, line, reason):
    message = pubdex.error("index", write("a.json", "[\n" + ITEM.format("a") + rest))
    assert f"a.json:{line}: " in message and reason in message


@pytest.mark.parametrize("line", [
    '{"id": "x", "title": "Cut', '{"id": "x",', "words", '{"key": "x", "title": "X", "year": 12}'])
def test_bad_line_of_jsonl_costs_only_itself(pubdex, write, line):
    path = write("a.jsonl", "\n".join([ITEM.format("a"), line, ITEM.format("b")]))
    assert "a.jsonl:2: " in pubdex.run("index", path).stderr
    assert set(pubdex.export()) == {"a", "b"}


def test_whole_numbers_with_a_point(pubdex):
    pubdex.index("-", stdin='{"title": "A", "authors": ["Ada Brandt"], "year": 2019.0}')
    record, = pubdex.export().values()
    assert (record["year"], names(record)) == (2019, ["Ada Brandt"])


def test_latin_1_is_named(pubdex, write):
    message = pubdex.error("index", write("a.json", f"[{ITEM.format('ü')}]".encode("latin-1")))
    assert "a.json:1: " in message and "Latin-1" in message


def test_other_json_is_refused(pubdex):
    assert "has no items" in pubdex.error("index", "-", stdin=json.dumps({"name": "a package"}))
    assert "empty list" in pubdex.error("index", "-", stdin="[\n]\n")
    assert "comment" in pubdex.error("index", "-", stdin=f"// mine\n[{ITEM.format('a')}]")
