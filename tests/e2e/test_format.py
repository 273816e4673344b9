"""Reads an index's bytes as docs/format.md describes them."""
import struct
from dataclasses import replace

import pytest

from helpers import made_up_papers

SECTIONS, FOOTER_BYTES, ALIGNMENT = 37, 928, 64
DENSE_NAMES, GAP_LISTS = 29, 31
PAPERS = [replace(paper, title=f"Ubiquitous {paper.title}") for paper in made_up_papers(300)]


@pytest.fixture(scope="module")
def data(new_pubdex):
    pubdex = new_pubdex()
    pubdex.add(PAPERS)
    return pubdex.path.read_bytes()


def extent(data, section):
    return struct.unpack_from("<QQ", data[-FOOTER_BYTES:], 24 * section)


def first_numbers(data, section, layout):
    offset, size = extent(data, section)
    return {entry[0] for entry in struct.iter_unpack(layout, data[offset:offset + size])}


def test_the_sections_and_the_footer_fill_the_file(data):
    end = 0
    for section in range(SECTIONS):
        offset, size = extent(data, section)
        assert offset == end
        end += size + -size % ALIGNMENT
    assert end + FOOTER_BYTES == len(data)
    assert struct.unpack_from("<II", data, end + 24 * SECTIONS) == (len(PAPERS), len(PAPERS))
    assert data.endswith(struct.pack("<Q", 1) + b"pubdexIX")


def test_no_word_has_both_a_dense_set_and_a_gap_list(data):
    dense, listed = first_numbers(data, DENSE_NAMES, "<Q"), first_numbers(data, GAP_LISTS, "<4I")
    assert 0 in dense and listed  # The commonest word has the number 0.
    assert not dense & listed
