"""index --citations."""
import gzip
from dataclasses import replace

import pytest

from helpers import Paper, made_up_papers

ODD_DOI = "10.1002/(SICI)1097-4571(1996)47:1<23::AID-ASI3>3.0.CO;2-2"
PAPERS = [Paper("conf/a/A", "Alpha.", doi="10.5555/Alpha"), Paper("conf/a/B", "Beta."),
          Paper("conf/a/C", "Gamma.", doi=ODD_DOI), Paper("conf/a/D", "Delta."),
          *made_up_papers(60)]
ROWS = [("10.5555/alpha", 1234), ("conf/a/B", 0), (ODD_DOI, 7), ("10.5555/elsewhere", 9)]
COUNTS = {"conf/a/A": 1234, "conf/a/B": 0, "conf/a/C": 7}
TSV = "".join(f"{name}\t{count}\n" for name, count in ROWS)
SPELLINGS = {
    "tsv": TSV,
    "packed": gzip.compress(TSV.encode()),
    "csv with a header": "doi,cited_by_count\n" + TSV.replace("\t", ","),
    "spreadsheet": '\ufeffCounts\r\n"DOI";"Count"\r\n\r\n' + "\r\n".join(
        f'"{name}";{count:,}'.replace(",", ".") for name, count in ROWS),
    "data frame": "".join(f"{name},{count}.0,more\n" for name, count in ROWS) + "conf/a/D,NaN,\n",
    "urls": TSV.replace("10.5555", "https://doi.org/10.5555").replace("conf/", "DBLP:conf/"),
    "twice": TSV + "10.5555/ALPHA\t3\n\t5\n",
}


def counts(pubdex):
    return {key: record["citations"] for key, record in pubdex.export().items()
            if "citations" in record}


@pytest.fixture(scope="module")
def original(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(PAPERS)
    return pubdex.path.read_bytes()


@pytest.fixture
def pubdex(pubdex, original):
    pubdex.path.write_bytes(original)
    return pubdex


@pytest.mark.parametrize("content", SPELLINGS.values(), ids=SPELLINGS)
def test_spelling_does_not_matter(pubdex, write, content):
    assert pubdex.index("--citations", write("counts", content))["records"] == len(PAPERS)
    assert counts(pubdex) == COUNTS


def test_counts_last_until_a_new_file_replaces_them(new_pubdex, write):
    pubdex = new_pubdex()
    pubdex.add(PAPERS, "--citations", write("counts.tsv", TSV))
    pubdex.add([replace(PAPERS[0], title="Edited."), *PAPERS[1:], Paper("conf/a/E", "New.")])
    assert counts(pubdex) == COUNTS
    pubdex.index("-", stdin="@misc{twin, title={Gamma}, doi={%s}}" % ODD_DOI)
    assert counts(pubdex) == COUNTS
    pubdex.index("--rebuild")
    assert counts(pubdex) == COUNTS
    pubdex.index("--citations", "-", stdin="conf/a/D,5\n")
    assert counts(pubdex) == {"conf/a/D": 5}
    pubdex.index("--citations", "/dev/null", "--force")
    assert counts(pubdex) == {}


def test_a_file_overrules_what_a_record_states_for_as_long_as_it_has_it(pubdex):
    pubdex.index("-", stdin='{"key": "own", "title": "Own", "type": "article", "citations": 3}\n')
    pubdex.index("--citations", "-", stdin="own,8\n")
    assert counts(pubdex) == {"own": 8}
    pubdex.index("--citations", "-", stdin="conf/a/D,5\n")
    assert counts(pubdex) == {"own": 3, "conf/a/D": 5}


@pytest.mark.parametrize("content, cause", [
    (TSV + "conf/a/D\tmany\n", "line 5"), (TSV + "conf/a/D\t-2\n", "line 5"),
    (TSV + "conf/a/D", "line 5"), ("10.5555/alpha,Alpha,12\n", "line 1"),
    ("", "no row has"), ("10.5555/none\t1\n", "no row has"), ("7,10.5555/p.1\n", "then a count"),
    (TSV.encode("utf-16"), "UTF-16"), (gzip.compress(TSV.encode())[:-9], "cut off"),
    ("x" * 2 ** 21, "1 MiB")], ids=range(10))
def test_a_bad_file_changes_nothing(pubdex, original, write, content, cause):
    for dry_run in ([], ["--dry-run"]):
        assert cause in pubdex.error("index", "--citations", write("counts", content), *dry_run)
    assert pubdex.path.read_bytes() == original
