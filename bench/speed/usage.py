"""The CPU time and memory of other processes. Linux only."""

import re
import time
from collections.abc import Iterable
from pathlib import Path


def cpu_seconds(pids: Iterable[int]) -> float:
    """User and system time, over all their threads."""
    # The id that clock_getcpuclockid(3) gives. /proc counts only in hundredths of a second.
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def megabytes(pids: Iterable[int]) -> float:
    """Resident, with shared pages counted in full."""
    reports = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(r"^Rss: +(\d+)", reports, re.MULTILINE))) / 1024
