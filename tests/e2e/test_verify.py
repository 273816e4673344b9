"""`pubdex verify`, its --fix, and a search's `cited`. All the publications are invented."""
import json
import random
import textwrap

import pytest

from helpers import Paper, json_lines, made_up_papers
from serving import serving

TRIO = ("Ada B. Brandt", "Jürgen Müller 0002", "William Okafor")
TIDAL = Paper("conf/sosp/BrandtMO03", "A Fair Scheduler for Tidal Caches.", TRIO, "SOSP", 2003,
              doi="10.1145/900.901", pages="29-43")
JOURNAL = Paper("journals/tse/Venn10", "Proving Lighthouse Controllers Correct.", ("Orla Venn",),
                "IEEE Trans. Software Eng.", 2010, "Article", doi="10.1109/TSE.2010.7",
                pages="100-120", volume="36", number="2")
PREPRINT = Paper("journals/corr/abs-1901-00001", "Learning to Read Harbour Charts.", TRIO[:2],
                 "CoRR", 2019, "Informal", volume="abs/1901.00001",
                 doi="10.48550/arXiv.1901.00001")
PUBLISHED = Paper("conf/icml/BrandtM20", PREPRINT.title, TRIO[:2], "ICML", 2020, pages="5-15")
UNPUBLISHED = Paper("journals/corr/abs-2001-00002", "Sparse Maps of Shifting Sandbanks.",
                    ("Orla Venn",), "CoRR", 2020, "Informal", volume="abs/2001.00002")
SIMPLE = Paper("journals/toplas/Venn22", "Prophecy Made Plain.", ("Orla Venn",),
               "ACM Trans. Program. Lang. Syst.", 2022, "Article")
CHI = Paper("conf/chi/Venn15", "Knots as Menus for Sailors.", ("Orla Venn",), "CHI", 2015)
OTHERS = [
    Paper("conf/chi/2015", "Proceedings of the 33rd Conference on Human Factors in Computing "
          "Systems, CHI 2015, Seoul", (), "CHI", 2015, "Editorship", editors=("Bo Lind",)),
    Paper("journals/tse/Lind11", "Buoys That Never Drift Apart.", ("Bo Lind",),
          "IEEE Trans. Software Eng.", 2011, "Withdrawn"),
]
PAPERS = [TIDAL, JOURNAL, PREPRINT, PUBLISHED, UNPUBLISHED, SIMPLE, CHI, *OTHERS,
          *made_up_papers(200)]
RIGHT = {"author": "Ada B. Brandt and Jürgen Müller and William Okafor",
         "title": "A Fair Scheduler for Tidal Caches", "booktitle": "SOSP", "year": "2003"}
# So few DOIs tell which publishers there are only if the threshold shrinks.
SMALL = {"PUBDEX_SHRINK": "100"}


def entry(kind="inproceedings", key="tidal", base=RIGHT, **changes):
    fields = {name: value for name, value in {**base, **changes}.items() if value}
    lines = "".join(f",\n  {name} = {{{value}}}" for name, value in fields.items())
    return f"@{kind}{{{key}{lines}\n}}\n"


def verify(pubdex, text):
    done = pubdex.run("verify", "--format", "json", "-", stdin=text, status=(0, 1), env=SMALL)
    results = json.loads(done.stdout)
    assert done.returncode == any(r["status"] in ("differs", "not-found") for r in results)
    return results


def outcome(result):
    return result["status"], result.get("key"), [d["field"] for d in result["differences"]]


def fix(pubdex, text, option="--fix"):
    """Also checks that a second run changes nothing."""
    once = pubdex.run("verify", option, "-", stdin=text, status=(0, 1), env=SMALL).stdout
    assert pubdex.run("verify", option, "-", stdin=once, status=(0, 1), env=SMALL).stdout == once
    return once


NO_FAULTS = [
    {},
    {"author": r"Brandt, A. and M{\"u}ller, J. and Okafor, W."},
    {"author": "Ada Brandt and Juergen Mueller and Bill Okafor"},
    {"author": "Ada Brandt and others"},
    {"author": "A. Brandt et al."},
    {"title": "A FAIR {S}cheduler for tidal-caches (extended abstract)."},
    {"booktitle": "Proceedings of the 19th {ACM} Symposium on Operating Systems Principles"},
    {"booktitle": "Proc. SOSP '03"},
    {"booktitle": None, "year": None},
    {"doi": "https://doi.org/10.1145/900.901"},
    {"doi": "10.1145/777.901"},  # ACM's for the same paper in a newsletter
]
FAULTS = [
    ({"author": "Jürgen Müller and Ada Brandt and William Okafor"}, "author"),
    ({"author": "Ada Brandt and William Okafor"}, "author"),
    ({"author": "Ada Brandt and William Okafor and others"}, "author"),
    ({"author": RIGHT["author"] + " and Ivo Nobody"}, "author"),
    ({"author": "Eva Brandt and Jürgen Müller and William Okafor"}, "author"),
    ({"author": "Ivo Nobody and Una Noone"}, "author"),
    ({"title": "A Fast Scheduler for Tidal Caches"}, "title"),
    ({"title": "A Fair Scheduler for Tidal Cache"}, "title"),
    ({"year": "2004"}, "year"),
    ({"booktitle": "OSDI"}, "venue"),
    ({"booktitle": "Symposium on Imaginary Results"}, "venue"),
    ({"doi": JOURNAL.doi}, "doi"),
    ({"doi": "10.99999/made.up"}, "doi"),
    ({"doi": "10.1145/900.902"}, "doi"),
]


def test_what_is_no_fault(library):
    results = verify(library, "".join(entry(**changes) for changes in NO_FAULTS))
    assert list(map(outcome, results)) == [("verified", TIDAL.key, [])] * len(NO_FAULTS)


def test_each_fault_is_named_and_mended(library):
    text = "".join(entry(**changes) for changes, _ in FAULTS)
    assert list(map(outcome, verify(library, text))) == [
        ("differs", TIDAL.key, [field]) for _, field in FAULTS]
    assert {result["status"] for result in verify(library, fix(library, text))} == {"verified"}


def test_result_and_report(library, write):
    path = write("refs.bib", "% mine\n\n" + entry(year="2005") + entry(key="again"))
    first, second = json_lines(library.run("verify", "--format", "jsonl", path, status=1).stdout)
    assert first == {
        "id": "tidal", "file": str(path), "line": 3, "status": "differs", "key": TIDAL.key,
        "differences": [{"field": "year", "given": "2005", "found": "2003"}], "notes": [],
        "reasons": {}, "text": RIGHT["title"]}
    assert second["notes"] == [f"Entry tidal ({path}:3) cites the same record."]
    lines = library.run("verify", path, status=1).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[:3]] == [
        f"{path}:3: error: tidal: year differs", "entry: 2005", "record: 2003"]
    assert lines[-1] == "2 entries: 1 verified, 1 differs, 0 not found, 0 skipped"


def test_text_cannot_command_a_terminal(library):
    report = library.run("verify", "-", stdin=entry(title="Red \x1b[31m alert"), status=1).stdout
    assert "alert" in report and "\x1b" not in report


def test_not_found_says_what_the_index_covers(library):
    invented = {**RIGHT, "title": "Quantum Anchors for Tidal Harbours"}
    covered, early, unknown = verify(library, "".join(
        entry(base=invented, booktitle=venue, year=year) for venue, year in (
            ("Symposium on Operating Systems Principles", "2003"), ("SOSP", "1999"),
            ("Harbour Days", "2003"))))
    assert outcome(covered) == ("not-found", None, [])
    assert "may simply not cover" in covered["notes"][0]
    assert covered["notes"][1] == "The index covers SOSP 2003, with 1 record."
    assert "but not in 1999" in early["notes"][1]
    assert "does not cover this venue" in unknown["notes"][1]


def test_a_like_title_of_the_same_author_is_another_paper(library):
    text = entry("article", base={}, author="Orla Venn", title="Paxos Made Plain",
                 journal="SIGACT News", year="2001")
    [result] = verify(library, text)
    assert (result["status"], result["nearest"][0]) == ("not-found", SIMPLE.key)
    assert fix(library, text) == text


def test_what_an_index_does_not_hold_is_skipped(library):
    text = (entry("misc", base={}, title="Tide tables", howpublished=r"\url{https://example.org}")
            + entry("software", base={}, title="tidectl", author="Bo Lind")
            + entry("techreport", base={}, title="Tides over IP", type="RFC", number="RFC 9999"))
    assert [result["status"] for result in verify(library, text)] == ["skipped"] * 3
    paper = entry("misc", base={}, title="An invented paper", author="Bo Lind", year="2020")
    assert verify(library, paper)[0]["status"] == "not-found"


def test_full_name_of_a_venue_is_learnt_from_its_proceedings(library):
    base = {"author": "O. Venn", "title": CHI.title, "year": "2015"}
    right, wrong = verify(library, "".join(entry(base=base, booktitle=name) for name in (
        "SIGCHI Conference on Human Factors in Computing Systems", "Conference on Sailing")))
    assert (outcome(right), outcome(wrong)) == (
        ("verified", CHI.key, []), ("differs", CHI.key, ["venue"]))


def test_other_versions_are_no_fault_and_stay(library):
    text = (entry("techreport", booktitle=None, institution="Harbour Lab", year="2002")
            + entry("article", booktitle=None, journal="Tidal Letters", year="2005", volume="4",
                    pages="7--30"))
    for result in verify(library, text):
        assert outcome(result) == ("verified", TIDAL.key, [])
        assert "another version" in result["notes"][0]
    assert fix(library, text) == text


def test_workshop_may_be_filed_under_its_host(library):
    named, vague = verify(library, "".join(entry(booktitle=name) for name in (
        "TIDES 2003: First Workshop on Tidal Systems", "Workshop on Tidal Systems")))
    assert named["status"] == "verified" and "its host" in named["notes"][0]
    assert outcome(vague) == ("differs", TIDAL.key, ["venue"])


def test_journal_version_that_a_covered_year_lacks_is_not_confirmed(pubdex):
    pubdex.add([TIDAL, *(Paper(f"journals/tl/N{n}", f"Note {n}.", venue="Tidal Lett.", year=2005,
                               type="Article") for n in range(20))])
    [result] = verify(pubdex, entry("article", booktitle=None, journal="Tidal Letters",
                                    year="2005", pages="7--30"))
    assert (result["status"], result["nearest"]) == ("not-found", [TIDAL.key])


def test_withdrawn_paper_is_noted(library):
    [result] = verify(library, entry("article", base={}, title=OTHERS[1].title, author="Bo Lind"))
    assert (result["status"], result["notes"]) == (
        "verified", ["This publication has been withdrawn."])


def test_preprints(library):
    text = entry("article", "charts", {}, author="Ada Brandt and Jürgen Müller", year="2019",
                 title=PREPRINT.title, journal="arXiv preprint arXiv:1901.00001")
    [result] = verify(library, text)
    assert (*outcome(result), result["published"]) == ("verified", PREPRINT.key, [], PUBLISHED.key)
    assert "arXiv preprint" in fix(library, text)
    replaced = fix(library, text, "--published")
    assert replaced.startswith("@inproceedings{charts,") and "journal" not in replaced
    assert outcome(verify(library, replaced)[0]) == ("verified", PUBLISHED.key, [])


def test_preprint_passed_off_as_published(library):
    [result] = verify(library, entry(base={}, author="Orla Venn", title=UNPUBLISHED.title,
                                     booktitle="ICML", year="2020"))
    assert outcome(result) == ("differs", UNPUBLISHED.key, ["venue"])
    assert "preprint" in result["reasons"]["venue"]


def test_arxiv_id_of_another_paper(library):
    text = entry("misc", base={}, author="Orla Venn", title=UNPUBLISHED.title, eprint="1901.00001")
    assert outcome(verify(library, text)[0]) == ("differs", UNPUBLISHED.key, ["arxiv"])
    assert fix(library, text) == text.replace("1901.00001", "2001.00002")


def test_other_names_of_a_person(pubdex):
    pubdex.index("-", stdin="""<dblp>
        <www key="homepages/1/2"><author>Shmuel Sand</author><author>Mooly Sand</author>
          <title>Home Page</title></www>
        <article key="journals/x/Sand99"><author>Shmuel Sand</author><year>1999</year>
          <title>Shapes of Dunes.</title><journal>Dunes</journal></article></dblp>""")
    results = verify(pubdex, "".join(entry("article", base={}, title="Shapes of dunes", author=name)
                                     for name in ("Mooly Sand", "Molly Sandberg and Kim Sand")))
    assert [result["status"] for result in results] == ["verified", "differs"]


def test_misprint_in_a_record_is_no_fault(pubdex):
    misprinted = Paper("conf/x/A", "Gradient Scheduling for Robust Compiler Storage Netwroks.")
    pubdex.add([misprinted, *(Paper(f"conf/x/N{n}", f"Networks {n}.") for n in range(120))])
    title = misprinted.title.replace("Netwroks", "Networks")
    text = entry(base={}, author="Ada Lovelace", title=title)
    assert outcome(verify(pubdex, text)[0]) == ("verified", misprinted.key, [])
    assert fix(pubdex, text) == text


MESSY = """\ufeff% A comment, with an @ sign.
@String{tse = "IEEE Transactions on " # "Software Engineering"}
@ARTICLE( Venn:10 ,
\tAuthor    = "Venn, Orla",
\tTitle     = {Proving {L}ighthouse
\t             controllers correct},
\tJournal   = tse,
\tYear      = 2011,
)
text between entries
@inproceedings{child, author = {A. Brandt and others}, title = {A fair scheduler for tidal caches},
  crossref = {sosp03}}
@book{broken, title = }
@proceedings{sosp03, title = {A volume}, booktitle = {SOSP}, year = 2003}""".replace("\n", "\r\n")


def test_fix_keeps_every_other_byte(library, write):
    path = write("refs.bib", MESSY.encode())
    done = library.run("verify", "--fix", path, status=1)
    assert done.stdout == MESSY.replace("2011,", "{2010},\r\n\tdoi       = {10.1109/TSE.2010.7},"
                                        "\r\n\tpages     = {100--120},\r\n\tvolume    = {36},"
                                        ).replace("{sosp03}}", "{sosp03},\r\n  doi = {10.1145/900."
                                                  "901},\r\n  pages = {29--43}}")
    assert done.stderr.endswith("1 verified, 1 differs, 1 not found, 1 skipped; 2 fixed\n")
    assert f"{path}:13: warning: broken: not-found" in done.stderr
    assert path.read_bytes() == MESSY.encode()
    assert fix(library, done.stdout) == done.stdout


def test_fix_leaves_what_it_is_unsure_of(library):
    text = entry(booktitle="OSDI", year="2006")
    assert verify(library, text)[0]["status"] == "differs"
    assert fix(library, text) == text


def test_files_share_macros_and_a_missing_one_accuses_nobody(library, write):
    strings = write("strings.bib", '@string{place = "OSDI"}')
    refs = write("refs.bib", entry().replace("{SOSP}", "place"))
    assert "venue differs" in library.run("verify", strings, refs, status=1).stdout
    assert "The macro place is not defined" in library.run("verify", refs).stdout


def test_csl_json(library):
    item = {"id": "tidal", "type": "paper-conference", "title": RIGHT["title"], "note": "mine",
            "author": [{"family": "Brandt", "given": "Ada"}, {"literal": "others"}],
            "container-title": "SOSP", "issued": {"date-parts": [[2005]]}}
    text = json.dumps([{"id": "web", "type": "webpage", "title": "Tides"}, item], indent=2)
    page, paper = verify(library, text)
    assert (page["status"], paper["id"], paper["line"]) == ("skipped", "tidal", 7)
    assert outcome(paper) == ("differs", TIDAL.key, ["year"])
    assert json.loads(fix(library, text))[1] == {
        **item, "issued": {"date-parts": [[2003]]}, "DOI": TIDAL.doi, "page": "29-43"}


def test_csl_json_loses_its_last_member(library):
    item = {"id": "a", "type": "paper-conference", "title": CHI.title, "container-title": "CHI",
            "author": [{"family": "Venn"}], "issued": {"date-parts": [[2015]]}}
    assert json.loads(fix(library, json.dumps([{**item, "DOI": TIDAL.doi}]))) == [item]


STYLES = [
    "Ada Brandt, Jürgen Müller, and William Okafor. {title}. In Proceedings of the Symposium on "
    "Operating Systems Principles, pages 29–43. ACM, {year}.",
    "Brandt, A. B., Müller, J., & Okafor, W. ({year}). {title}. In Proc. SOSP (pp. 29-43). "
    "https://doi.org/10.1145/900.901",
    "A. Brandt, J. Muller, and W. Okafor, “{title},” in Proc. 19th ACM Symp. Oper. Syst. Princ., "
    "{year}, pp. 29–43.",
    "Brandt, A., Müller, J., Okafor, W.: {title}. In: SOSP, pp. 29–43 ({year})",
    "Brandt AB, Müller J, Okafor W. {title}. SOSP. {year};29-43.",
    "Brandt, Ada, et al. \"{title}.\" Symposium on Operating Systems Principles. {year}.",
]


@pytest.mark.parametrize("changes, expected", [
    ({}, ("verified", TIDAL.key, [])),
    ({"year": 2005}, ("differs", TIDAL.key, ["year"])),
    ({"title": "A fair scheduler for tidal queues"}, ("differs", TIDAL.key, ["title"])),
    ({"title": "One fair scheduler for tidal caches"}, ("differs", TIDAL.key, ["title"])),
])
def test_styles_of_plain_references(library, changes, expected):
    parts = {"title": "A fair scheduler for tidal caches", "year": 2003, **changes}
    text = "\n".join(style.format(**parts) for style in STYLES)
    assert list(map(outcome, verify(library, text))) == [expected] * len(STYLES)


def laid_out(references, label, width, indent, separator):
    return separator.join(textwrap.fill(label.format(number) + text, width, break_long_words=False,
                                        subsequent_indent=indent)
                          for number, text in enumerate(references, 1))


def test_layouts_of_plain_lists(library):
    rng = random.Random(1)
    for label in ("[{}] ", "{}. ", "[BMO0{}] ", "• ", ""):
        for indent, separator in (("", "\n"), ("    ", "\n"), ("", "\n\n"), ("", "\r\n")):
            papers = rng.sample(made_up_papers(200), 6)
            references = [f"{' and '.join(paper.authors)}. {paper.title} In {paper.venue}, pages "
                          f"{paper.pages}, {paper.year}." for paper in papers]
            text = laid_out(references, label, rng.randint(45, 70), indent, separator)
            assert list(map(outcome, verify(library, text))) == [
                ("verified", paper.key, []) for paper in papers], text


def test_text_of_a_whole_paper(library):
    results = verify(library, """1. Introduction
As shown in [1], tides turn.

REFERENCES
[1] A. Brandt, J. Müller, and W. Okafor. A fair sched-
uler for tidal caches. In SOSP, 2003. doi:10.1145/900.

7

\f901.
[2] O. Venn. Proving lighthouse controllers correct. IEEE Trans. Softw. Eng., 36(2):100–
120, 2010. [3] ———. Knots as menus for sailors. In CHI, 2015.
[4] Harbour Office. Tide tables.
[Online]. Available: https://example.org/tides

Appendix
[5] is not a reference.""")
    assert [(r["id"], r["status"], r.get("key")) for r in results] == [
        ("1", "verified", TIDAL.key), ("2", "verified", JOURNAL.key), ("3", "verified", CHI.key),
        ("4", "skipped", None)]
    assert results[0]["line"] == 5 and results[0]["text"].endswith("doi:10.1145/900.901.")


def test_bbl_of_bibtex(library):
    results = verify(library, r"""\begin{thebibliography}{1}
% \bibitem{old} An entry that is commented out.
\bibitem[{Brandt et~al.(2003)Brandt, M{\"u}ller ]}]{tidal}
Ada Brandt, J{\"u}rgen M{\"u}ller, and William Okafor.
\newblock A fair scheduler for tidal caches.
\newblock In \emph{SOSP}, pages 29--43, 2003{\natexlab{a}}.
\bibitem{venn}
\bibfield{author}{\bibinfo{person}{Orla Venn}.} \bibinfo{year}{2011}.
\newblock \showarticletitle{Proving Lighthouse Controllers Correct}.
\newblock \bibinfo{journal}{\emph{IEEE TSE}} 36\penalty0 (2):\penalty0 100--120.
\end{thebibliography}""")
    assert [(r["id"], r["line"], *outcome(r)) for r in results] == [
        ("tidal", 3, "verified", TIDAL.key, []), ("venn", 7, "differs", JOURNAL.key, ["year"])]


def test_bbl_with_a_label_that_never_ends(library):
    assert verify(library, r"\bibitem[Venn } 2010 {venn} Text")[0]["status"] == "not-found"


def test_bbl_of_biber(library):
    [result] = verify(library, r"""\refsection{0}
    \entry{tidal}{inproceedings}{}
      \true{moreauthor}
      \name{author}{1}{}{%
        {{hash=1}{%
           family={Brandt},
           familyi={B\bibinitperiod},
           given={Ada\bibnamedelima B.}}}%
      }
      \field{booktitle}{SOSP}
      \field{title}{A Fair Scheduler for Tidal Caches}
      \field{year}{2003}
      \verb{doi}
      \verb 10.1109/TSE.2010.7
      \endverb
    \endentry""")
    assert (result["id"], *outcome(result)) == ("tidal", "differs", TIDAL.key, ["doi"])


@pytest.mark.parametrize("content, options, cause", [
    (b"", [], "no reference"),
    (entry().encode("utf-16"), [], "UTF-16"),
    (entry().encode("latin-1"), [], "UTF-8"),
    (b'```json\n[{"id": "a", "title": "A"}]\n```', [], "CSL-JSON"),
    (b"TY  - JOUR\nTI  - Tides\nER  -", [], "RIS"),
    (b"%PDF-1.5\n", [], "pdftotext"),
    (b'[{"id": "a", "title": "A"},\n{"id": }]', [], "refs:2:"),
    (b"A.\n" * 100_001, [], "100,000 entries"),
    (b'@string{a = "%s"}\n' % (b"x " * 30_000) + b"@book{k, title = a}\n" * 400, [], "macros"),
    (b"O. Venn. Knots as menus for sailors. 2015.", ["--fix"], "only BibTeX and CSL-JSON"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_input(library, write, content, options, cause):
    done = library.run("verify", *options, write("refs", content), status=2)
    assert cause in done.stderr and not done.stdout


def test_server_gives_results_records_and_the_mended_file(library):
    text = entry(year="2005") + entry("article", base={}, title=JOURNAL.title, author="O. Venn")
    with serving(library, "--filter", "venue:SOSP") as server:
        reply = json.loads(server.get("/api/verify", method="POST", body=text.encode(), fix=1).text)
        server.get("/api/verify", 400, method="POST", body=b"A.\n" * 20_001)
    assert list(map(outcome, reply["results"])) == [
        ("differs", TIDAL.key, ["year"]), ("not-found", None, [])]
    assert list(reply["records"]) == [TIDAL.key]
    assert reply["summary"]["not_found"] == 1 and "year = {2003}" in reply["fixed"]


def test_search_says_when_it_is_sure(library):
    references = [style.format(title=RIGHT["title"], year=2003) for style in STYLES]
    assert [reply.get("cited") for reply in library.batch(references)] == [TIDAL.key] * len(STYLES)
    assert library.run("search", "--format", "keys", references[0]).stdout == f"{TIDAL.key}\n"
    versions = [f"A. Brandt, J. Müller. {PREPRINT.title} {place}."
                for place in ("arXiv preprint, 2019", "In Proc. of ICML, 2020")]
    assert [reply["cited"] for reply in library.batch(versions)] == [PREPRINT.key, PUBLISHED.key]


def test_search_is_not_sure_of_a_near_paper(library):
    absent = "O. Venn. Paxos Made Plain. SIGACT News, 2001."
    queries = [absent, "O. Venn. Paxos Made Plain.", "tidal caches", TIDAL.title,
               f"A. Brandt, J. Müller. Correction to “{RIGHT['title']}”. In SOSP, 2003."]
    replies = library.batch(queries)
    assert all(reply["hits"] and "cited" not in reply for reply in replies)
    assert library.run("search", "--format", "bibtex", absent, status=1).stdout == ""
