import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from support import ROOT, puzzles

from matchwork import Puzzle, grade, service, solve
from matchwork.core import registry
from matchwork.core.links import puzzle_id
from matchwork.core.table import Spot, Step
from matchwork.core.words import Words
from matchwork.game.briefing import Briefing
from matchwork.game.dealing import DealRequest, PuzzleChoice, daily, deal
from matchwork.game.hinting import best_lead, follow_hint, next_hint
from matchwork.game.screen import screen
from matchwork.game.session import Seat, Session

FREE, DAILY = Seat("free", "2027-01-04"), Seat("daily", "2027-01-04")
DAILY_LINK = FREE._replace(link=puzzle_id(daily(date(2027, 1, 4)).puzzle) + "&from=chat")
LED = "The hints showed the way, so your streak stays as it is."
SQUARES = {"goal": "squares", "target": 3, "moves": 3, "equal": True}


class Player:
    """Goes through JSON before each thing that they do, as the page does."""

    def __init__(self, puzzle=None, session=None, seat=FREE, **options):
        self.session, self.seat = session or Session(), seat
        if puzzle is not None:
            result = solve(puzzle, **options)
            self.session.games.pop("free", None)
            self.session.take(seat, result.puzzle, Briefing.of(result))

    @property
    def game(self):
        self.session = Session.from_json(json.loads(json.dumps(self.session.to_json())))
        if request := self.session.wanted(self.seat):
            result = deal(request)
            self.session.take(self.seat, result.puzzle, Briefing.of(result, request.answers_kept))
        return self.session.game(self.seat)

    @property
    def sees(self):
        return screen(self.game, Words(), 20)

    def lift(self, *spot):
        number = next(p.number for p in self.sees.view.sticks if p.spot == Spot(*spot))
        self.game.lift(number)

    def move(self, source, target):
        self.lift("cell", *source)
        self.game.drop(Spot("cell", *target), self.session.score)

    def hint(self):
        next_hint(self.game)
        sees = self.sees
        marks = (piece and piece.spot for piece in (sees.marked_stick, sees.marked_place))
        return *sees.remarks, *marks

    def win_by_hints(self):
        """By hand, through the places that are marked and offered."""
        for _ in range(self.game.puzzle.n):
            while self.sees.marked_place is None:
                assert not self.sees.won
                if stick := self.sees.marked_stick:
                    self.game.lift(stick.number)
                self.hint()
            follow_hint(self.game, self.session.score)
            if self.sees.won:
                break

    def win(self):
        """With no help."""
        game = self.game
        for _ in range(game.puzzle.n):
            game.make(best_lead(game).step, self.session.score)

    def ask(self, action="look", **details):
        """The service's reply to an action."""

        def call(name, **arguments):
            return service.call(name, arguments, service.Host(owner=False))["value"]

        asked = {"session": self.session.to_json(), "seat": self.seat._asdict(), "width": 20}
        reply = call("play", **asked, action={"name": action, **details})
        if "wanted" in reply:
            dealt = call("deal", **reply["wanted"])
            reply = call("play", **asked, action={"name": action, **details}, dealt=dealt)
        self.session = Session.from_json(json.loads(json.dumps(reply["session"])))
        return reply

    @property
    def score(self):
        score = self.session.score
        return score.streak, score.best, score.solved


@settings(max_examples=60)
@given(puzzles())
def test_following_the_hints_wins(puzzle):
    result, player = solve(puzzle), Player(puzzle)
    if result.answers and not (puzzle.n > 1 and solve(puzzle, fewest=True).puzzle.n < puzzle.n):
        player.win_by_hints()
        assert player.game.outcome[::2] == ("won", grade(result).answer.text)


def test_hints_go_in_steps_towards_an_answer_not_yet_found():
    player = Player("6+4=4")
    player.move((0, "g"), (0, "b"))
    assert player.hint() == ("You have solved it. Undo to look for another way.", None, None)
    player.game.undo()
    take, put = "Take the upright of the +.", "Put the match at the top right of the 6."
    assert [player.hint() for _ in range(3)] == [
        ("Look at the +: it gives up a match.", None, None),
        (take, Spot("cell", 1, "v"), None),
        (f"{take} {put}", Spot("cell", 1, "v"), Spot("cell", 0, "b")),
    ]
    player.move((2, "b"), (2, "a"))
    assert player.hint()[0].startswith("Undo")


def test_a_hint_goes_on_from_the_stick_in_hand():
    player = Player("6+4=4")
    player.lift("cell", 1, "v")
    assert player.hint() == ("Put the match at the top right of the 6.", None, Spot("cell", 0, "b"))
    player = Player("6+4=4")
    player.lift("cell", 2, "b")
    assert player.hint()[:2] == (
        "Not that one. Take the middle match of the 6.",
        Spot("cell", 0, "g"),
    )
    assert player.game.held == Spot("cell", 2, "b")


def test_a_puzzle_counts_once_and_not_after_its_answer_was_shown():
    player = Player("6+4=4")
    player.move((0, "g"), (0, "b"))
    assert (player.score, player.sees.remarks) == (
        (1, 1, 1),
        ["Yes! 0+4=4 is true. Is there another?"],
    )
    player.game.undo()
    player.move((1, "v"), (0, "b"))
    assert (player.score, player.sees.remarks[1]) == (
        (1, 1, 1),
        "Your streak stays as it is: a puzzle counts once.",
    )
    player = Player("9-7=12", player.session)
    player.game.reveal(player.session.score)
    player.move((0, "b"), (1, "v"))
    assert (player.score, player.game.found, player.sees.remarks[1]) == (
        (0, 1, 1),
        [],
        "An answer was shown to you, so this earns nothing.",
    )


def test_a_puzzle_spoiled_outside_the_game_earns_nothing_and_costs_nothing():
    player = Player("9-7=12")
    player.win()
    player = Player("6+4=4", player.session)
    player.game.note_answers_seen(player.session.score)
    player.win_by_hints()
    assert (player.score, player.game.earning) == ((1, 1, 1), "before")


def test_sixty_wins_in_a_row_at_level_1_all_count():
    player = Player(session=Session(choice=PuzzleChoice(level=1)))
    for _ in range(60):
        player.win()
        assert player.game.puzzle.rules.negatives is False
        player.session.next(FREE)
    assert player.score == (60, 60, 60)


@pytest.mark.parametrize("goal", [goal.name for goal in registry.goals(having="making")])
def test_each_task_that_is_offered_can_be_dealt_and_won(goal):
    for rank, (task, levels) in enumerate(PuzzleChoice(goal=goal).tasks.items()):
        level = levels[rank % len(levels)]
        player = Player(session=Session(choice=PuzzleChoice(task.action, task.n, level, goal)))
        assert (player.game.puzzle.task, player.game.briefing.level) == (task, level)
        if player.game.asks_number:
            game = player.game
            game.make(Step.saying(int(game.briefing.answers[0])), player.session.score)
        else:
            player.win_by_hints()
        assert player.score[2] == 1


def test_a_link_is_dealt_as_it_is_spelled():
    assert deal(DealRequest(link="puzzle=5+7=9&fewest=true")).puzzle == Puzzle.parse("5+7=9", 2)


def test_each_date_has_its_own_puzzle():
    week = [daily(date(2027, 1, 4) + timedelta(days)) for days in range(7)]
    assert [(result.puzzle.text, grade(result).level) for result in week] == [
        ("9+4=10", 1), ("12+19=28", 2), ("71+61=78", 3), ("8-7=5", 3),
        ("2*8=69", 4), ("9*2=2", 4), ("42-6=0", 5),
    ]  # fmt: skip


def test_a_damaged_part_of_a_session_costs_no_other():
    kept = Player("6+4=4").session.to_json()
    games = kept["games"] | {"round": {"task": {"puzzle": "?"}}, "daily": 7}
    session = Session.from_json(
        kept | {"best": 9, "streak": "x", "wish": {"n": "x"}, "games": games}
    )
    assert (session.score.best, session.score.streak, session.choice, list(session.games)) == (
        9,
        0,
        Session().choice,
        ["free"],
    )


def test_an_answer_that_moves_no_stick_is_hinted_and_won_by_turning_the_board():
    player = Player("XI+I=X", moves=0, turn=True)
    assert player.sees.remarks == ["No match may be moved. Is there another way to look at it?"]
    assert player.hint() == ("Turn it upside down.", None, None)
    player.game.turn(player.session.score)
    assert (player.sees.remarks, player.sees.scene.turned, player.sees.won, player.score) == (
        ["Yes! Upside down it reads X=I+IX.", LED], True, True, (0, 0, 1)
    )  # fmt: skip
    player.game.undo()
    assert (player.sees.scene, player.sees.can_turn) == (None, True)
    assert not Player("6+4=4", moves=0, turn=True).sees.can_turn
    assert Player("999", goal="largest").sees.remarks == [
        "999 is already the largest: no match needs to move."
    ]


def test_a_refused_answer_names_the_rules_that_would_allow_it():
    player = Player("III=III+III")
    player.move((7, "v"), (7, "h"))
    assert (player.sees.tone, "tricks" in player.sees.remarks[0]) == ("bad", True)


def test_mirror_images_count_and_are_shown_as_one_answer():
    player = Player("2x2", **SQUARES)
    for answer in solve("2x2", **SQUARES).answers[:2]:
        player.game.reset()
        while leads := player.game.table.leads(answer, Words(), 20):
            player.lift(*vars(leads[0].step.source).values())
            player.game.drop(leads[0].step.target, player.session.score)
        assert (player.sees.won, player.sees.answers) == (True, "Answers found: 1 of 1")
    assert player.sees.remarks[1].endswith("only shifted, turned or mirrored.")
    heading, last = player.ask("reveal")["game"]["remarks"]
    assert (heading.partition(":")[0], last) == ("Answer 1 of 1", "All answers have been shown.")


def test_every_answer_is_shown_before_the_first_comes_again():
    player, result = Player("56+38=90", moves=3), solve("56+38=90", 3)
    texts = [answer.text for answer in result.answers]
    assert len(texts) > 50
    shown = []
    for _ in range(len(texts) + 1):
        player.ask("reveal")
        shown.append(player.game.briefing.answers[player.game.showing])
    assert shown == [*texts, texts[0]]


def test_the_daily_puzzle_is_the_same_whatever_was_chosen():
    chosen = Session(choice=PuzzleChoice("add", 2, 3, negatives=True))
    for day in range(4, 7):
        seat = Seat("daily", f"2027-01-0{day}")
        assert Player(session=chosen, seat=seat).game.puzzle == daily(date(2027, 1, day)).puzzle


@pytest.mark.parametrize("seats", [(DAILY, DAILY_LINK), (DAILY_LINK, DAILY)])
def test_the_daily_puzzle_and_its_link_are_one_game(seats):
    player = Player(seat=seats[0])
    player.ask("hint")
    player.seat = seats[1]
    player.ask("hint")
    player.ask("hint")
    player.ask("follow")
    for player.seat in seats:
        reply = player.ask()
        assert reply["boast"] == "Matchwork daily 2027-01-04: solved with 3 hints."
        assert reply["dailyDone"]
    player.seat = DAILY._replace(today="2027-01-05")
    assert player.ask()["badge"] == "2027-01-05"
    player.seat = DAILY_LINK._replace(today="2027-01-05")
    assert player.ask()["game"]["won"]


def test_a_daily_puzzle_that_was_given_up_or_known_claims_no_more():
    reply = Player(seat=DAILY).ask("reveal")
    assert (reply["badge"], reply["dailyDone"]) == ("2027-01-04, given up", False)
    player = Player(seat=DAILY_LINK)
    player.ask("open_spoiled")
    player.seat = DAILY
    player.win_by_hints()
    assert player.ask("undo")["boast"].endswith("solved, but I had met it before.")


def test_what_the_second_release_stored_is_all_there():
    stored = json.loads((ROOT / "tests/cases/browser-v2.json").read_text(encoding="utf-8"))
    player, games = Player(session=Session.from_json(stored)), stored["games"]
    plain_daily = FREE._replace(link=puzzle_id(Puzzle.from_json(games["daily"]["task"])))
    kept = ("steps", "found", "shown", "result", "day", "hints_taken")
    for name, player.seat in (
        ("daily with negatives", DAILY),
        ("daily", plain_daily),
        ("free", FREE),
    ):
        now = player.game.to_json()
        assert player.game.puzzle == Puzzle.from_json(games[name]["task"])
        assert [now[field] for field in kept] == [games[name][field] for field in kept]
    assert (games["free"]["briefing"]["count"], len(games["free"]["found"])) == (8, 2)
    assert player.sees.answers == "Answers found: 1 of 1"
    assert player.score == (stored["streak"], stored["best"], stored["solved"])
