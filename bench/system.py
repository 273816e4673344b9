"""Running and timing programs, and what the machine says about itself."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Command = Sequence[object]

MIB = 1 << 20
CORES = len(os.sched_getaffinity(0))
MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
STARTED = time.monotonic()


class Failure(Exception):
    """A program failed or gave a wrong answer."""


# What spoils one measurement without ending the run. ValueError covers malformed JSON.
FAILURES = (Failure, OSError, ValueError, KeyError)


class Run(NamedTuple):
    seconds: float
    output: bytes


def progress(message: str) -> None:
    minutes, seconds = divmod(int(time.monotonic() - STARTED), 60)
    print(f"[{minutes:3}:{seconds:02}] {message}", file=sys.stderr, flush=True)


def run(command: Command, *, stdin: str = "", stdout: Any = subprocess.PIPE,
        ok: Sequence[int] = (0,)) -> Run:
    """Time one whole process."""
    argv = list(map(str, command))
    start = time.perf_counter()
    done = subprocess.run(argv, input=stdin.encode(), stdout=stdout, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    if done.returncode not in ok:
        errors = done.stderr.decode(errors="replace").strip()[-500:]
        raise Failure(f"{shlex.join(argv)[-300:]} exited with {done.returncode}: {errors}")
    return Run(seconds, done.stdout or b"")


def run_with_peak(command: Command) -> tuple[Run, int]:
    """Also give peak RSS in bytes, from GNU time: a direct child would inherit Python's peak."""
    with tempfile.NamedTemporaryFile() as peak:
        return run(["time", "-f", "%M", "-o", peak.name, *command]), int(peak.read()) * 1024


def pipeline(*commands: Command) -> Command:
    line = " | ".join(shlex.join(map(str, command)) for command in commands)
    return ["bash", "-o", "pipefail", "-c", line]


@contextmanager
def background(command: Command, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Keep a program running until the block ends."""
    process = subprocess.Popen(list(map(str, command)), **options)
    try:
        yield process
    finally:
        process.kill()
        with suppress(BrokenPipeError):
            process.__exit__(None, None, None)


def preload(path: Path) -> None:
    """Bring a file or a folder into the page cache, so that its first reader is not slower."""
    run(["find", "-H", path, "-type", "f", "-exec", "cat", "{}", "+"], stdout=subprocess.DEVNULL)


def evict(path: Path) -> None:
    """Drop a file from the page cache. Pages that a process has mapped stay."""
    with path.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def proc_field(path: str, name: str) -> str:
    fields = (line.partition(":") for line in Path("/proc", path).read_text().splitlines())
    return next((value.strip() for key, _, value in fields if key.strip() == name), "")


def anonymous_memory(pid: int) -> int:
    return int(proc_field(f"{pid}/status", "RssAnon").removesuffix("kB")) * 1024


def machine() -> str:
    processor = proc_field("cpuinfo", "model name") or os.uname().machine
    return f"{processor}, {CORES} cores, {MEMORY / 1024 / MIB:.0f} GiB, Linux {os.uname().release}"
