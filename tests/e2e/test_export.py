"""Sorted exports, counts of citations, and the web page."""
import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest

from helpers import made_up_papers
from serving import serving

LIBRARY = r"""
@article{may, title={Tides in May}, author={Ada Brandt}, year=2020, month=may, doi={10.5555/a&b}}
@article{dec, title={Tides \& Co}, author={{Tide Lab}}, year=2020,
  month=dec, abstract={On "kelp".}}
@article{jan, title={Tides in January}, author={Jan D\k{a}browski}, year=2020, month=jan,
  url={https://lab.example/"x".pdf}}
@misc{old, title={Old Tides}, year=1999, eprint={cs/9901001}, eprinttype={arXiv}}
@misc{undated, title={Undated Tides}}
"""


class Page(HTMLParser):
    """The elements of a page, each with its attributes and its own text."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.open = [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, "text": "", **dict(attributes)})
        if tag != "meta":
            self.open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self.open.pop()["tag"] == tag

    def handle_data(self, text):
        for element in self.open:
            element["text"] += text

    def all(self, tag, name="text"):
        return [element[name] for element in self.elements if element["tag"] == tag]


@pytest.fixture(scope="module")
def library(new_pubdex):
    pubdex = new_pubdex()
    pubdex.index("-", stdin=LIBRARY)
    return pubdex


def keys(pubdex, *arguments):
    return pubdex.run("export", "--format", "keys", *arguments).stdout.split()


def test_sorting_by_date_uses_the_month(library):
    assert keys(library, "--sort", "newest") == ["dec", "may", "jan", "old", "undated"]
    assert keys(library, "--sort", "oldest") == ["old", "jan", "may", "dec", "undated"]
    assert "newest, oldest" in library.error("export", "--sort", "relevance")


def test_citations_sort_and_show_in_every_fitting_format(pubdex, write):
    pubdex.index("-", stdin=LIBRARY)
    assert "no counts" in pubdex.run("export", "--sort", "citations").stderr
    assert "citations" not in pubdex.run("export", "--format", "csv").stdout
    pubdex.index("--citations", write("counts.csv", "jan,1234\nold,0\n10.5555/a&b,7\n"))
    order = ["jan", "may", "old"]
    assert keys(pubdex, "--sort", "citations")[:3] == order
    assert pubdex.keys("--sort", "citations", "tides")[:3] == order
    rows = csv.DictReader(io.StringIO(pubdex.run("export", "--format", "csv").stdout))
    assert {row["key"]: row["citations"] for row in rows} == {
        "jan": "1234", "may": "7", "old": "0", "dec": "", "undated": ""}
    for format in ("text", "html"):
        assert "Cited by 1,234" in pubdex.run("show", "--format", format, "jan").stdout
    with serving(pubdex) as server:
        hits = server.json("/api/search", q="tides", sort="citations")["hits"]
        assert [hit.get("citations") for hit in hits] == [1234, 7, 0, None, None]
        assert server.json("/api/info")["citations"]


def test_the_page_lists_by_year_with_links_and_bibtex(library):
    page = Page(library.run("export", "--format", "html", "--title", "Our <b>Lab</b>").stdout)
    assert page.all("h1") == page.all("title") == ["Our <b>Lab</b>"]
    assert page.all("h2") == ["2020", "1999", "Undated"]
    assert page.all("cite")[1:] == ["Tides in May", "Tides in January", "Old Tides",
                                    "Undated Tides"]
    assert set(page.all("a", "href")) == {
        "#y2020", "#y1999", "https://doi.org/10.5555/a&b", 'https://lab.example/"x".pdf',
        "https://arxiv.org/abs/cs/9901001"}
    assert page.all("pre")[2] == library.run("show", "--format", "bibtex", "jan").stdout.strip()


def test_the_page_is_self_contained_and_records_stay_text(pubdex):
    pubdex.index("-", stdin=json.dumps({
        "key": "</pre><img src=x>", "type": "article", "title": "<script>alert(1)</script>",
        "authors": [{"name": "<i>A</i>"}], "venue": "<u>", "pages": "<s>", "abstract": "<hr>",
        "url": "javascript:alert(1)", "source": "lab"}))
    html = pubdex.run("export", "--format", "html").stdout
    page = Page(html)
    assert page.all("cite") == ["<script>alert(1)</script>"]
    assert not any(page.all(tag) for tag in ("script", "img", "i", "u", "s", "hr", "a", "link"))
    assert not re.search(r"url\(|@import", html)


def test_a_long_page_has_each_year_once(pubdex):
    papers = made_up_papers(1300)
    pubdex.add(papers)
    page = Page(pubdex.run("export", "--format", "html", "--sort", "oldest").stdout)
    assert page.all("h2") == [str(year) for year in sorted({paper.year for paper in papers})]
    assert len(page.all("cite")) == len(papers)
