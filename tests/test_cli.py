import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, run_process

from matchwork import Puzzle, __version__, save_picture
from matchwork.frontends import cli
from matchwork.frontends.cli import batch
from matchwork.frontends.cli.bank import bank

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def test_json_has_every_field(run):
    assert run("solve", "3+3=8", "--json", "--limit", 0).rows[0]["count"] == 3
    assert run("solve", "2+6=3", "--json", "--ops", "+-", "--max-number", 5).rows == [
        {
            "puzzle": "2+6=3",
            "action": "move",
            "n": 1,
            "rules": "standard",
            "shapes": [],
            "leading_zeros": False,
            "ops": "+-",
            "max_number": 5,
            "negatives": True,
            "turn": False,
            "already_true": False,
            "complete": True,
            "count": 1,
            "difficulty": "hard",
            "level": 4,
            "reasons": ["new_symbol", "negative_numbers"],
            "answers": [
                {
                    "equation": "-2+5=3",
                    "moves": [
                        {
                            "from": {"cell": 2, "slot": "e"},
                            "to": {"gap": 0, "index": 0, "slot": "g"},
                        }
                    ],
                }
            ],
        }
    ]


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["-12+28=0"], "-12+28=0"),
        (["--ops", "-+", "-12+28=0", "-n", "2"], "-12+28=0"),
        (["6", "+", "4", "=", "4"], "6+4=4"),
        (["-", "6", "-", "4", "=", "-4"], "-6-4=-4"),
        (["-i+v=vi"], "-I+V=VI"),
    ],
)
def test_equations_work_as_typed(run, arguments, text):
    assert run("solve", *arguments, "--json").rows[0]["puzzle"] == text


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["6+4=4"], 0, "2 answers."),
        (["1+1=2", "-n", "2"], 0, "This equation is already true.\n2 other true equations"),
        (["5+7=9"], 1, "No solution"),
        (["5+7=9", "--lang", "zh"], 1, "无解"),
        (["1=1", "--fewest", "--rules", "digits"], 1, "no number of moves up to 20 works"),
        (["123+456=789", "-n", "7", "--time-limit", "0.000001"], 3, "The search was cut short"),
    ],
)
def test_verdicts_and_exit_statuses(run, arguments, status, says):
    ran = run("solve", *arguments)
    assert (ran.status, says in ran.out, ran.err) == (status, True, "")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (
            ["solve", "６+a=4"],
            'The character "a" at position 3 cannot be laid in matches.\n  ６+a=4\n     ^',
        ),
        (
            ["solve", "1=\x1b[2J"],
            'The character "\\x1b" at position 3 cannot be laid in matches.\n  1=\\x1b[2J\n    ^',
        ),
        (["solve", "1=1", "-n", "21"], "moves must be a whole number from 1 to 20, not 21."),
        (["solve", "1=1", "-n", "two"], "--moves must be a whole number."),
        (["solve", "1=1", "--mvoes", "2"], "There is no option --mvoes. Did you mean: --moves"),
        (
            ["solve", "1=1", "--fewest", "-n", "1"],
            "Choose just one of moves, add and remove. With fewest, give no number of moves.",
        ),
        (["solve", "--file", "none.txt"], "Cannot read none.txt: no such file or folder."),
        (["solve", "--limit", "--lang", "zh"], "--limit 必须是整数。"),
        (["6+4=4"], 'To solve it, run: matchwork solve "6+4=4"'),
        (["draw", "1=1"], "--output is missing. See --help."),
    ],
)
def test_bad_input_is_explained(run, arguments, complaint):
    assert run(*arguments) == (2, "", complaint + "\n")


def test_a_file_goes_on_past_a_bad_line(run):
    ran = run("solve", "--json", stdin=b"Week 3\n6+4=4\n6++4=4\n5+7=9\n")
    assert [(row["line"], row.get("count", row.get("code"))) for row in ran.rows] == [
        (2, 2),
        (3, "input.two_signs"),
        (4, 0),
    ]
    assert (ran.status, ran.err.splitlines()[:2]) == (
        2,
        ["Line 1 is skipped as a title: Week 3", "Line 3: Two signs stand in a row at position 3."],
    )


def test_a_file_without_faults_succeeds_and_gets_no_advice(run):
    ran = run("solve", "--file", "-", stdin=b"Title\n5+7=9\n")
    assert (ran.status, ran.out.splitlines()[-2:]) == (
        0,
        ["No solution: it cannot be done by moving 1 match.", ""],
    )


def test_workers_keep_the_order_of_the_file(run, tmp_path, monkeypatch):
    (tmp_path / "many.txt").write_text(
        "".join(f"{n}+4=4\n" if n % 50 else "?\n" for n in range(300))
    )
    alone = run("solve", "--file", "many.txt", "--json", "--jobs", 1)
    monkeypatch.setattr(batch, "_SECONDS_ALONE", 0)
    assert run("solve", "--file", "many.txt", "--json", "--jobs", 3) == alone
    assert [row["line"] for row in alone.rows] == list(range(1, 301))


def test_a_pipe_is_answered_line_by_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "solve", "--json"], **pipes) as process:
        for text in "6+4=4", "5+7=9":
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["puzzle"] == text


@pytest.mark.parametrize(
    ("encoding", "lang", "verdict"),
    [("gbk", "zh", "无解"), ("ascii", "en", "No solution"), ("ascii", "zh", "No solution")],
)
def test_narrow_consoles(encoding, lang, verdict):
    ran = run_process("solve", "5+7=9", "--lang", lang, env={"PYTHONIOENCODING": encoding})
    out = ran.stdout.decode(encoding)
    assert (ran.returncode, verdict in out, "-+-" in out, "\\" in out) == (1, True, True, False)


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_prompt_and_colour_unless_refused(no_color):
    import pty

    ours, theirs = pty.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    process = subprocess.Popen(
        [*COMMAND, "solve"], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    )
    os.close(theirs)
    seen = b""
    for prompts, typed in enumerate([b"6+a=4\n", b"6+4=4\n", b"\x04"], start=1):
        while seen.count(b"equation> ") < prompts:
            seen += os.read(ours, 4096)
        os.write(ours, typed)
    assert process.wait(20) == 0
    os.close(ours)
    assert (b'character "a"' in seen, b"8-4=4" in seen) == (True, True)
    assert (b"\x1b[33m" in seen) == (not no_color)


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("interrupt", 130), ("close", 141)])
def test_stopping_leaves_no_traceback(tmp_path, stop, status):
    (tmp_path / "many.txt").write_text("".join(f"{n}+4=4\n" for n in range(10_000)))
    command = [*COMMAND, "solve", "--file", "many.txt", "--json", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        for _ in range(2000):
            process.stdout.readline()
        if stop == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(20)) == (b"", status)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["solve", "6+4=4"], ["--help"]])
def test_a_full_output_is_a_failure_and_not_a_verdict(arguments):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
        mute = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=full)
    assert (ran.returncode, mute.returncode, ran.stderr) == (
        4,
        4,
        "Matchwork had to stop, and its output is incomplete: No space left on device.\n",
    )


def test_an_unexpected_error_is_a_failure_and_not_a_verdict():
    broken = "from matchwork.frontends import cli; cli.run = lambda _: 1 / 0; cli.main()"
    ran = subprocess.run([sys.executable, "-c", broken], capture_output=True, text=True)
    assert (ran.returncode, "ZeroDivisionError" in ran.stderr) == (4, True)


def test_a_closed_pipe_as_windows_reports_it(run, monkeypatch):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", write)
    with pytest.raises(BrokenPipeError):
        run("solve", "6+4=4")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_command_has_help_with_examples(run, lang):
    commands = [[], *([name] for name in cli.matchwork.list_commands(None))]
    for command in commands + [["bank", name] for name in bank.commands]:
        ran = run(*command, "--help", "--lang", lang)
        examples = ran.out.partition({"en": "Examples:", "zh": "示例:"}[lang])[2]
        assert (ran.status, examples.split()[: 1 + len(command)]) == (0, ["matchwork", *command])


def test_version_welcome_and_completion(run):
    assert run("--version").out == f"matchwork {__version__}\n"
    assert "matchwork serve" in run().out
    words = {"COMP_WORDS": "matchwork solve --rules t", "COMP_CWORD": "3"}
    completed = run_process(env={"_MATCHWORK_COMPLETE": "bash_complete", **words})
    assert completed.stdout.split() == [b"plain,tricks"]


@pytest.mark.vision
def test_wildcards_that_the_shell_left_are_expanded(run, tmp_path):
    for name in "b.png", "a.png", "[a].png":
        (tmp_path / name).touch()
    rows = run("read", "?.png", "[a].png", "*.jpg", "--json").rows
    assert [row["file"] for row in rows] == ["a.png", "b.png", "[a].png", "*.jpg"]


@pytest.mark.vision
def test_reading_and_solving_pictures(run, tmp_path):
    save_picture(Puzzle.parse("5+7=9", shapes=["hooked-7"]), "shot.png")
    (tmp_path / "broken.png").write_bytes(b"no picture")
    ran = run("read", "shot.png", "broken.png", "--json")
    assert [(row["file"], row["equation"], row["shapes"], row["sure"]) for row in ran.rows] == [
        ("shot.png", "5+7=9", ["hooked-7"], True),
        ("broken.png", None, [], False),
    ]
    assert (ran.status, ["error" in row for row in ran.rows]) == (2, [False, True])
    solved = run("solve", "--picture", "shot.png")
    assert solved.out.startswith("Read as 5+7=9; the 7 is drawn with a hook (hooked-7).\n")
    assert (solved.status, "1. 5+4=9" in solved.out) == (0, True)


@pytest.mark.parametrize(
    ("typed", "code", "ending"),
    [
        (["XI+I=X", "-n", 0], "input.range", "upside down (--turn)."),
        (["508", "--largest", "-n", "0-1"], "input.range", "upside down (--turn)."),
        (["2x2", "--squares", 3, "-n", 0], "input.range", "from 1 to 20, not 0."),
        (["6+4=4", "--remove", -1], "input.range", "from 1 to 20, not -1."),
        (["6+4=4", "--moves", "2-1"], "cli.whole", "the smaller number first, as in 1-2."),
    ],
)
def test_a_count_that_is_refused_says_what_would_do(run, typed, code, ending):
    [refusal] = run("solve", *typed, "--json").rows
    assert (refusal["code"], refusal["error"][-len(ending) :]) == (code, ending)


def test_a_drawing_that_begins_with_dashes_is_no_option(run):
    [row] = run("solve", "--- ---\n|  |  |\n--- ---", "--squares", 1, "--json").rows
    assert " ".join(row["figure"]) == "0,0E 0,0S 0,1E 1,0E 1,0S 1,1E 2,0S"
