"""The Solve view's form: from what is filled in, or from a link, to a puzzle's ID."""

from cmath import rect
from collections.abc import Container, Mapping
from contextlib import suppress
from math import inf, radians
from typing import Any

from matchwork.core import registry
from matchwork.core.editor import Editor, Start, Suggestions
from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.links import puzzle_id, read_fields, read_id
from matchwork.core.options import FamilyRules, Option
from matchwork.core.puzzle import Puzzle
from matchwork.core.registry import Goal
from matchwork.core.task import KEYWORDS, MAX_STICKS, means_empty, split_task
from matchwork.core.words import Words
from matchwork.service import Caller, Json, forms, in_each_language, problem
from matchwork.service.drawing import scene_if_small, scene_json, view_json

_FEWEST = "fewest"
_USUAL_COUNTS = 3
_BLANK_FORM = {"puzzle": "", "goal": None, "action": "move", "n": 1}


def _follow(id: str, say: Words) -> tuple[Json, Json | None]:
    """The form's values for a link, and any refusal. A refused link keeps its text to correct."""
    try:
        puzzle, fewest = read_id(id)
        keywords = puzzle.task.keywords | puzzle.rules.to_json()
    except NotationError:  # `ask` will point at the fault
        _, fewest, keywords = read_fields(id)
    except MatchworkError as error:
        return _text_alone(id), problem(error, say)
    count = {"n": _FEWEST} if fewest else {}
    return {"puzzle": read_fields(id)[0], **_as_values(keywords), **count}, None


def _as_values(keywords: Mapping[str, Any]) -> Json:
    """The keywords of `Puzzle.parse`, with the task as the form has it."""
    values = dict(keywords)
    for action, keyword in KEYWORDS.items():
        if keyword in values:
            values |= {"action": action, "n": values.pop(keyword)}
    return values


def _text_alone(id: str) -> Json:
    with suppress(MatchworkError):
        text, _, options = read_fields(id)
        return {"puzzle": text, "goal": options.get("goal")}
    pairs = (pair for pair in id.split("&") if pair.startswith("puzzle="))
    return {"puzzle": read_fields("&".join(pairs))[0]}


def ask(
    caller: Caller,
    values: Json | None = None,
    id: str | None = None,
    width: float = inf,
    solving: bool = False,
) -> Json:
    """The form and the board for these values, or for the link with this ID.

    Half-typed text is a fault only when `solving`. The reply's `solving` says whether to search.
    """
    values, refusal = _follow(id, caller.say) if id else (values or {}, None)
    say, values = caller.say, _after_gestures(_completed(_with_usual_task(values)))
    if values.get("typed_for", values["goal"]) != values["goal"]:
        typed, values = values["puzzle"], _after_change_of_goal(values)
        solving = solving and values["puzzle"] == typed
    if solving:
        values |= _task_in_words(values["puzzle"])
    values["typed_for"] = values["goal"]
    editor = _editor(values)
    suggested = editor.suggest(values["puzzle"])
    for name, choices in suggested.items():
        value = editor.rules.to_json()[name]
        values[name] = value if value in dict(choices) else choices[0][0]
    rules, puzzle = None, None
    try:
        rules = registry.make_rules(forms.read_options(values["goal"], values))
        values["n"] = values["n"] or rules.fewest_sticks
        puzzle = _puzzle(values)
    except MatchworkError as error:
        if solving and not refusal:
            goals = goals_that_read(values["puzzle"])
            refusal = problem(error, say) | {"goals": [] if values["goal"] in goals else goals}
    family = registry.goal(values["goal"]).family
    scene = family.scene(puzzle, width) if puzzle else None
    if rules and not puzzle:
        scene = editor.sketch(values["puzzle"], width)
    return {
        "values": values,
        "canvas": _canvas(editor, values, say),
        "fields": _fields(values, rules, suggested, say),
        "entry": _entry(registry.goal(values["goal"]), caller),
        "id": puzzle and puzzle_id(puzzle, values["n"] == _FEWEST),
        "title": puzzle and family.title(puzzle, say),
        "scene": scene and scene_if_small(scene),
        "unusual": rules and _unusual(rules, suggested),
        "refusal": refusal,
        "solving": solving and not refusal,
    }


def _with_usual_task(values: Json) -> Json:
    """A name such as `fish` fills in the form when it is new, and after that leaves it alone."""
    implied = registry.implied(values.get("puzzle", "")) if values.get("is_new") else {}
    usual = _as_values(implied) | {"typed_for": implied.get("goal")}
    return values | {"is_new": False} | (usual if "action" in usual else {})


def _editor(values: Json) -> Editor:
    """The editor goes on under the goal's usual rules while one of the fields is at fault."""
    goal = registry.goal(values["goal"])
    with suppress(MatchworkError):
        return goal.family.editor(registry.make_rules(forms.read_options(goal.name, values)))
    return goal.family.editor(registry.make_rules({"goal": goal.name}))


def _after_gestures(values: Json) -> Json:
    """The page sends each gesture, with the canvas's extent, until it has had a reply to it."""
    for extent, gesture in values.pop("gestures", ()):
        values |= _editor(values).after(values["puzzle"], extent, gesture)
    return values


def _canvas(editor: Editor, values: Json, say: Words) -> Json | None:
    def offered(start: Start) -> Json:
        label = start.label.text(say.lang)
        return {"puzzle": start.text, "label": label, "scene": scene_json(start.scene)}

    seen = _traced(values)
    canvas = editor.canvas(values["puzzle"], values.get("extent"), seen.get("doubts", ()), say)
    if not canvas:
        return None
    sent = {"view": view_json(canvas.view), "extent": canvas.extent, "larger": canvas.larger}
    if not seen:
        return sent | {"starts": list(map(offered, editor.starts()))}
    underlay = _onto_canvas(seen, complex(*canvas.origin))
    return sent | {"starts": [], "doubted": canvas.doubted, "underlay": underlay}


def _traced(values: Json) -> Json:
    """If the figure came from a picture: the JSON of its reading under this goal."""
    return dict((values.get("traced") or {}).get(values["goal"], {}))


def _onto_canvas(seen: Json, origin: complex) -> list[float]:
    """The SVG matrix that lays the picture, one unit wide, under the sticks that were read."""
    across = 1 / rect(seen["length"], radians(seen["rotation"]))
    steps = across, across * 1j, origin - complex(*seen["origin"]) * across
    return [part for step in steps for part in (step.real, step.imag)]


def _after_change_of_goal(values: Json) -> Json:
    """A text that the new goal cannot read is put aside, until its own goal is chosen again."""
    if values["goal"] in goals_that_read(values["puzzle"]):
        return values | {"extent": None}
    aside = values.get("aside", {}) | {str(values["typed_for"]): values["puzzle"]}
    text = aside.pop(str(values["goal"]), " ".join(_traced(values).get("figure", ())))
    return values | {"puzzle": text, "aside": aside, "extent": None}


def _task_in_words(text: str) -> Json:
    """The form's values for a sentence such as `Move 2 matches: 5+7=9`; none for other texts."""
    rest, task = split_task(text)
    if not task or split_task(rest)[1]:
        return {}
    return {"puzzle": rest, "action": task.action, "n": task.n}


def _unusual(rules: FamilyRules, in_view: Container[str]) -> list[Json]:
    """The changed options, with words for the verdict unless they are `in_view` in the form."""

    def described(option: Option, value: object) -> Json:
        texts = None
        if option.name not in in_view:
            texts = in_each_language(lambda say: forms.spelled(option, value, say))
        return {"name": option.name, "default": option.default, "texts": texts}

    return [described(option, value) for option, value in forms.unusual(rules)]


def _entry(goal: Goal, caller: Caller) -> Json:
    """The words around the text box."""
    say = caller.say
    invitation = [goal.words("invitation").text(say.lang)]
    if caller.host.reads_pictures and goal.family.editor.reads_pictures:
        invitation.append(say("page.or_a_picture"))
    return {
        "label": goal.words("entry", otherwise=goal.label).text(say.lang),
        "example": goal.words("example").text(say.lang),
        "invitation": say.sentences(invitation),
    }


def _completed(values: Json) -> Json:
    goal = registry.goal(values.get("goal"))
    defaults = {option.name: option.default for option in goal.options}
    if goal.counted_by:
        defaults[goal.counted_by] = 2
    return _BLANK_FORM | defaults | values


def _puzzle(values: Json) -> Puzzle:
    count = {KEYWORDS[values["action"]]: 1 if values["n"] == _FEWEST else values["n"]}
    return Puzzle.parse(values["puzzle"], **count, **forms.read_options(values["goal"], values))


def goals_that_read(text: str) -> list[str | None]:
    """The goals under which the text is a puzzle."""
    goals = []
    for goal in registry.goals():
        with suppress(MatchworkError):
            _puzzle(_completed({"puzzle": text, "goal": goal.name}))
            goals.append(goal.name)
    return goals


def _fields(
    values: Json, rules: FamilyRules | None, suggested: Suggestions, say: Words
) -> list[Json]:
    goal, least = registry.goal(values["goal"]), rules.fewest_sticks if rules else 1
    from_nothing = values["action"] == "add" and means_empty(values["puzzle"])
    most = (from_nothing and goal.rules.most_added) or MAX_STICKS
    counts: list[tuple[object, str]] = [
        (n, say("page.n_sticks", n=n)) for n in range(least, most + 1)
    ]
    counts.insert(_USUAL_COUNTS + 1 - least, (_FEWEST, say("page.fewest")))
    if values["n"] not in dict(counts):  # a link may have a range
        counts.insert(0, (values["n"], say("page.n_sticks", n=values["n"])))
    task = [
        forms.field("action", "select", say("page.task"), choices=forms.action_choices(say)),
        forms.field("n", "select", say("page.sticks"), choices=counts),
    ]

    def option_field(option: Option) -> Json:
        if option.name not in suggested:
            return forms.option_field(goal, option, values, say)
        choices = [(value, words.text(say.lang)) for value, words in suggested[option.name]]
        label = forms.label(option.name).text(say.lang)
        return forms.field(option.name, "select", label, choices=choices, lasting=True)

    return [
        forms.goal_field(say),
        *([] if goal.rules.question else task),
        *map(option_field, goal.options),
    ]
