"""Formats, exit statuses, and behaviour in pipes and on terminals."""
import contextlib
import csv
import io
import json
import os
import pty
import re
import signal
import termios
import unicodedata

import pytest

from helpers import TIMEOUT, Paper, json_lines, made_up_papers

FORMATS = ("text", "json", "jsonl", "keys", "bibtex", "csl-json", "csv", "html")
KEY = "journals/tcc/LiuM24"
PAPERS = [
    Paper(KEY, "Gradient Scheduling for GPUs & 100% < Image > Loads.",
          ("Sen Liu 0002", "Jürgen Müller"), "IEEE Trans. Cloud Comput.", 2024, "Article",
          doi="10.1109/TCC_1", pages="370-387", volume="12", number="2"),
    Paper("t/other", "Gradient Boosting.", ("Sen Wang", "Yang Liu")),
    Paper("t/formula", "=SUM(1,2) Spreadsheets.", ("@Handle",), "+Plus"),
    Paper("t/control", "Bell\a Escape\x1b[31m Csi\x9b Rub\x7f Nul\0 End.",
          ("A\x1b]0;x\a B",), "V\b"),
    Paper("t/wide", "Gradient " + "图的检索" * 12 + " " + "long" * 30 + "."),
]
ESCAPES = re.compile(r"\x1b\[[0-9;]*m|\x1b\]8;;.*?\x1b\\")


def shown(library, format, key=KEY):
    return library.run("show", "--format", format, key).stdout


def on_terminal(library, columns, *arguments, **env):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    env = {"TERM": "xterm", "COLUMNS": None, "NO_COLOR": None, **env}
    output = b""
    with library.start(*arguments, stdout=theirs, env=env) as process:
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while piece := terminal.read(4096):
                output += piece
    assert process.returncode == 0
    return output.decode()


def test_text(library):
    text = library.run("search", "scheduling").stdout
    for part in (PAPERS[0].title, "Jürgen Müller", "IEEE Trans. Cloud Comput.", "2024", KEY):
        assert part in text
    assert "\x1b" not in text


def test_a_hit_is_a_record_with_a_score_and_an_escaped_snippet(library):
    hit, = library.search("scheduling")["hits"]
    assert hit.pop("score") > 0
    assert "<mark>Scheduling</mark> for GPUs &amp; 100% &lt; Image &gt;" in hit.pop("snippet")
    assert [hit] == json_lines(shown(library, "jsonl")) == json.loads(shown(library, "json"))


def test_bibtex(library):
    entry = " ".join(shown(library, "bibtex").split())
    assert entry.startswith(f"@article{{DBLP:{KEY},")
    for part in (r'author = {Sen Liu and J{\"{u}}rgen M{\"{u}}ller}', r"{GPUs} {\&} 100{\%}",
                 "pages = {370--387}", r"doi = {10.1109/TCC\_1}", "year = {2024}"):
        assert part in entry


def test_bibtex_keeps_the_capitals_of_names_and_formulas(pubdex):
    pubdex.add([Paper(KEY, "Sorting C++ Élan in O(n) Time.")])
    assert r"{Sorting {C++} {\'{E}}lan in {O(n)} Time}" in shown(pubdex, "bibtex")


def test_csl_json(library):
    item, = json.loads(shown(library, "csl-json"))
    assert (item["type"], item["DOI"]) == ("article-journal", "10.1109/TCC_1")
    assert item["author"][0] == {"family": "Liu", "given": "Sen"}
    assert item["issued"] == {"date-parts": [[2024]]}


def test_csv_has_no_formulas(library):
    text = library.run("export", "--format", "csv").stdout
    rows = {row["key"]: row for row in csv.DictReader(io.StringIO(text))}
    assert rows[KEY]["title"] == PAPERS[0].title
    assert [rows["t/formula"][name] for name in ("title", "authors", "venue")] == [
        "'=SUM(1,2) Spreadsheets.", "'@Handle", "'+Plus"]


@pytest.mark.parametrize("format", FORMATS)
def test_control_characters_never_get_out(library, format):
    done = library.run("search", "--format", format, "--facets", "author,venue", "--nearest",
                       "escape\x1b bellx")
    text = done.stdout + done.stderr
    assert "t/control" in text
    assert {c for c in text if unicodedata.category(c) == "Cc"} <= set("\r\n")


@pytest.mark.parametrize("arguments, status, has_hits", [
    (["gradient"], 0, True),
    (["gradiant"], 0, True),
    (["gradient", "boosting", "zeppelin"], 1, True),
    (["zeppelin"], 1, False),
    (["--exact", "gradiant"], 1, False),
    (["--format", "keys", "gradiant"], 1, False),
    (["--format", "keys", "--nearest", "gradiant"], 0, True),
    (["--format", "yaml", "gradient"], 2, False),
    (["--limit", "many", "gradient"], 2, False),
    (["--facets", "colour", "gradient"], 2, False),
    (["--exact", "--nearest", "gradient"], 2, False),
    (["--index", "absent.pubdex", "gradient"], 2, False),
    (["--exact", "gradient " * 1000], 2, False),
    ([], 2, False),
])
def test_exit_status(library, arguments, status, has_hits):
    done = library.run("search", *arguments, status=status)
    assert ("t/other" in done.stdout) == has_hits
    assert has_hits or done.stderr


def test_export_never_relaxes(library):
    assert library.run("export", "gradiant", status=1).stdout == ""


def test_batch_answers_whole_lines_while_the_next_is_unfinished(library):
    with library.start("search", "--batch") as process:
        for piece, totals in (b"boosting\ngradient\ngrad", [1, 3]), (b"ient\n\xef\xbb", [3]), (
                b"\xbfboosting\n", [1]):
            process.stdin.write(piece)
            process.stdin.flush()
            assert [json.loads(process.stdout.readline())["total"] for _ in totals] == totals
    assert process.returncode == 0


def test_batch_answers_each_line_before_reading_the_next(library):
    with library.start("search", "--batch") as process:
        for line, total in ((b"boosting", 1), (b"", 0), (b"zeppelin\r", 0),
                            (b"a " * 40000, 0), (b"gradient", 3)):
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["total"] == total
    assert process.returncode == 0


@pytest.mark.parametrize("arguments, keys", [
    (["sen", "-image"], ["t/other"]),
    (["author:Sen Liu"], [KEY]),
    (["sen", "-author:Sen Liu"], ["t/other"]),
    (["author:Sen boosting"], ["t/other"]),
    (["boosting", "--limit", "1"], ["t/other"]),
    (["--", "sen", "--boosting"], ["t/other"]),
])
def test_the_shell_does_not_change_a_query(library, arguments, keys):
    assert library.keys(*arguments) == keys


def test_show_reads_keys_and_names_the_missing(library):
    done = library.run("show", "--format", "keys", "-", status=1,
                       stdin=f"DBLP:{KEY}\r\n\nt/absent\nt/other\nhttps://doi.org/10.1109/tcc_1")
    assert done.stdout.split() == [KEY, "t/other", KEY]
    assert "t/absent" in done.stderr


@pytest.mark.parametrize("command", [("search", "--batch"), ("show", "-")])
@pytest.mark.parametrize("text, cause", [
    ("t/other\nt/wide\n".encode("utf-16"), "UTF-16"), ("t/other\n".encode("utf-16-be"), "UTF-16"),
    ("Müller\n".encode("latin-1"), "Latin-1"), (b"t/other\rt/wide\r", "carriage return")])
def test_text_in_another_encoding_is_named(library, command, text, cause):
    done = library.run(*command, stdin=text, status=2)
    assert "line 1" in done.stderr and cause in done.stderr
    assert "Gradient" not in done.stdout


def test_a_batch_stays_in_step_after_a_line_that_is_not_utf8(library):
    done = library.run("search", "--batch", stdin=b"M\xfcller\nboosting\n", status=2)
    bad, good = json_lines(done.stdout)
    assert "Latin-1" in bad["error"] and good["total"] == 1


def test_hints_reach_the_user_in_every_format(library):
    query = "gradient NOT boosting"
    hint, = library.search(query)["hints"]
    assert hint in library.run("search", query, status=(0, 1)).stdout
    assert hint in library.run("search", "--format", "keys", query, status=(0, 1)).stderr


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_prints_the_record_that_is_surely_cited(library, format):
    reference = ("S. Liu and J. Müller. Gradient scheduling for GPUs & 100% image loads. "
                 "IEEE Transactions on Cloud Computing, 12(2):370–387, March 2024.")
    text = library.run("search", "--format", format, reference).stdout
    assert KEY in text
    assert format in ("text", "json") or "t/other" not in text
    assert format != "json" or json.loads(text)["cited"] == KEY


def test_export_into_head_ends_quietly(pubdex):
    pubdex.add(made_up_papers(1500))
    with pubdex.start("export", "--format", "bibtex") as process:
        assert process.stdout.readline().startswith(b"@")
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(TIMEOUT) in (0, -signal.SIGPIPE)


def test_a_failed_write_is_an_error(library):
    with open("/dev/full", "wb") as full, library.start("export", stdout=full) as process:
        assert b"No space" in process.stderr.read()
        assert process.wait(TIMEOUT) == 2


@pytest.mark.parametrize("columns", [20, 40, 80])
def test_lines_fit_the_terminal(library, columns):
    text = on_terminal(library, columns, "search", "--facets", "author,year", "gradient")
    widths = [sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line)
              for line in ESCAPES.sub("", text).splitlines()]
    assert max(widths) == columns


def test_colour_is_for_terminals_that_want_it(library):
    coloured = on_terminal(library, 80, "show", KEY)
    assert "\x1b[" in coloured
    assert on_terminal(library, 80, "show", KEY, NO_COLOR="1") == ESCAPES.sub("", coloured)
    assert "\x1b" not in on_terminal(library, 80, "show", KEY, TERM="dumb")
