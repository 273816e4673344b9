"""What is exported reads back as the same records, however a file is saved or cut into chunks."""
import gzip

import pytest

from helpers import FIXTURES, ROOT, names

FORMATS = FIXTURES / "formats"
FILES = [FORMATS / name for name in ("lab.bib", "lab.json", "dblp.xml")]
ODD = ('{"key": "odd", "type": "book", "title": "A -- b \\\\ {c} $d 5% #1 ~e^f_g \\"h\\" '
       '‘i’ `j\'\' – α ≤ x² & Łódź", "authors": ["Nguyễn Đức"], "year": 2001}')


@pytest.fixture(scope="module")
def mixed(new_pubdex):
    """All formats in one run."""
    pubdex = new_pubdex()
    pubdex.index(*FILES, ROOT / "samples", "-", stdin=ODD)
    return pubdex


def reread(pubdex, new_pubdex, form):
    copy = new_pubdex()
    copy.index("--strict", "-", stdin=pubdex.run("export", "--format", form).stdout)
    return copy


@pytest.mark.parametrize("form", ["jsonl", "json"])
def test_own_json_loses_nothing(mixed, new_pubdex, write, form):
    mixed.index("--citations", write("counts.csv", "10.5555/tide.1,42\n"))
    records = mixed.export()
    assert records["conf/tide/MullerL19"]["citations"] == 42
    assert reread(mixed, new_pubdex, form).export() == records


def citable(record):
    """What BibTeX and CSL can hold. They have no homonym numbers, nor dblp's final full stop."""
    fields = ["year", "month", "volume", "number", "pages", "doi", "url", "arxiv", "school",
              "abstract", "keywords"]
    return (record["title"].removesuffix("."),
            [name.rstrip("0123456789").rstrip() for name in names(record)],
            {field: record.get(field) for field in fields})


@pytest.mark.parametrize("form", ["bibtex", "csl-json"])
def test_citation_formats_keep_what_they_can_hold(mixed, new_pubdex, form):
    before, after = mixed.export(), reread(mixed, new_pubdex, form).export()
    assert set(before) == set(after)
    for key, record in before.items():
        if "part_of" in record:  # Its BibTeX also has its volume's number.
            after[key]["volume"] = record.get("volume")
        assert citable(after[key]) == citable(record)
        if record["source"] != "dblp" and record["type"] != "proceedings":  # to CSL, a book
            for field in "type", "venue", "publisher", "series":
                assert after[key].get(field) == record.get(field)


SAVED = {
    "bom": lambda data: b"\xEF\xBB\xBF" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "tabs": lambda data: data.replace(b"\n  ", b"\n\t"),
    "no final newline": bytes.rstrip,
    "gzip": gzip.compress,
}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_saving_and_cutting_change_nothing(new_pubdex, write, path):
    def read(data, shrink="1"):
        pubdex = new_pubdex()
        pubdex.index("--strict", write("download.ttl", data), env={"PUBDEX_SHRINK": shrink})
        return pubdex.export()

    clean = read(path.read_bytes())
    for name, save in SAVED.items():
        assert read(save(path.read_bytes())) == clean, name
    for shrink in "1000", "7001", "100000":
        assert read(path.read_bytes(), shrink) == clean, shrink
