import atexit
import gc
import os
import random
import subprocess
import sys
import time
from dataclasses import astuple

import pytest
from pypdf import PdfReader
from support import program, run_process, unavailable

from matchwork import Bank, MatchworkError, Puzzle, Rules
from matchwork.core.table import Spot
from matchwork.game.hinting import best_lead
from matchwork.game.players import Players
from matchwork.storage.lessons import course


@pytest.fixture(scope="module")
def display():
    try:
        import tkinter  # noqa: F401
    except ImportError:
        unavailable("this Python has no Tk")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1000x24",
        "-nolisten",
        "tcp",
    ]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    yield f":{server.stdout.readline().strip()}"
    # Xlib ends the whole process if it ever touches a display that has gone, so go last.
    atexit.register(server.terminate)


class User:
    def __init__(self, window):
        self.window, self.desk, self.root = window, window.desk, window.root
        rows = window.top, window.tools, window.typing
        self.buttons = {key.split(".")[1]: one for r in rows for key, one in r.buttons.items()}
        self.crashes = []
        self.root.report_callback_exception = lambda *crash: self.crashes.append(crash)
        self.settle()

    def settle(self):
        self.root.update()
        while self.desk.background.busy:
            time.sleep(0.005)
            self.root.update()

    def text(self, name):
        return getattr(self.window.tools if name == "difficulty" else self.window, name)["text"]

    def press(self, name):
        (self.window.tools.onward if name == "onward" else self.buttons[name]).invoke()
        self.settle()

    def type(self, typed, button="try"):
        self.window.typing.text.delete(0, "end")
        self.window.typing.text.insert(0, typed)
        self.press(button)

    def pick(self, name, value):
        picker = getattr(self.window.top, name)
        picker.current(picker.choices.index(value))
        picker.event_generate("<<ComboboxSelected>>")
        self.settle()

    def count(self, n):
        self.window.top.counts[n - 1].invoke()
        self.settle()

    @property
    def sees(self):
        return self.desk.screens()[0]

    def mouse(self, where, *events, at=(0.25, 0)):
        """`where` is a piece, or the fields of its spot."""
        view = self.sees.view
        pieces = (*view.sticks, *view.free, *view.openings)
        piece = (
            where if hasattr(where, "spot") else next(p for p in pieces if p.spot == Spot(*where))
        )
        x, y = self.window.puzzle.to_pixels(piece.stick.point(*at))
        for event in events:
            self.window.puzzle.event_generate(event, x=round(x), y=round(y))
            self.settle()

    def click(self, *places):
        for place in places:
            self.mouse(place, "<Button-1>", "<ButtonRelease-1>")

    def drag(self, source, target):
        self.mouse(source, "<Button-1>")
        self.mouse(target, "<B1-Motion>")
        assert self.window.puzzle.find_withtag("carried")
        self.mouse(target, "<ButtonRelease-1>")

    def opened(self, name):
        menu = self.window.menus.by_key[f"window.{name}"]
        self.root.tk.eval(menu["postcommand"])
        return menu

    def menu(self, name, label):
        self.opened(name).invoke(label)
        self.settle()

    def answer_dialog(self, widget, script):
        """Once the dialog that has this widget is up, run Tcl on it."""
        self.root.tk.eval(
            f"proc answer {{}} {{ if {{[winfo exists {widget}] && [winfo viewable {widget}]}}"
            f" {{ {script} }} else {{ after 20 answer }} }}; after 20 answer"
        )

    def file_menu(self, label, path):
        form = ".__tk_filedialog.contents.f2"
        self.answer_dialog(
            f"{form}.ok",
            f"{form}.ent delete 0 end; {form}.ent insert 0 {{{path}}}; {form}.ok invoke",
        )
        self.menu("file", label)

    def close(self, button):
        self.answer_dialog(f".__tk__messagebox.{button}", f".__tk__messagebox.{button} invoke")
        self.root.tk.eval(self.root.protocol("WM_DELETE_WINDOW"))


@pytest.fixture
def user(display, monkeypatch):
    from matchwork.frontends.desktop import open_window

    monkeypatch.setenv("DISPLAY", display)
    user = User(open_window("en"))
    yield user
    user.close("ok")
    assert user.crashes == []
    vars(user).clear()
    gc.collect()  # Tk objects must be freed on the thread that made them


def test_a_new_player_plays_the_course_and_the_next_window_goes_on_there(user, home):
    first, second = course()[:2]
    for _ in first.puzzles:
        lead = best_lead(user.desk.game)
        user.click(astuple(lead.step.source), astuple(lead.step.target))
        assert user.text("status").endswith("★★★")
        user.press("onward")
    assert user.text("task") == "You solved {0} of {0}.".format(len(first.puzzles))
    user.press("onward")
    assert (user.desk.puzzle, user.text("status")) == (second.example, second.idea())
    states = [user.opened("course").entrycget(one.title(), "state") for one in course()[:3]]
    assert states == ["normal", "normal", "disabled"]
    kept = Players.from_file((home / "progress.json").read_bytes()).playing.session.progress
    assert (kept.lesson, kept.stars_in(first)) == (second.id, [3] * len(first.puzzles))


def test_two_windows_add_up_their_stars_and_a_damaged_file_is_left_alone(home):
    from matchwork.frontends.desktop.progress_file import ProgressFile

    windows = ProgressFile(), ProgressFile()
    for window, text in zip(windows, ["6+4=4", "9-6=5"], strict=True):
        window.players.playing.session.progress.award(Puzzle.parse(text), 2)
        window.save()
    stars = ProgressFile().players.playing.session.progress.stars
    assert stars == {"6+4=4 move 1": 2, "9-6=5 move 1": 2}
    (home / "progress.json").write_text('{"kind": "matchw')
    with pytest.raises(MatchworkError, match="It was left as it is"):
        ProgressFile().save()
    assert (home / "progress.json").read_text() == '{"kind": "matchw'


def test_the_chosen_task_level_and_rules_last(user):
    user.count(2)
    user.menu("rules", "Classic")
    user.pick("level", 3)
    for action in "move", "add", "remove":
        user.pick("action", action)
        user.press("new")
        puzzle = user.desk.puzzle
        assert (puzzle.action, puzzle.n, puzzle.rules.name) == (action, 2, "classic")
        assert user.text("difficulty").startswith("Level 3")
    user.type("8+8=8")
    assert user.desk.puzzle == Puzzle.parse("8+8=8", remove=2, rules="classic")


def test_stepping_through_answers_in_chinese(user):
    user.menu("language", "中文")
    labels = [user.buttons[name]["text"] for name in ("new", "show", "next_answer", "add")]
    assert labels == ["生成题目", "查看答案", "切换答案", "添加"]
    user.type("5+7=9")
    assert user.window.top.sticks.get() == 2
    assert user.text("difficulty") == "2 级  ·  难度等级（按答案数）：易（3 个）"
    headings = []
    for button in "show", *["next_answer"] * 3:
        user.press(button)
        headings.append(" ".join(user.text("verdict").splitlines()[0].split()))
    assert headings == [
        "第 1 个答案（共 3 个）：2+7=9",
        "第 2 个答案（共 3 个）：9−1=8",
        "第 3 个答案（共 3 个）：−5+7=2 全部答案都已显示。",
        "第 1 个答案（共 3 个）：2+7=9",
    ]
    assert sum(shape.paint == "glow" for shape in user.window.answer.shapes) == 2
    user.count(1)
    assert user.text("verdict") == ""
    user.press("show")
    assert user.text("verdict").splitlines()[:3] == [
        "无解：移动 1 根不可能使等式成立。",
        "最少移动 2 根才有解：2+7=9、9−1=8、−5+7=2",
        "如果 7 带钩，移动 1 根可得 5+4=9",
    ]


def test_only_add_saves_and_a_mistake_stays_in_the_field(user):
    user.type("6+a=4", "add")
    assert user.window.typing.text.get() == "6+a=4"
    assert user.text("note") == 'The character "a" at position 3 cannot be laid in matches.'
    user.type("6+4=4")
    for typed in "-12+28=0", "1+1=2":
        user.type(typed, "add")
        assert (user.desk.puzzle.text, user.window.typing.text.get()) == (typed, "")
    with Bank() as bank:
        assert [entry.puzzle.text for entry in bank.entries(mine=True)] == ["-12+28=0", "1+1=2"]


def test_playing_by_clicks_with_undo_and_hints(user):
    user.type("2+6=3")
    user.click(("cell", 0, "a"), ("cell", 0, "c"))
    assert user.text("status") == "This is not a digit or a sign."
    user.press("undo")
    user.press("hint")
    assert user.text("status") == "Look at the 6: it gives up a match."
    user.click(("cell", 2, "e"), ("gap", 0, "g"), ("gap", 0, "g"))
    assert user.text("status") == "Yes! −2+5=3 is true. Answers found: 1 of 1    ★★☆"


def test_dragging_and_a_shown_answer_earns_nothing(user):
    user.type("6+4=4")
    user.press("show")
    user.drag(("cell", 0, "g"), ("cell", 0, "b"))
    assert user.text("status").endswith("An answer was shown to you, so this earns nothing.")
    user.press("undo")
    user.drag(("cell", 1, "v"), ("cell", 0, "b"))
    assert user.desk.game.found == ["8-4=4"]


@pytest.mark.parametrize(
    ("goal", "typed", "task"),
    [
        ("largest", "508", "Move 1 match to make the largest number."),
        ("squares", "2x2", "Take away 2 matches to leave 2 squares."),
    ],
)
def test_other_kinds_are_dealt_typed_and_won_by_hints(user, goal, typed, task):
    user.pick("goal", goal)
    assert user.desk.puzzle.rules.goal == goal
    if goal == "squares":
        user.pick("action", "remove")
        user.count(2)
        user.window.typing.target.set(2)
    user.type(typed)
    assert user.text("task") == task
    for _ in range(user.desk.puzzle.n):
        for _ in range(3):
            user.press("hint")
        user.click(user.sees.marked_place)
    assert user.sees.won


def test_of_two_crossed_matches_a_click_takes_the_nearer_or_the_one_on_top(user):
    user.pick("goal", "squares")
    user.type("0,0E 0,0S 0,1E 1,0S 0,0.5E 0.5,0S")
    sticks = user.sees.view.sticks
    under, top = (one for one in sticks if "0.5" in one.spot.slot)  # in the order of painting

    def taken(piece, *at):
        user.mouse(piece, "<Button-1>", "<ButtonRelease-1>", at=at)
        return user.sees.held

    # Nearer to the middle line of the one below, but on the wood of the one on top.
    assert taken(top, 0.01, 0.04) == top.number
    assert taken(top, 0.01, 0.04) == under.number
    user.desk.do(user.desk.game.lift, None)
    assert taken(under, 0.12, 0) == under.number


def test_a_name_brings_its_kind_and_its_task(user):
    user.count(1)
    user.type("fish")
    assert (user.desk.puzzle, user.window.top.goal.value) == (Puzzle.parse("fish"), "outline")
    user.press("new")
    assert user.desk.puzzle.rules.goal == "outline"


def test_counting_takes_a_number_and_has_no_task(user):
    user.pick("goal", "count_squares")
    user.type("2x2")
    assert (user.window.top.action.winfo_ismapped(), user.text("difficulty")) == (False, "Level 1")
    for guess in "45":
        user.window.tools.number.delete(0, "end")
        user.window.tools.number.insert(0, guess)
        user.press("check")
    assert (user.sees.won, user.sees.stars) == (True, 2)


def test_a_double_click_on_the_winning_place_leaves_the_win(user):
    user.type("6+4=4")
    user.click(("cell", 0, "g"), ("cell", 0, "b"), ("cell", 0, "b"))
    assert user.text("status").startswith("Yes! 0+4=4 is true.")


def test_a_puzzle_that_moves_no_stick_is_won_by_turning(user):
    user.desk.do(user.desk.change_rule, "turn", True)
    user.type("XI+I=X")
    assert user.buttons["turn"].winfo_ismapped()
    user.press("turn")
    assert user.text("status") == "Yes! Upside down it reads X=I+IX. Answers found: 1 of 1    ★★★"
    assert user.buttons["undo"].winfo_ismapped()


def test_mirror_images_are_shown_as_one_answer(user):
    user.pick("goal", "squares")
    user.pick("action", "remove")
    user.count(2)
    user.window.typing.target.set(2)
    user.type("2x2")
    user.press("show")
    assert user.text("verdict").startswith("Answer 1 of 1:")
    assert user.text("difficulty").endswith("4 answers with mirror images: easy")


def test_the_rules_menu(user):
    user.type("5+7=9")
    user.count(1)
    for label in "Classic", "The 7 is drawn with a hook", "Allow ×", "Numbers up to 20":
        user.menu("rules", label)
    assert user.desk.puzzle.rules == Rules("classic", ("hooked-7",), ops="+-/", max_number=20)
    user.press("show")
    assert user.text("verdict").startswith("Answer 1 of 1: 5+4=9")


def test_the_file_menu(user, tmp_path):
    (tmp_path / "in.txt").write_text("6+4=4\n")
    user.file_menu("Import database.txt…", tmp_path / "in.txt")
    assert user.text("note") == "1 added, 0 already there, 0 skipped."
    user.file_menu("Export database.txt…", tmp_path / "database.txt")
    assert (tmp_path / "database.txt").read_text().splitlines()[-1] == "6+4=4"
    user.file_menu("Save a worksheet…", tmp_path / "sheet.pdf")
    assert (
        PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text().startswith("Matchstick puzzles")
    )


def test_the_drawing_scales_with_the_window_and_closing_can_be_called_off(user):
    def drawn_height():
        _, top, _, bottom = user.window.puzzle.bbox("all")
        return bottom - top

    user.type("6+4=4")
    user.press("show")
    before = drawn_height()
    user.root.geometry("1250x980")
    user.close("cancel")
    user.settle()
    assert drawn_height() > 1.5 * before


def test_words_never_crowd_out_the_boards(user):
    user.root.geometry("{}x{}".format(*user.root.minsize()))
    user.type("9+3=5")
    user.press("show")
    assert min(user.window.puzzle.winfo_height(), user.window.answer.winfo_height()) > 70
    note = user.window.note
    assert note.winfo_y() + note.winfo_reqheight() <= user.root.winfo_height()


def test_a_slow_search_leaves_the_window_alive(user):
    user.type("1234+567=890")
    user.window.top.sticks.set(12)
    user.root.tk.eval(user.window.top.more["command"])
    user.buttons["show"].invoke()
    user.root.update()
    assert (user.text("status"), user.desk.background.busy) == ("Searching…", True)
    user.window.top.counts[0].invoke()
    user.type("6+4=4")
    assert user.text("difficulty") == "Level 1  ·  2 answers, which counts as medium"


def test_any_button_at_any_time_is_safe(user):
    chance, window = random.Random(1), user.window
    typed = ["6+4=4", "", "1=1", "XI-V=IV", "11+11=4", "+".join("1" * 40) + "=4"]
    entry = window.typing.text
    actions = [
        *(button.invoke for button in (*user.buttons.values(), *window.top.counts)),
        lambda: (entry.delete(0, "end"), entry.insert(0, chance.choice(typed))),
        lambda: user.opened("rules").invoke(chance.randrange(18)),
        lambda: user.opened("language").invoke(chance.randrange(2)),
        *[
            lambda: window.puzzle.event_generate(
                chance.choice(["<Button-1>", "<B1-Motion>", "<ButtonRelease-1>"]),
                x=chance.randrange(800),
                y=chance.randrange(400),
            )
        ]
        * 6,
    ]
    for step in range(80):
        chance.choice(actions)()
        user.settle() if step % 20 == 0 else user.root.update()
    user.settle()
    assert user.crashes == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_or_tk_one_line_says_what_to_do(tmp_path):
    (tmp_path / "tkinter.py").write_text("raise ImportError")
    for env in {"DISPLAY": ""}, {"PYTHONPATH": os.fspath(tmp_path)}:
        ran = run_process("desktop", env=env, text=True, cwd=tmp_path.parent)
        assert (ran.returncode, ran.stderr.count("\n"), "matchwork serve" in ran.stderr) == (
            2,
            1,
            True,
        )
