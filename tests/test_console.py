import io
import json
from pathlib import Path

import pytest

from matchwork.frontends.cli.console import Console

ODD = "6×4÷2−1"


@pytest.mark.parametrize(
    "arguments",
    [
        ["draw", "6+4=4", "-o", f"{ODD}.svg"],
        ["dataset", ODD, "--count", 1],
        ["solve", "--file", f"{ODD}.txt"],
        ["solve", "6+4=4", "--rules", ODD],
        ["solve", f"{ODD}=?"],
    ],
)
def test_a_message_quotes_the_user_exactly(run, arguments):
    assert ODD in run(*arguments).err


def test_a_score_quotes_ids_exactly_and_gives_equations_keyboard_signs(run):
    Path("metadata.jsonl").write_text(json.dumps({"id": ODD, "puzzle": "6*4=4"}))
    replies = {"id": ODD, "reply": "8*4=4"}, {"id": "2×2", "reply": ""}
    Path("r.jsonl").write_text("\n".join(map(json.dumps, replies)))
    out = run("score", ".", "r.jsonl").out
    assert f"{ODD}: That reads 8*4=4" in out and "2×2" in out


def test_a_console_that_lacks_a_sign_gets_a_stand_in(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "gbk", newline="")
    monkeypatch.setattr("sys.stderr", stream)
    Console("en").note(ODD)
    assert stream.buffer.getvalue().decode("gbk") == "6×4÷2-1\n"
