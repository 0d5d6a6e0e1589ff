import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def home_of_shared_fixtures(tmp_path_factory):
    """A fixture that a file's tests share is made before `home`. Each process gets a folder of its own."""
    os.environ["NAPPY_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep settings, autosaves and new games out of the real home folder."""
    monkeypatch.setenv("NAPPY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
