"""Matchwork as another program meets it: as a command, and over HTTP.

The tests beside this file are programs written against a release, and named after its commit. They
use only what its manual promised, and ignore fields that they do not know. When one fails, mend
Matchwork and not the test. Each must still pass on its own release:

    git worktree add ../release 21e8ed8
    PYTHONPATH=../release/src pytest --noconftest -n 0 tests/releases/test_21e8ed8.py

That release also needs OpenCV, to read pictures.
"""

import io
import json
import os
import runpy
import subprocess
import sys
from typing import NamedTuple

import httpx2
import pytest


class Finished(NamedTuple):
    status: int
    out: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.setenv("MATCHWORK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys, monkeypatch):
    """`python -m matchwork` with these words, in this process for speed."""

    def command(words, *more, stdin=""):
        monkeypatch.setattr(sys, "argv", ["matchwork", *words.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            runpy.run_module("matchwork", run_name="__main__")
        return Finished(ended.value.code or 0, capsys.readouterr().out)

    return command


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with subprocess.Popen(
        [sys.executable, "-m", "matchwork", "serve", "--no-browser", "--port", "0", "--lang", "en"],
        env=os.environ | {"MATCHWORK_HOME": str(tmp_path_factory.mktemp("home"))},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word[:4] == "http")
            with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def known(found, wanted):
    """`found` without the fields that `wanted` lacks, at any depth."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {name: known(found[name], one) for name, one in wanted.items() if name in found}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(known, found, wanted))
    return found


def assert_has(found, **wanted):
    assert known(found, wanted) == wanted


def values(thing, names):
    return tuple(getattr(thing, name) for name in names.split())
