"""For tests of input that could take all time or memory."""
import resource
from pathlib import Path

import pytest


def each(name, cases):
    return pytest.mark.parametrize(name, cases.values(), ids=cases)


def capped_run(pubdex):
    """Options for a run that has 20 s of processor time and 1 GiB."""
    sanitized = any(mark in Path(pubdex.program).read_bytes() for mark in (b"__asan_", b"__tsan_"))

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        if not sanitized:  # Sanitizers map terabytes, so they get a limit of their own.
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    return {"preexec_fn": cap, "env": {"ASAN_OPTIONS": "hard_rss_limit_mb=1024:exitcode=99"}}
