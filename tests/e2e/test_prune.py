"""--prune removes only what a run shows to be gone."""
import gzip
import random
from dataclasses import replace

import pytest

from helpers import FIXTURES, made_up_papers, ntriples, turtle

FAULTS = FIXTURES / "faults"
PAPERS = made_up_papers(1200)
DC = "http://purl.org/dc/terms/"


def keys_of(papers):
    return {paper.key for paper in papers}


def test_a_small_collection_is_edited_without_force(pubdex):
    pubdex.index(FAULTS / "edit-before.ttl")
    done = pubdex.run("index", "--prune", FAULTS / "edit-after.ttl")
    assert "removed 1 record" in done.stderr and "Tides in estuarys" in done.stderr
    assert sorted(record["title"] for record in pubdex.export().values()) == [
        "Silt transport", "Tides in estuaries"]


def test_only_the_first_few_removed_are_named(pubdex):
    pubdex.add(PAPERS[:100])
    message = pubdex.run("index", "--prune", "-", stdin=ntriples(PAPERS[8:100])).stderr
    assert message.count("conf/") == 5 and "and 3 more" in message


@pytest.mark.parametrize("how", ["same name", "new name", "pipe"])
def test_another_inputs_records_stay(pubdex, write, how):
    small, large = PAPERS[:4], PAPERS[3:60]
    pubdex.index(write("small.nt", ntriples(small)))
    pubdex.index(write("large.nt", ntriples(large)))
    dump = ntriples(large[2:])
    path = {"same name": write("large.nt", dump), "new name": write("next.nt", dump), "pipe": "-"}
    done = pubdex.run("index", "--prune", path[how], stdin=dump)
    assert pubdex.export().keys() == keys_of(small + large[2:])
    assert "kept 4 records from other inputs" in done.stderr
    assert pubdex.index("--prune", write("small.nt", ntriples(small[:3])))["removed"] == 1


def test_a_named_source_is_pruned_whole(pubdex, write):
    for name, papers in (("small.nt", PAPERS[:3]), ("large.nt", PAPERS[3:60])):
        path = write(name, ntriples(papers))
        pubdex.index("--source", "lab", path)
    assert pubdex.index("--source", "lab", "--prune", path)["removed"] == 3


def test_a_file_that_leaves_a_directory_is_pruned(pubdex, write):
    gone = write("lab/a.nt", ntriples(PAPERS[:2], "a"))
    write("lab/b.nt", ntriples(PAPERS[2:30], "b"))
    pubdex.index(gone.parent)
    gone.unlink()
    assert pubdex.index("--prune", gone.parent)["removed"] == 2


def test_monthly_dumps_under_new_names(pubdex, write):
    for month, prunes in enumerate((False, False, True, False, True)):
        papers = PAPERS[month * 2:100 + month * 3]
        path = write(f"dblp-{month}.nt", ntriples(papers))
        pubdex.index(path, *["--prune"] * prunes)
        assert (pubdex.export().keys() == keys_of(papers)) == (prunes or not month)


def test_a_turtle_record_without_its_final_dot(pubdex):
    pubdex.add(PAPERS[:40])
    blocks = turtle(PAPERS[:40]).split(" .\n")
    broken = " .\n".join(blocks[:8]) + "\n" + " .\n".join(blocks[8:])
    summary = pubdex.index("--prune", "-", stdin=broken)
    assert summary["skipped_lines"] and not summary["removed"] and summary["records"] == 40


def test_an_untyped_records_title_line_with_a_broken_subject(pubdex):
    lines = "".join(f'<https://e.example/{n}> <{DC}title> "Title {n}" .\n'
                    f'<https://e.example/{n}> <{DC}creator> "Zoe Okafor" .\n' for n in range(40))
    pubdex.index("-", stdin=lines)
    broken = lines.replace("<https://e.example/7> <", "<https://e.exa mple/7 <", 1)
    done = pubdex.run("index", "--prune", "-", stdin=broken)
    assert "0 removed" in done.stdout and "Title 7" in done.stderr


@pytest.fixture(scope="module")
def whole(new_pubdex):
    pubdex = new_pubdex()
    pubdex.index("-", stdin=gzip.compress(ntriples(PAPERS).encode()))
    return pubdex.path.read_bytes()


@pytest.mark.parametrize("order", [list, sorted])
@pytest.mark.parametrize("share", [0.4, 0.91, 0.995, 0.9995])
def test_a_plain_dump_that_is_cut_at_a_line(pubdex, whole, write, order, share):
    pubdex.path.write_bytes(whole)
    before, lines = pubdex.export(), order(ntriples(PAPERS).splitlines(keepends=True))
    cut = write("dump.nt", "".join(lines[:int(len(lines) * share)]))
    assert "--force" in pubdex.error("index", "--prune", cut)
    assert pubdex.path.read_bytes() == whole
    pubdex.index(cut)
    assert pubdex.export() == before


@pytest.mark.parametrize("lost", [1, 60])
def test_a_dump_that_ends_early_is_believed_if_packed_or_forced(pubdex, whole, write, lost):
    dump = ntriples(PAPERS[:-lost]).encode()
    for arguments in ([write("dump.gz", gzip.compress(dump))], ["--force", write("dump.nt", dump)]):
        pubdex.path.write_bytes(whole)
        assert "cut off" in pubdex.error("index", "--prune", "-", stdin=dump)
        assert pubdex.index("--prune", *arguments)["removed"] == lost


class Lab:
    """Files of records, and a model of what an index of them holds."""

    def __init__(self, seed):
        self.rng, self.count = random.Random(seed), 0
        self.files = {f"{name}.ttl": [self.record() for _ in range(self.rng.randint(2, 7))]
                      for name in "abcd"}
        self.indexed = {name: {} for name in self.files}

    def record(self):
        """Few have a DOI of their own. All use the same blank node labels."""
        self.count += 1
        return {"id": self.count, "title": f"Study {self.count}", "has_iri": self.rng.random() < .6,
                "author": f"Author {self.rng.choice('ABC')}{self.count}x", "abstract": "First.",
                "doi": self.rng.choice((None, "10.5555/book", f"10.5555/{self.count}"))}

    def edit(self, records):
        record, choice = self.rng.choice(records), self.rng.randrange(4)
        if choice == 0 and len(records) > 2:
            records.remove(record)
        elif choice == 1:
            records.insert(self.rng.randrange(len(records) + 1), self.record())
        elif choice == 2 and not record["doi"]:
            record["doi"] = f"10.5555/{record['id']}"
        else:
            record["abstract"] += " More."

    def text(self, records, broken):
        blocks = [f"@prefix d: <{DC}> . @prefix f: <http://xmlns.com/foaf/0.1/> .\n"]
        for number, record in enumerate(records):
            subject = f"<https://lab.example/{record['id']}>" if record["has_iri"] else "[]"
            doi = f'd:identifier "doi:{record["doi"]}"; ' if record["doi"] else ""
            fault = " ^^ " if record is broken else ""
            blocks.append(f'{subject} d:title "{record["title"]}"; {doi}d:creator _:b{number};'
                          f'{fault} d:abstract "{record["abstract"]}" .\n'
                          f'_:b{number} f:name "{record["author"]}" .\n')
        return "".join(blocks)


@pytest.mark.parametrize("seed", range(6))
def test_random_runs_over_small_files_follow_a_model(pubdex, write, seed):
    lab = Lab(seed)
    rng, may_linger = lab.rng, set()
    for step in range(14):
        group, prunes = rng.sample(sorted(lab.files), rng.randint(1, 4)), rng.random() < 0.6
        for name in rng.sample(group, min(len(group), 2)):
            lab.edit(lab.files[name])
        broken = rng.choice(lab.files[group[0]]) if rng.random() < 0.25 else None
        done = pubdex.run(
            "index", *(write(name, lab.text(lab.files[name], broken)) for name in group),
            *["--prune", "--force"] * prunes)
        for name in group:
            present = {record["id"]: dict(record) for record in lab.files[name]
                       if record is not broken}
            gone = lab.indexed[name].keys() - present.keys()
            lab.indexed[name].update(present)
            for number in gone if prunes else ():
                if not broken:
                    del lab.indexed[name][number]
                elif number != broken["id"]:  # Beside a bad line, it may stay for now.
                    may_linger.add(number)
        got = sorted((record["title"], record["authors"][0]["name"], record.get("doi"),
                      record["abstract"]) for record in pubdex.export().values())
        for records in lab.indexed.values():
            for number in may_linger & records.keys():
                if all(title != records[number]["title"] for title, *_ in got):
                    del records[number]
        assert got == sorted(
            (record["title"], record["author"], record["doi"], record["abstract"])
            for records in lab.indexed.values() for record in records.values()), (step, done.stderr)


def test_an_edit_beside_a_cut_is_taken(pubdex, whole):
    pubdex.path.write_bytes(whole)
    summary = pubdex.add([replace(PAPERS[0], title="Mended."), *PAPERS[1:1150]])
    assert (summary["updated"], summary["absent"], summary["records"]) == (1, 50, 1200)
