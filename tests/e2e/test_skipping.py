"""An update does not parse the records that the index has, and still gives what a build gives."""
import gzip
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from helpers import (
    DBLP, Paper, literal, made_up_paper, made_up_papers, ntriples, person_iri, turtle)

# Chunks of 8 KiB. Nothing is skipped in a file's first and last.
SMALL_CHUNKS = {"PUBDEX_SHRINK": "64"}
VOLUME = Paper("conf/icml/2020", "Proceedings.", (), type="Editorship",
               extra=(("publishedBy", '"Old House"'),))
CHAPTER = Paper("conf/icml/Chapter", "A chapter.",
                extra=(("publishedAsPartOf", f"<{VOLUME.iri}>"),))
UNSIGNED = Paper("conf/icml/Unsigned", "No signatures.", (),
                 extra=(("authoredBy", f"<{person_iri('Far Away')}>"),))
ANONYMOUS = Paper("conf/icml/Anonymous", "No authors.", ())
PAPERS = made_up_papers(150)
PAPERS[70:70] = [VOLUME, CHAPTER, UNSIGNED, ANONYMOUS]
TARGET = PAPERS[60]
MOST = len(PAPERS) * 0.8
FROM_THE_VOLUME = "publisher dblp:publishedAsPartOf/dblp:publishedBy\n"


def says(subject, name, term):
    return f"{subject} <{name if ':' in name else DBLP + name}> {term} .\n"


def named(name):
    return says(f"<{person_iri('Far Away')}>", "primaryCreatorName", literal(name))


def stanzas(papers, label="s"):
    return [ntriples([paper], f"{label}{paper.key.replace('/', '-')}-") for paper in papers]


def lines(papers, label="s"):
    return "".join(stanzas(papers, label))


def signature(paper):
    return re.search(r"_:\S+", lines([paper]))[0]


def xml(papers, pids=None):
    """`pids` overrules the person record that a name is in; None leaves the name without one."""
    people = {name: person_iri(name).split("/pid/")[1]
              for paper in papers for name in paper.authors}
    records = [
        f'<inproceedings key="{paper.key}">\n'
        + "".join(f"<author>{escape(name)}</author>\n" for name in paper.authors)
        + f"<title>{escape(paper.title)}</title><year>{paper.year}</year>"
        + f"<booktitle>{paper.venue}</booktitle></inproceedings>" for paper in papers]
    records += [f'<www key="homepages/{pid}"><author>{name}</author><title>Home Page</title></www>'
                for name, pid in {**people, **(pids or {})}.items() if pid]
    return "<dblp>\n" + "\n".join(records) + "\n</dblp>\n"


@pytest.fixture
def update(pubdex, new_pubdex, tmp_path):
    """Indexes a dump of one or more files over the last, and compares that with a fresh build."""
    def run(*files, mapping="", source="dblp"):
        shutil.rmtree(tmp_path / "dump", ignore_errors=True)
        (tmp_path / "dump").mkdir()
        for number, text in enumerate(files):
            (tmp_path / f"dump/{number}.gz").write_bytes(gzip.compress(text.encode(), 1))
        (tmp_path / "own.map").write_text(mapping)
        arguments = ("--prune", "--force", "--source", source, "--mapping", tmp_path / "own.map",
                     *sorted((tmp_path / "dump").iterdir()))
        before = pubdex.export(f"source:{source}") if source in sources else {}
        sources.add(source)
        summary, fresh = pubdex.index(*arguments, env=SMALL_CHUNKS), new_pubdex()
        fresh.index(*arguments)
        after = fresh.export()
        if len(sources) == 1:
            assert pubdex.export() == after
        assert (summary["added"], summary["updated"], summary["removed"]) == (
            len(after.keys() - before.keys()),
            sum(before.get(key, record) != record for key, record in after.items()),
            len(before.keys() - after.keys()))
        return summary

    sources = set()
    return run


@pytest.mark.parametrize("written", [
    lines, ntriples, turtle, xml, lambda papers: lines(papers).replace("\n", "\r\n")],
    ids=["lines", "numbered labels", "turtle", "xml", "crlf"])
def test_unchanged_records_are_not_parsed(pubdex, update, written):
    assert update(written(PAPERS))["unparsed"] == 0
    edited = [replace(paper, year=1999) if paper is TARGET else paper for paper in PAPERS[1:]]
    summary = update(written(edited))
    assert (summary["updated"], summary["removed"]) == (1, 1) and summary["unparsed"] > MOST / 2
    pubdex.index("--rebuild")
    assert update(written(edited))["unparsed"] == summary["unparsed"] + 1


ORCID = "<https://orcid.org/0000-0002-1825-0097>"
LATER_STATEMENTS = {
    "of the record": says(f"<{TARGET.iri}>", "isbn", '"978-3-16-148410-0"'),
    "of a signature": says(signature(TARGET), "signatureOrcid", ORCID),
    "with an escape": says(f"<{TARGET.iri.replace('/rec/', '/r' + chr(92) + 'u0065c/')}>", "doi",
                           "<https://doi.org/10.5555/later>"),
    "that points at it": says(f"<{person_iri('Far Away')}>", "http://xmlns.com/foaf/0.1/made",
                              f"<{ANONYMOUS.iri}>"),
    "that borrows a signature": lines([Paper("conf/new/New", "New.", ())]) + says(
        "<https://dblp.org/rec/conf/new/New>", "hasSignature", signature(TARGET)),
    "that makes a record of a signature": says(signature(TARGET), "title", '"Odd."') + says(
        signature(TARGET), "doi", "<https://doi.org/10.5555/odd>"),
}


@pytest.mark.parametrize("statement", LATER_STATEMENTS)
@pytest.mark.parametrize("place", [61, 120], ids=["next to it", "far away"])
def test_a_statement_elsewhere_comes_and_goes(update, statement, place):
    parts = stanzas(PAPERS)
    update("".join(parts) + named("Far Away"))
    dump = "".join([*parts[:place], LATER_STATEMENTS[statement], *parts[place:], named("Far Away")])
    summary = update(dump)
    assert summary["updated"] + summary["added"] == 1 and summary["unparsed"] > MOST
    assert update(dump)["unparsed"] > MOST
    summary = update("".join(parts) + named("Far Away"))
    assert summary["updated"] + summary["removed"] == 1


def test_a_statement_in_another_file_is_not_missed(update):
    update(turtle(PAPERS))
    summary = update(turtle(PAPERS), LATER_STATEMENTS["of the record"])
    assert summary["updated"] == 1 and summary["unparsed"] > MOST / 2


def test_a_pipe_is_parsed_whole_and_leaves_fingerprints(pubdex, write):
    for _ in range(2):
        assert pubdex.index("-", stdin=lines(PAPERS), env=SMALL_CHUNKS)["unparsed"] == 0
    assert pubdex.index(write("dump", lines(PAPERS)), env=SMALL_CHUNKS)["unparsed"] > MOST


def test_labels_that_come_to_clash_join_their_nodes(update):
    update(lines(PAPERS))
    clashing = lines(PAPERS).replace(signature(PAPERS[100]) + " ", signature(TARGET) + " ")
    assert update(clashing)["updated"]


def test_labels_that_change_places_are_a_change(update):
    pair = replace(TARGET, authors=("Zed Young", "Amy Abel"))
    dump = lines([pair if paper is TARGET else paper for paper in PAPERS])
    update(dump)
    first, second = (says(signature(pair)[:-1] + rank, "signatureOrdinal", literal(rank))
                     for rank in "12")
    swapped = dump.replace(first, first.replace("-1 ", "-2 "))
    assert update(swapped.replace(second, second.replace("-2 ", "-1 ")))["updated"] == 1


def test_a_shared_identifier_node_stops_no_skipping(update):
    def identified(paper):
        return lines([paper]) + says(
            f"<{paper.iri}>", "http://purl.org/spar/datacite/hasIdentifier", "_:id") + says(
            "_:id", "http://purl.org/spar/literal/hasLiteralValue", '"10.5555/shared"')

    update("".join(map(identified, PAPERS)))
    assert update("".join(map(identified, PAPERS)))["unparsed"] > MOST


@pytest.mark.parametrize("written", [lines, turtle])
def test_a_changed_person_behind_an_unchanged_record(update, written):
    update(written(PAPERS))
    for name in ("Far Away", "Re Named"):
        assert update(written(PAPERS) + named(name))["updated"] == 1


@pytest.mark.parametrize("written", [lines, turtle])
def test_a_changed_mapping_and_a_changed_volume_behind_an_unchanged_record(update, written):
    update(written(PAPERS))
    summary = update(written(PAPERS), mapping=FROM_THE_VOLUME)
    assert (summary["updated"], summary["unparsed"]) == (1, 0)
    assert update(written(PAPERS).replace("Old House", "New House"),
                  mapping=FROM_THE_VOLUME)["updated"] == 2
    other = replace(CHAPTER, key="conf/icml/Other", title="Another chapter.")
    assert update(written([*PAPERS, other]).replace("Old House", "New House"),
                  mapping=FROM_THE_VOLUME)["added"] == 1


def test_a_new_record_draws_on_a_known_one(update):
    update(lines([paper for paper in PAPERS if paper is not CHAPTER]), mapping=FROM_THE_VOLUME)
    summary = update(lines(PAPERS), mapping=FROM_THE_VOLUME)
    assert summary["added"] == 1 and summary["unparsed"] > MOST


def test_a_changed_prefix_is_a_change(update):
    def paged(site):
        papers = [replace(paper, extra=(("documentPage", f"site:{number}"),))
                  for number, paper in enumerate(PAPERS)]
        return f"@prefix site: <https://{site}.example/> .\n" + turtle(papers)

    update(paged("one"))
    assert update(paged("two"))["updated"] == len(PAPERS)


def test_a_name_moves_to_another_person_record(update):
    update(xml(PAPERS))
    for pid in ("11/1", None, "22/2"):
        summary = update(xml(PAPERS, {TARGET.authors[0]: pid}))
        assert summary["updated"] and summary["unparsed"] > MOST / 2


@pytest.mark.parametrize("around", [
    "<!-- {} -->", "<![CDATA[{}]]>", '<book key="b/b"><title>B.</title>{}</book>',
    '<inproceedings key="b/b"><title>B.</title><inproceedings></inproceedings>{}</inproceedings>'])
def test_a_known_record_within_something_else_is_none(update, around):
    update(xml(PAPERS))
    record = re.search(f'(?s)<inproceedings key="{TARGET.key}">.*?</inproc.*?>', xml(PAPERS))[0]
    assert update(xml(PAPERS).replace(record, around.format(record)))["removed"] == 1


def test_another_source_and_another_program_parse_all(pubdex, update, tmp_path):
    update(lines(PAPERS))
    built = Path(pubdex.program).parents[1]
    for folder in ("bin/pubdex", "libexec/pubdex/pubdex-index"):
        (tmp_path / folder).parent.mkdir(parents=True)
        shutil.copy(built / folder, tmp_path / folder)
    pubdex.program = tmp_path / "bin/pubdex"
    assert update(lines(PAPERS))["unparsed"] > MOST
    with (tmp_path / "libexec/pubdex/pubdex-index").open("ab") as program:
        program.write(b"\0")
    assert update(lines(PAPERS))["unparsed"] == 0
    assert update(lines(PAPERS), source="lab")["unparsed"] == 0


@pytest.mark.parametrize("written, bad", [(lines, "<a:> oops\n"), (turtle, "<a:> oops .\n"),
                                          (xml, "<oops>\n</spoo>")])
def test_a_bad_line_has_its_number_among_skipped_ones(pubdex, write, written, bad):
    dump = written(PAPERS)
    pubdex.index(write("dump", dump), env=SMALL_CHUNKS)
    at = dump.rindex("\n", 0, dump.index(TARGET.key)) + 1
    message = pubdex.error("index", "--strict", write("dump", dump[:at] + bad + dump[at:]),
                           env=SMALL_CHUNKS)
    assert f"dump:{dump[:at].count(chr(10)) + bad.strip().count(chr(10)) + 1}:" in message


def random_files(papers, rng):
    """One dump, with a few statements far from their records, in a random order and form."""
    label = rng.choice(["s", f"m{rng.randrange(9)}"])
    parts = stanzas(papers, label)
    for paper in rng.sample(papers, rng.randint(0, 4)):
        own = lines([paper], label).splitlines(keepends=True)
        parts.insert(rng.randrange(len(parts)), rng.choice([
            says(f"<{paper.iri}>", "doi", f"<https://doi.org/10.5555/{paper.key}>"),
            says(own[-1].split()[0], "signatureOrcid", ORCID), "".join(own), rng.choice(own),
            named(rng.choice(["Far Away", "Re Named"]))]))
    form = rng.choice(["as it is", "as it is", "records shuffled", "lines shuffled", "split"])
    if form == "records shuffled":
        rng.shuffle(parts)
    every = "".join(parts).splitlines(keepends=True)
    if form == "lines shuffled":
        start = rng.randrange(len(every) // 2)
        every[start:start + 400] = rng.sample(every[start:start + 400], 400)
    cuts = sorted(rng.sample(range(50, len(every) - 50, 50), 2)) if form == "split" else []
    return ["".join(every[start:end]) for start, end in zip([0, *cuts], [*cuts, None])]


@pytest.mark.parametrize("seed", range(4))
def test_random_dumps_give_what_a_fresh_build_gives(update, seed):
    rng, papers, mapping, unparsed = random.Random(seed), list(PAPERS), "", 0
    for step in range(10):
        for at in rng.sample(range(len(papers)), 3):
            papers[at] = replace(papers[at], year=rng.randint(1990, 1999))
        papers[rng.randrange(60)] = made_up_paper(1000 + step, rng)
        mapping = rng.choice([mapping] * 8 + ["", FROM_THE_VOLUME])
        house = rng.choice(["Old House", "New House"])
        files = [text.replace("Old House", house) for text in random_files(papers, rng)]
        unparsed += update(*files, mapping=mapping)["unparsed"]
    assert unparsed > 3 * len(papers)
