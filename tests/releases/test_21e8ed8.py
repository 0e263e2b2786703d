"""A program written against the first release, which knew only equations."""
# ruff: noqa: F401, F811  (pytest finds the fixtures by their imported names)

import dataclasses
import json
import re
from pathlib import Path

import pytest
from outside import api, assert_has, command, scratch, values

import matchwork
from matchwork import Bank, Puzzle, Rules

RULES = {"rules": "standard", "shapes": [], "leading_zeros": False, "ops": "+-*/"}
ENTRY = {"id", "puzzle", "action", "n", *RULES, "max_number", "mine"}
ENTRY |= {"already_true", "solvable", "difficulty", "level"}
SOLVED = {
    "puzzle": "2+6=3",
    "action": "move",
    "n": 1,
    **RULES,
    "max_number": 5,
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
                {"from": {"cell": 2, "slot": "e"}, "to": {"gap": 0, "index": 0, "slot": "g"}}
            ],
        }
    ],
}
QUESTIONS = [
    ("6+4=4", "", "puzzle=6+4=4", {"0+4=4", "8-4=4"}),
    ("5+7=9", "-n 2", "puzzle=5%2B7%3D9&moves=2", {"2+7=9", "9-1=8", "-5+7=2"}),
    ("5+7=9", "--fewest --ops +", "puzzle=5%2B7%3D9&fewest=true&ops=%2B", {"2+7=9"}),
    ("5+3=9", "--add 1 --rules digits", "puzzle=5+3=9&add=1&rules=digits", {"6+3=9", "5+3=8"}),
    ("8+3=9", "--remove 1 --rules digits", "puzzle=8+3=9&remove=1&rules=digits", {"6+3=9"}),
    ("5+7=9", "--moves 1 --shape hooked-7", "puzzle=5%2B7%3D9&moves=1&shape=hooked-7", {"5+4=9"}),
    ("xi+i=x", "", "puzzle=xi%2Bi%3Dx", {"X+I=XI", "IX+I=X"}),
    ("1+2=83", "--remove 1 --leading-zeros", "puzzle=1+2=83&remove=1&leading_zeros=1", {"1+2=03"}),
]
STARTS = {"png": b"\x89PNG", "pdf": b"%PDF", "gif": b"GIF8", "svg": b"<"}


def is_whole(path):
    return Path(path).read_bytes().startswith(STARTS[path[-3:]])


def equations(record):
    return {answer["equation"] for answer in record["answers"]}


# Python


def test_names():
    names = """Answer Bank BankError Check FileError MatchworkError Move NotationError OptionError
    Place Puzzle Result Rules Shortfall census check generate grade hints read_picture save_picture
    save_worksheet solve"""
    assert all(name in matchwork.__all__ and getattr(matchwork, name) for name in names.split())


def test_solving():
    result = matchwork.solve("5 + 7 = 9", moves=2, rules="standard", leading_zeros=False)
    assert values(result, "complete already_true difficulty") == (True, False, "easy")
    assert [answer.equation for answer in result.answers] == ["2+7=9", "9-1=8", "-5+7=2"]
    assert values(result.puzzle, "text action n rules") == ("5+7=9", "move", 2, Rules())
    answer = result.answers[2]
    move = answer.moves[1]
    assert values(move.source, "cell pair slot") == (4, False, "f")
    assert values(move.target, "gap index slot") == (0, 0, "g")
    kinds = [(result, "Result"), (answer, "Answer"), (move, "Move"), (move.source, "Place")]
    assert all(isinstance(thing, getattr(matchwork, kind)) for thing, kind in kinds)
    assert all("<svg" in one._repr_svg_() for one in (result, answer, result.puzzle))
    assert matchwork.solve("5+7=9", fewest=True, time_limit=5) == result
    assert matchwork.solve("5+3=9", add=1, rules="digits").answers[0].moves[0].source is None
    solved = {name: value for name, value in SOLVED.items() if name not in ("level", "reasons")}
    assert_has(matchwork.solve("2+6=3", max_number=5).to_json(), **solved)
    with pytest.raises(AttributeError):
        result.complete = False


def test_puzzles_and_rules():
    options = {"shapes": ["open-9"], "leading_zeros": True, "ops": "+-", "max_number": 20}
    puzzle = Puzzle.parse("６＋４＝４", 2, rules="classic", **options)
    stated = ("classic", ("open-9",), True, "+-", 20)
    assert values(puzzle.rules, "name shapes leading_zeros ops max_number") == stated
    assert isinstance(puzzle, Puzzle)
    assert puzzle.rules == Rules(*stated)
    assert {Puzzle.from_json(json.loads(json.dumps(puzzle.to_json())))} == {puzzle}
    assert Puzzle.from_json({"puzzle": "6+4=4", "colour": "red"}) == Puzzle.parse("6+4=4")
    for other in (
        Puzzle("6+4=4", "move", 1, Rules()),
        dataclasses.replace(puzzle, n=1, rules=Rules()),
    ):
        assert [one.equation for one in matchwork.solve(other).answers] == ["0+4=4", "8-4=4"]


def test_fields_that_meant_nothing_then(command):
    fields = {"puzzle": "6+4=4", "turn": None, "negatives": None, "goal": None}
    assert Puzzle.from_json(fields) == Puzzle.parse("6+4=4")
    line = json.dumps(fields | {"goal": "make it true"})
    assert_has(*command("solve --file - --json", stdin=line).rows, puzzle="6+4=4", count=2)


@pytest.mark.parametrize(
    ("puzzle", "answer", "options", "reason"),
    [
        ("6+4=4", "0+4=4", {}, "correct"),
        ("6+4=4", "9+4=4", {}, "false"),
        ("4+4=8", "4+4=8", {}, "same"),
        ("5-3=9", "4+5=9", {}, "moves"),
        ("6+4=4", "5+4=9", {}, "more_sticks"),
        ("6+4=4", "1+3=4", {}, "fewer_sticks"),
        ("6+4=4", "8-4=4", {"rules": "digits"}, "rules"),
        ("6+4=4", "8-4=4", {"ops": "+"}, "sign"),
        ("6+4=4", "8-4=4", {"max_number": 7}, "max_number"),
        ("1+2=83", "1+2=03", {"remove": 1}, "leading_zero"),
        ("III=III+III", "III=III=III", {}, "chain"),
    ],
)
def test_checking(puzzle, answer, options, reason):
    checked = matchwork.check(puzzle, answer, **options)
    right = reason == "correct"
    assert (checked.reason, checked.ok, bool(checked)) == (reason, right, right)
    assert checked.message() != checked.message("zh")
    assert reason != "moves" or len(checked.moves) == 3


def test_grades_and_hints():
    result = matchwork.solve("5+7=9", 2)
    graded = matchwork.grade(result)
    assert values(graded, "level reasons") == (2, ("one_digit", "several_sticks"))
    assert graded.answer.equation == "2+7=9"
    assert "5" in matchwork.hints(result, lang="en")[0]
    assert matchwork.grade(matchwork.solve("5+7=9")) is None


def test_making():
    made = matchwork.generate(3, moves=2, unique=True, level="2-4", seed=1)
    assert [(one.puzzle.n, len(one.answers)) for one in made] == [(2, 1)] * 3
    assert all(2 <= matchwork.grade(one).level <= 4 for one in made)
    assert made == matchwork.generate(3, 2, unique=True, level="2-4", seed=1)
    [long] = matchwork.generate(1, terms=3, difficulty="hard", ops="+", max_number=20, seed=1)
    assert re.fullmatch(r"\d+\+\d+\+\d+=\d+", long.puzzle.text)
    [roman] = matchwork.generate(1, roman=True, seed=1)
    assert re.fullmatch(r"[-+=/IVXLC]+", roman.puzzle.text)
    leading = matchwork.generate(from_equation="6*3=18")
    assert all("6*3=18" in [answer.equation for answer in one.answers] for one in leading)
    with pytest.raises(matchwork.Shortfall) as short:
        matchwork.generate(500, from_equation="6*3=18")
    assert len(short.value.found) == len(leading) > 0


def test_files_and_census():
    result = matchwork.solve("5+7=9", 2)
    matchwork.save_worksheet([result], "sheet.pdf", title="Week 3", paper="letter", lang="en")
    matchwork.save_picture("5+7=9", "text.png", width=800, background="dark")
    matchwork.save_picture(result.puzzle, Path("puzzle.pdf"))
    matchwork.save_picture(result.answers[0], "answer.svg", animate=True, lang="zh")
    assert all(map(is_whole, ["sheet.pdf", "text.png", "puzzle.pdf", "answer.svg"]))
    counted = matchwork.census(1, [1, 2], rules="classic", shapes=(), ops="+-", max_number=None)
    assert values(counted, "equations true") == (2000, 110)
    assert counted.solvable and counted.by_moves and counted.by_combination


def test_errors():
    with pytest.raises(matchwork.NotationError) as raised:
        matchwork.solve("2**3=8")
    assert values(raised.value, "code text position") == ("input.two_signs", "2**3=8", 2)
    assert str(raised.value) == raised.value.message("en") != raised.value.message("zh")
    with pytest.raises(matchwork.OptionError):
        matchwork.solve("6+4=4", 21)
    with pytest.raises(matchwork.FileError), Bank() as bank:
        bank.import_file("missing.txt")
    Path("other.sqlite").write_text("Not a bank. " * 100)
    with pytest.raises(matchwork.BankError):
        Bank("other.sqlite")
    for error in matchwork.NotationError, matchwork.OptionError:
        assert issubclass(error, ValueError) and issubclass(error, matchwork.MatchworkError)


def test_keeping():
    with Bank("my.sqlite") as bank:
        entry, new = bank.add("5+7=9")
        assert (str(entry.puzzle), entry.puzzle.n, new) == ("5+7=9", 2, True)
        grades = values(entry, "mine graded already_true solvable difficulty level")
        assert grades == (True, True, False, True, "easy", 2)
        assert bank.add("5+7=9", 2) == (entry, False)
        assert bank.add("5+7=9", 2, ops="+")[1]
        assert bank.random(mine=True, moves=2, level=2, difficulty="easy") == entry
        Path("list.txt").write_text("1. 5+7=9\n2. 111+1=2\n3. 2**3=8\n")
        report = bank.import_file("list.txt")
        assert (report.added, [line.number for line in report.already_there]) == (1, [1])
        [bad] = report.skipped
        assert (bad.number, bad.text, bad.error.code) == (3, "3. 2**3=8", "input.two_signs")
        assert (bank.remove(entry.id), bank.remove("5+7=9")) == (1, 1)
        assert [one.puzzle.text for one in bank.entries(mine=True)] == ["111+1=2"]


def test_whatever_the_bank_lists_is_used_as_an_equation():
    with Bank() as bank:
        entries = bank.entries()
    for entry in entries:
        rules = entry.puzzle.rules
        assert Rules(*values(rules, "name shapes leading_zeros ops max_number")).ops == rules.ops
    for entry in entries[::20]:
        result = matchwork.solve(entry.puzzle)
        answer = matchwork.grade(result).answer
        assert matchwork.check(entry.puzzle, answer.equation)
        assert all((move.source or move.target).slot for move in answer.moves)
        assert matchwork.hints(result)


@pytest.mark.parametrize("name", ["database.txt", "backup.db", "bank.2026", "puzzles"])
def test_an_export_is_one_equation_a_line(name):
    with Bank() as bank:
        count = bank.export_file(name)
    lines = Path(name).read_text().splitlines()
    assert count == len(lines) >= 300
    assert all(re.fullmatch(r"[-+*/\dIVXLC]+=[-+*/\dIVXLC]+", line.split()[0]) for line in lines)


# Commands


@pytest.mark.parametrize(("text", "flags", "query", "answers"), QUESTIONS)
def test_a_question_by_command_by_route_and_by_link(command, api, text, flags, query, answers):
    [record] = command(f"solve {text} {flags} --json").rows
    assert equations(record) == answers
    assert api.get(f"/api/solve?{query}").json() == record
    assert api.get(f"/?{query}#play").headers["content-type"].startswith("text/html")


def test_solve(command):
    [record] = command("solve 2+6=3 --max-number 5 --time-limit 5 --json").rows
    assert_has(record, **SOLVED)
    assert_has(*command("solve 6+4=4 --limit 0 --json").rows, count=2, answers=[])
    [bad] = command("solve 2**3=8 --json").rows
    assert_has(bad, code="input.two_signs", input="2**3=8", position=2)
    assert bad["error"]
    assert [command("solve", text).status for text in ("6+4=4", "5+7=9", "508")] == [0, 1, 2]
    assert "8-4=4" in command("solve 6+4=4 --lang zh").out


def test_solve_a_file(command):
    lines = '# a list\n6+4=4\n{"puzzle": "5+7=9", "n": 2}\n2**3=8\n'
    Path("list.txt").write_text(lines)
    solved = command("solve --file list.txt --jobs 1 --json")
    assert [(row["line"], row.get("count")) for row in solved.rows] == [(2, 2), (3, 3), (4, None)]
    assert solved.status == 2
    assert command("solve --file - --json", stdin=lines) == solved


def test_check_hint_rules_and_census(command):
    wrong = command("check 5-3=9 4+5=9 --json")
    assert_has(*wrong.rows, ok=False, reason="moves")
    assert (wrong.status, command("check 5-3=9 4+5=9 -n 3").status) == (1, 0)
    assert len(command("hint 6+4=4 --steps 3").out.splitlines()) == 3
    assert command("rules --rules tricks --shape hooked-7 --roman").status == 0
    assert matchwork.__version__ in command("--version").out
    [counted] = command("census --digits 1 --moves 1,2 --ops +- --json -o all.jsonl").rows
    assert_has(counted, equations=2000, true=110)
    assert set(counted["by_moves"]["1"]) >= {"solvable", "unique", "answers", "difficulty"}
    assert sum(counted["by_combination"].values()) == counted["solvable"]
    rows = [json.loads(line) for line in Path("all.jsonl").read_text().splitlines()]
    assert len(rows) == counted["solvable"]
    assert {"equation": "9-8=1", "n": 2} in rows[0]["answers"]


def test_generate(command):
    order = "generate --count 2 --moves 2 --ops +-* --max-number 50 --unique --seed 1"
    made = command(order, "--json", "--save").rows
    for record in made:
        assert set(record) >= set(SOLVED)
        assert_has(record, n=2, ops="+-*", max_number=50, count=1, already_true=False)
    texts = [record["puzzle"] for record in made]
    assert [line.split()[0] for line in command(order).out.splitlines()] == texts
    assert [row["puzzle"] for row in command("bank list --mine --json").rows] == texts
    assert command("generate --count 1 --roman --terms 2 --level 1-5 --seed 1").status == 0
    assert command("generate --count 500 --from 6*3=18").status == 1


def test_bank(command):
    [added] = command("bank add 5+7=9 --json").rows
    assert_has(added, puzzle="5+7=9", n=2, **RULES, mine=True, solvable=True, level=2, new=True)
    [drawn] = command("bank random --mine --moves 2 --level 1-2 --difficulty easy --json").rows
    assert drawn["id"] == added["id"]
    assert command("bank random --mine --add 1").status == 1
    assert all(set(row) >= ENTRY for row in command("bank list --json").rows)
    assert all("=" in command("bank random --json").rows[0]["puzzle"] for _ in range(10))
    assert command("bank export - --mine").out == "5+7=9\n"
    assert command("bank export all.jsonl").status == 0
    kept = [json.loads(line) for line in Path("all.jsonl").read_text().splitlines()]
    assert all(set(row) >= ENTRY - {"id"} for row in kept)
    assert command("bank import all.jsonl").out.startswith("0 added")
    assert command("bank import -", stdin="111+1=2\n2**3=8\n").status == 2
    assert command("bank remove --id", added["id"]).status == 0
    assert [command("bank remove 111+1=2").status for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(
    "words",
    [
        "draw 6+4=4 --background transparent -o puzzle.png",
        "draw 5+7=9 -n 2 --answer 3 --animate --width 100 --output answer.gif",
        "worksheet --count 2 --level 1-2 --ops +- --max-number 20 --seed 1 --paper letter -o a.pdf",
        "worksheet --from-bank --count 2 --moves 1 --title Monday --lang zh -o b.pdf",
        "worksheet --file list.txt -o c.pdf",
    ],
)
def test_printing(command, words):
    Path("list.txt").write_text("6+4=4\n5+7=9\n")
    assert command(words).status == 0
    assert is_whole(words.split()[-1])


@pytest.mark.vision
def test_reading_a_picture(command, api):
    picture = api.get("/api/picture?puzzle=6+4=4").content
    Path("puzzle.png").write_bytes(picture)
    seen = {"equation": "6+4=4", "shapes": [], "sure": True, "doubts": []}
    assert_has(*command("read puzzle.png --json").rows, file="puzzle.png", **seen)
    assert_has(*command("solve --picture puzzle.png --json").rows, count=2, reading=seen)
    assert_has(api.post("/api/read", content=picture).json(), **seen)
    assert values(matchwork.read_picture(picture), "equation sure") == ("6+4=4", True)


# Routes


def test_routes(api):
    assert_has(api.get("/api/solve?puzzle=2+6=3&max_number=5&limit=1").json(), **SOLVED)
    for kind in "png", "svg", "pdf":
        drawn = api.get(f"/api/picture?puzzle=6+4=4&answer=2&format={kind}")
        assert drawn.content.startswith(STARTS[kind])
    sheet = "count=2&moves=1&level=1-2&ops=%2B-&max_number=20&title=Monday&paper=letter&seed=1"
    assert api.get(f"/api/worksheet?{sheet}").content.startswith(STARTS["pdf"])
    refused = api.get("/api/solve?puzzle=2**3=8&lang=zh")
    assert refused.is_client_error and not refused.json()["error"].isascii()
    assert refused.json()["code"] == "input.two_signs"
    routes = "solve picture worksheet read bank bank/import bank/export"
    assert set(api.get("/openapi.json").json()["paths"]) >= {f"/api/{r}" for r in routes.split()}


def test_bank_routes(api):
    added = api.post("/api/bank", json={"puzzle": "5+7=9", "n": None, "ops": "+-"}).json()
    assert_has(added, puzzle="5+7=9", n=2, ops="+-", mine=True, solvable=True)
    listed = api.get("/api/bank?limit=1000").json()
    assert all(set(row) >= {*ENTRY, "summary"} for row in listed)
    assert listed[0]["id"] == added["id"]
    assert api.get("/api/bank?offset=1&limit=1").json() == listed[1:2]
    assert api.get("/api/bank?mine=true&moves=2&level=1-5").json() == listed[:1]
    assert api.post("/api/bank", json=listed[1]).json()["id"] == listed[1]["id"]
    assert api.delete(f"/api/bank/{listed[1]['id']}").status_code == 204
    assert api.delete(f"/api/bank/{listed[1]['id']}").status_code == 404
    imported = api.post("/api/bank/import?name=a.txt", content="5+7=9\n111+1=2\n2**3=8\n").json()
    assert_has(imported, added=1, already_there=[1])
    assert len(imported["skipped"]) == 1 and imported["message"]
    assert all("=" in line.split()[0] for line in api.get("/api/bank/export").text.splitlines())
    last = api.get("/api/bank/export?format=jsonl").text.splitlines()[-1]
    assert_has(json.loads(last), puzzle="111+1=2", mine=True, **RULES)
