import os

import pytest
from hypothesis import is_hypothesis_test, settings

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


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of a quick run")


def pytest_itemcollected(item):
    """A test that opens the window, or tries many drawn inputs, is slow without saying so."""
    if "launch" in item.fixturenames or is_hypothesis_test(item.function):
        item.add_marker(pytest.mark.slow)
