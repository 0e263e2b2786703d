"""Helpers that several test files share."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import strategies as st

from matchwork import Puzzle

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "matchwork"]


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def equations(result):
    return [answer.equation for answer in result.answers]


def unavailable(reason):
    """Skip, except in CI, which installs everything and must not pass by skipping."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or unavailable(f"{names[0]} is not on PATH")


def run_process(*arguments, env=None, **options):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, env=os.environ | (env or {}), **options
    )


@contextmanager
def serving(home):
    """A real server on a free loopback port: its process and its address."""
    with subprocess.Popen(
        [*COMMAND, "serve", "--no-browser", "--port", "0", "--lang", "en"],
        env=os.environ | {"MATCHWORK_HOME": str(home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield (
                process,
                next(w for w in process.stdout.readline().split() if w.startswith("http")),
            )
        finally:
            process.send_signal(signal.SIGTERM)
            assert process.communicate(timeout=20)[1].count("Traceback") == 0


@st.composite
def texts(draw, roman=False, most_terms=2):
    if roman:
        numeral, signs = st.text("IIIVXXLC", min_size=1, max_size=3), "++--*/"
    else:
        numeral, signs = st.text("01112345678899", min_size=1, max_size=2), "+++---*/"

    def side(terms):
        rest = [draw(st.sampled_from(signs)) + draw(numeral) for _ in range(terms - 1)]
        return draw(st.sampled_from(["", "", "", "-"])) + draw(numeral) + "".join(rest)

    layouts = [(2, 1), (2, 1), (1, 2), (1, 1), (most_terms, 1), (1, 1, 1)]
    return "=".join(side(terms) for terms in draw(st.sampled_from(layouts)))


@st.composite
def puzzles(draw):
    """Small enough for the oracle."""
    text = draw(texts(roman=draw(st.sampled_from([False, False, False, True])), most_terms=3))
    rules = draw(st.sampled_from(["digits", "classic", "standard", "standard", "tricks"]))
    action = draw(st.sampled_from(["moves", "moves", "moves", "add", "remove"]))
    most = 4 if rules in ("digits", "classic") else 3 if action != "moves" or len(text) < 6 else 2
    shapes = st.lists(st.sampled_from(["hooked-7", "open-6", "open-9", "short-1"]), max_size=2)
    turn = not set(text) & set("VLC") and draw(st.sampled_from([False, False, False, True]))
    return Puzzle.parse(
        text,
        **{action: draw(st.integers(0 if turn else 1, most if len(text) < 10 else 2))},
        rules=rules,
        shapes=draw(shapes),
        turn=turn,
        negatives=draw(st.sampled_from([True, True, False])),
        leading_zeros=draw(st.booleans()),
        ops=draw(st.sampled_from(["+-*/", "+-*/", "+-*/", "+-", "+-*", "+/"])),
        max_number=draw(st.sampled_from([None, None, None, 20, 99])),
    )
