"""Runs Python in a process of its own, and says what that cost."""

import json
import os
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    status: int
    complaint: str
    seconds: float
    processor_seconds: float
    gigabytes: float


def measured(*arguments, caps=None):
    """`caps` are gigabytes, and seconds of the processor."""
    # A child's peak memory starts at its parent's, so a small process stands between.
    command = [sys.executable, "-I", __file__, json.dumps(caps), *map(str, arguments)]
    return Cost(*json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def _run(caps, arguments):
    if caps:
        resource.setrlimit(resource.RLIMIT_DATA, (caps[0] * 2**30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (caps[1],) * 2)
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    complaint = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    memory = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return Cost(status, complaint, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, memory)


if __name__ == "__main__":
    print(json.dumps(_run(json.loads(sys.argv[1]), sys.argv[2:])))
