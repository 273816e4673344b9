"""Run the chosen sections at each size, saving after each, and print the report."""

import json
import signal
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from . import chart, report
from .context import Context
from .options import parse
from .sections import SECTIONS
from .system import FAILURES, Json, machine, preload, progress


def measure_size(context: Context, saved: Json) -> None:
    results = saved["sizes"].setdefault(str(context.records), {"errors": {}})

    def step(name: str, measure: Callable[[Context], Json]) -> bool:
        progress(f"{context.records:,} records: {name}")
        results.pop(name, None)
        results["errors"].pop(name, None)
        try:
            results[name] = measure(context)
        except FAILURES as error:
            progress(f"  failed: {error!r}")
            results["errors"][name] = str(error)
        context.options.results.write_text(json.dumps(saved))
        return name in results

    if step("index", Context.build_index):
        for name in context.options.only:
            preload(context.pubdex.file)  # The last section may have pushed it out.
            step(name, SECTIONS[name].measure)


def measure_all(options: Namespace, saved: Json) -> None:
    saved["runs"].append(
        f"{time.strftime('%F %R')}: {', '.join(options.only)} at "
        f"{' and '.join(f'{size:,}' for size in options.records)} records; seed {options.seed}")
    options.work.mkdir(parents=True, exist_ok=True)
    for size in options.records:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=options.work) as scratch:
            measure_size(Context(options, size, Path(scratch)), saved)


def main() -> int:
    options = parse()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Servers are stopped either way.
    saved: Json = {"machine": machine(), "runs": [], "sizes": {}}
    if (options.report or options.append) and options.results.exists():
        saved = json.loads(options.results.read_text())
    status = 0
    try:
        if not options.report:
            measure_all(options, saved)
    except KeyboardInterrupt:
        progress("interrupted; reporting what was finished")
        status = 130
    print(report.markdown(saved))
    if options.chart:
        options.chart.write_text(chart.svg(saved), encoding="utf-8")
    return status or any(results["errors"] for results in saved["sizes"].values())


if __name__ == "__main__":
    sys.exit(main())
