"""The tests run the program that $PUBDEX names."""
import os
import shutil

import pytest

pytest.register_assert_rewrite("helpers")

from helpers import ROOT, Pubdex  # noqa: E402


@pytest.fixture(scope="session")
def program():
    found = shutil.which(os.environ.get("PUBDEX", ""))
    if not found:
        pytest.exit("set PUBDEX to the pubdex program, or run `make test`", returncode=2)
    return os.path.abspath(found)


@pytest.fixture(scope="session")
def new_pubdex(program, tmp_path_factory):
    """Makes a Pubdex whose index is alone in a new directory, for fixtures of any scope."""
    return lambda: Pubdex(program, tmp_path_factory.mktemp("index") / "test.pubdex")


@pytest.fixture
def pubdex(new_pubdex):
    return new_pubdex()


@pytest.fixture(scope="module")
def library(new_pubdex, request):
    """An index of the module's PAPERS, for tests that do not change it."""
    pubdex = new_pubdex()
    pubdex.add(request.module.PAPERS)
    return pubdex


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a temporary file, and returns its path."""
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
    return write_file


@pytest.fixture(scope="session")
def shared():
    """The directory of real data and tools that may lie beside the repository."""
    path = ROOT.parent / "shared"
    if not (path / "data").is_dir():
        pytest.skip("../shared is absent")
    return path
