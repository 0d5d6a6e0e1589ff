"""What the fuzz tests share. FUZZ=100 in the environment makes each try a hundred times as many inputs."""

import os

from hypothesis import HealthCheck, reject, settings

from nappy.errors import NappyError


def fuzz(examples):
    """The settings for a test that wants so many of its inputs to be accepted."""
    return settings(
        max_examples=examples * int(os.environ.get("FUZZ", 1)), suppress_health_check=list(HealthCheck)
    )


def accepted(read, *arguments):
    """What `read` returns. If it refuses, with a reason, Hypothesis draws another input.

    So only this one call may refuse, and a reader that refuses every input fails the test.
    """
    try:
        return read(*arguments)
    except NappyError as error:
        assert str(error).strip()
        reject()
