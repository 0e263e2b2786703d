"""A program written against the second release. It uses what that added to the first."""
# ruff: noqa: F401, F811  (pytest finds the fixtures by their imported names)

import csv
import json
from pathlib import Path

import pytest
from outside import api, assert_has, command, scratch, values

import matchwork
from matchwork import Bank, Puzzle

GRID = "0,0E 0,0S 0,1E 0,1S 0,2E 1,0E 1,0S 1,1E 1,1S 1,2E 2,0S 2,1S".split()  # noqa: SIM905
FIGURE = {"goal": "squares", "target": 3, "equal": True, "loose": False}
SQUARES = {"figure": GRID, "action": "move", "n": 3, **FIGURE, "count": 8, "distinct": 1}
ROW = {"rules": "standard", "shapes": [], "leading_zeros": False, "negatives": True, "turn": False}
MINUS = {"from": {"cell": 0, "slot": "e"}, "to": {"gap": 0, "index": 0, "slot": "g"}}
QUESTIONS = [
    (
        "508 -n 2 --largest",
        "puzzle=508&moves=2&goal=largest",
        {"puzzle": "508", "goal": "largest", **ROW, "answers": [{"number": "5105"}]},
    ),
    (
        "80 --smallest --rules tricks",
        "puzzle=80&goal=smallest&rules=tricks",
        {"answers": [{"number": "-90", "moves": [MINUS]}], "already_true": False},
    ),
    (
        "2x2 -n 3 --squares 3 --equal",
        "puzzle=2x2&moves=3&goal=squares&target=3&equal=true",
        {**SQUARES, "complete": True, "difficulty": "easy", "level": 3},
    ),
    (
        "2x2 --goal squares --target 0 --loose --remove 3 --limit 0",
        "puzzle=2x2&goal=squares&target=0&loose=true&remove=3&limit=0",
        {"action": "remove", "n": 3, "loose": True, "answers": []},
    ),
    (
        "hexagon --triangles 3 --remove 3 --limit 0",
        "puzzle=hexagon&goal=triangles&target=3&remove=3&limit=0",
        {"goal": "triangles", "target": 3, "complete": True},
    ),
    (
        "5+7=9 -n 2 --no-negatives",
        "puzzle=5%2B7%3D9&moves=2&negatives=false",
        {"negatives": False, "answers": [{"equation": "2+7=9"}, {"equation": "9-1=8"}]},
    ),
    ("5+7=9 -n 1-2", "puzzle=5%2B7%3D9&moves=1-2", {"n": 2, "n_min": 1, "count": 3, **ROW}),
    (
        "9=1+8 --turn -n 0",
        "puzzle=9%3D1%2B8&moves=0&turn=true",
        {"turn": True, "n": 0, "already_true": True, "count": 0},
    ),
]


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


# Python


def test_equations():
    result = matchwork.solve("5+7=9", "1-2", negatives=False, turn=False)
    assert [answer.equation for answer in result.answers] == ["2+7=9", "9-1=8"]
    assert result.puzzle.rules == matchwork.Rules(negatives=False)
    assert values(result.puzzle.rules, "negatives turn ops") == (False, False, "+-*/")
    assert Puzzle.from_json(result.puzzle.to_json()) == result.puzzle
    assert matchwork.check("5+7=9", "-5+7=2", 2, negatives=False).reason == "negative"
    assert matchwork.census(1, 1, negatives=False).equations == 2000


def test_numbers():
    result = matchwork.solve("80", goal="smallest", rules="tricks")
    [answer] = result.answers
    assert (answer.number, answer.moves[0].source.slot) == ("-90", "e")
    assert_has(result.to_json(), answers=[{"number": "-90", "moves": [MINUS]}])
    assert Puzzle.from_json(result.to_json()) == result.puzzle
    assert matchwork.solve("8", add=1, goal="largest").answers == ()
    assert matchwork.check(result.puzzle, "-90")
    assert not matchwork.check("508", "999", 2, goal="largest")
    assert matchwork.grade(result).answer == answer
    assert matchwork.hints(result, "zh")
    [made] = matchwork.generate(1, goal="largest", terms=3, seed=1)
    assert len(made.puzzle.text) == 3
    assert int(made.answers[0].number) > int(made.puzzle.text)


def test_figures():
    result = matchwork.solve("2x2", 3, **FIGURE)
    assert (len(result.answers), result.distinct, result.complete) == (8, 1, True)
    answer = result.answers[0]
    assert values(answer, "lifted placed") == (("0,0E", "0,0S", "1,2E"), ("2,1E", "2,2E", "3,1S"))
    assert {move.source.slot for move in answer.moves} == set(answer.lifted)
    assert_has(result.to_json(), **SQUARES)
    assert_has(answer.to_json(), lifted=list(answer.lifted), placed=list(answer.placed))
    assert Puzzle.from_json(result.to_json()) == result.puzzle == Puzzle.parse(GRID, 3, **FIGURE)
    assert matchwork.check(result.puzzle, [*set(GRID) - set(answer.lifted), *answer.placed])
    assert matchwork.check("2x2", "0,1E 1,0S", goal="squares", target=2, remove=2)
    assert matchwork.grade(result).level == 3
    assert matchwork.hints(result)
    assert all("<svg" in one._repr_svg_() for one in (result, answer, result.puzzle))
    [made] = matchwork.generate(1, 2, goal="squares", seed=1)
    assert made.answers and made.to_json()["goal"] == "squares"
    matchwork.save_picture(answer, "answer.png", width=200)
    matchwork.save_worksheet([result, matchwork.solve("508", goal="largest")], "mixed.pdf")
    assert Path("answer.png").stat().st_size and Path("mixed.pdf").stat().st_size


def test_keeping():
    with Bank() as bank:
        listed = {name: bank.entries(family=name) for name in ("equations", "numbers", "figures")}
        assert all(listed.values())
        assert {one.id for one in bank.entries()} >= {one.id for one in listed["figures"]}
        number, new = bank.add("77777", 2, goal="largest")
        assert new and bank.entries(search="7777", goal="largest") == [number]
        assert matchwork.solve(bank.random(goal="triangles").puzzle).distinct
        assert bank.random(negatives=False, level=1).puzzle.rules.negatives is False
        Path("numbers.txt").write_text("88888\n99999\n")
        assert bank.import_file("numbers.txt", goal="smallest", moves=2).added == 2
        assert bank.export_file("mine.txt", mine=True, goal="smallest") == 2
        assert bank.export_file("figures.txt", family="figures") == len(listed["figures"])
        assert bank.export_file("plain.txt") == len(listed["equations"]) + 3
        assert bank.remove("77777") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "508           # move 2 [goal=largest rules=digits]\n"),
        (
            "a.csv",
            "puzzle,action,n,mine,level,difficulty,rules,goal\r\n'508,move,2,true,,,digits,largest\r\n",
        ),
        ("a.json", '[\n{"puzzle": "508", "moves": 2, "largest": true, "rules": "digits"}\n]\n'),
    ],
)
def test_lists_that_it_saved(command, name, text):
    Path(name).write_text(text)
    [solved] = command("solve --json --file", name).rows
    assert_has(solved, puzzle="508", n=2, rules="digits", answers=[{"number": "999"}])


# Commands


@pytest.mark.parametrize(("words", "query", "fields"), QUESTIONS)
def test_a_question_by_command_by_route_and_by_link(command, api, words, query, fields):
    [record] = command(f"solve {words} --json").rows
    assert_has(record, **fields)
    assert api.get(f"/api/solve?{query}").json() == record
    assert api.get(f"/api/picture?{query}&format=svg").is_success
    assert api.get(f"/?{query}#solve").headers["content-type"].startswith("text/html")


def test_check_hint_and_generate(command):
    assert command("check 2x2 0,1E,1,0S --squares 2 --remove 2").status == 0
    assert command("check 508 999 -n 2 --largest").status == 1
    assert command("hint 2x2 --squares 2 --remove 2").status == 0
    assert command("solve 4x4 --squares 0 --loose --remove --fewest --limit 0").status == 0
    for order in "--largest", "--squares 2", "--level 2 --ops +- --max-number 20 --no-negatives":
        made = command(f"generate {order} --count 1 --seed 1")
        [again] = command("solve --file - --json", stdin=made.out).rows
        assert_has(again, **command(f"generate {order} --count 1 --seed 1 --json").rows[0])


def test_bank(command):
    [added] = command("bank add 3x1 --squares 2 --equal --remove 3 --json").rows
    assert_has(added, goal="squares", target=2, equal=True, action="remove", n=3, mine=True)
    assert added["figure"] == added["puzzle"].split()
    assert command("bank import - --largest -n 2", stdin="77777\n").status == 0
    assert_has(*command("bank list --search 7777 --family numbers --json").rows, puzzle="77777")
    assert_has(*command("bank random --squares 3 --json").rows, goal="squares", target=3)
    assert_has(*command("bank random --no-negatives --json").rows, negatives=False)
    for name in "mine.txt", "mine.csv", "mine.json", "mine.jsonl":
        assert command("bank export --mine", name).status == 0
        assert command("bank import", name).out.startswith("0 added, 2 already there")
    assert json.loads(Path("mine.json").read_text()) == lines_of("mine.jsonl")
    _, number = csv.DictReader(Path("mine.csv").read_text().splitlines())
    assert_has(number, puzzle="'77777", action="move", n="2", mine="true", goal="largest")


def test_a_term_of_worksheets(command):
    term = "worksheet --sheets 2 --count 2 --level 1-2 --seed 1 --no-example --key compact"
    assert command(term, "--save-list", "autumn.jsonl", "-o", "autumn.pdf").status == 0
    places = [(row["sheet"], row["number"]) for row in lines_of("autumn.jsonl")]
    assert places == [(1, 1), (1, 2), (2, 1), (2, 2)]
    mixed = "worksheet --count 2 --mix equations,numbers --moves 1-2 --add 1 --negatives --seed 1"
    looks = "--avoid autumn.jsonl --large-print --style lines --key-file key.pdf -o spring.pdf"
    assert command(f"{mixed} {looks}").status == 0
    assert all(Path(f"{name}.pdf").stat().st_size for name in ("autumn", "spring", "key"))


def test_a_clip(command):
    looks = "--size square --width 160 --countdown 0 --answer 2 --style lines --title Look"
    assert command(f"clip 6+4=4 {looks} -o clip.gif").status == 0
    assert Path("clip.gif").read_bytes().startswith(b"GIF8")


def test_a_data_set_and_its_score(command):
    order = "--count 2 --moves 1-2 --rules classic --labels --style matches,dark --seed 1"
    assert command(f"dataset bench {order}").status == 0
    first, second = lines_of("bench/metadata.jsonl")
    assert_has(first, id="q0001", file_name="q0001.png", family="equations", labelled=True)
    assert set(first) >= {"prompt", "style", "width", "height", "empty_slots", "level"}
    assert set(first["sticks"][0]) >= {"label", "slot", "head", "tail"}
    answer = first["answers"][0]["equation"]
    Path("replies.jsonl").write_text(json.dumps({"id": "q0001", "reply": f"\\boxed{{{answer}}}"}))
    right, missing, total = command("score bench replies.jsonl --json").rows
    assert_has(right, id="q0001", ok=True, answer=answer, reason="correct")
    assert_has(missing, ok=False, reason="missing")
    assert_has(total, right=1, total=2, accuracy=0.5, missing=[second["id"]], repeated=[])
    assert set(total) >= {"interval", "failures", "unknown", "bad_lines"}
    assert set(total) >= {"by_level", "by_task", "by_family", "by_style"}


@pytest.mark.vision
def test_reading_a_number(command, api):
    picture = api.get("/api/picture?puzzle=508&goal=largest").content
    Path("number.png").write_bytes(picture)
    seen = {"equation": None, "number": "508", "others": []}
    read = command("read number.png --json")
    assert read.status == 0
    assert_has(*read.rows, **seen)
    assert_has(api.post("/api/read", content=picture).json(), **seen)
    assert values(matchwork.read_picture("number.png"), "equation number") == (None, "508")


# Routes


def test_routes(api):
    assert api.get("/api/worksheet?count=1&negatives=true&seed=1").content.startswith(b"%PDF")
    figure = {"figure": "3x1", "goal": "squares", "target": 2, "action": "remove", "n": 3}
    added = api.post("/api/bank", json=figure).json()
    assert_has(added, goal="squares", target=2, equal=False, n=3, mine=True)
    assert_has(*api.get("/api/bank?mine=true").json(), id=added["id"], figure=added["figure"])
    goals = {row.get("goal") for row in api.get("/api/bank?limit=1000").json()}
    assert goals >= {None, "largest", "smallest", "squares", "triangles"}
    for kind in "txt", "csv", "json", "jsonl":
        saved = api.get(f"/api/bank/export?format={kind}").content
        imported = api.post(f"/api/bank/import?name=bank.{kind}", content=saved).json()
        assert_has(imported, added=0, skipped=[])
