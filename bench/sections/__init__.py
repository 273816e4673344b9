"""The parts of the benchmark. Each has `measure`, which gives JSON, and `report`, which reads it.

`report` gets the results of every section at one size, since some ratios span two of them.
"""

from . import (baseline, batch, build, formats, http, load, process, ranking, relevance, rest,
               update, verify)

SECTIONS = {"build": build, "formats": formats, "load": load, "update": update,
            "relevance": relevance, "ranking": ranking, "batch": batch, "process": process,
            "http": http, "rest": rest, "verify": verify, "baseline": baseline}
