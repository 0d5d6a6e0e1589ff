"""Runs Nappy's commands as processes of their own."""

import subprocess
import sys
from pathlib import Path


def start(*words, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "nappy", *map(str, words)],
        cwd=Path(__file__).parents[1],
        encoding="utf-8",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def finish(process):
    said = process.communicate(timeout=300)
    return subprocess.CompletedProcess(process.args, process.returncode, *said)


def nappy(*words, **options):
    return finish(start(*words, **options))
