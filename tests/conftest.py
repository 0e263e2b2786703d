import io
import json
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from matchwork.frontends import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--both-carriers", action="store_true", help="run the browser tests on the site too"
    )
    parser.addoption(
        "--other-browsers", action="store_true", help="try the site in Firefox and WebKit too"
    )


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_ignore_collect(collection_path, config):
    unasked = collection_path.name == "test_other_browsers.py" and not config.option.other_browsers
    return unasked or None  # False would overrule pytest's own reasons to ignore a path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's bank, language or terminal."""
    monkeypatch.setenv("MATCHWORK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch):
    """The command line, in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Ran(cli.run([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
