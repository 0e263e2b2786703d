"""The Print view's form: its fields, what they ask for, and why that may be refused."""

from collections.abc import Iterator
from itertools import combinations

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.links import read_id
from matchwork.core.options import Option, options_of, side_options
from matchwork.core.order import Shortfall
from matchwork.core.registry import Goal
from matchwork.core.result import LEVELS
from matchwork.core.task import KEYWORDS, MOST_MOVES_TRIED
from matchwork.core.words import Listing, Phrase, Words
from matchwork.publish.worksheet import make_worksheets
from matchwork.publish.worksheet import request as limits
from matchwork.publish.worksheet.request import Design, Request
from matchwork.service import Caller, Json, forms
from matchwork.storage.lessons import course

LOOKS = {
    "title": "",
    "key": limits.KEYS[0],
    "key_apart": False,
    "style": limits.SHEET_STYLES[0],
    "paper": "a4",
    "large": False,
    "example": True,
}
"""The values that have no say in which puzzles are made."""
_SOURCES = ("new", "bank", "mine")
"""Any other source is a lesson: "own" for the page's, or an id of the course."""
_ENOUGH_MORE = 5
_UP_FRONT = {"max_number": 20, "ops": "+-"}
_FOR_A_CLASS = _UP_FRONT | {"negatives": False}
_PUZZLES = {
    "source": "new",
    "lesson": None,
    "roman": False,
    "count": limits.DEFAULT_COUNT,
    "sheets": 1,
    "level": "1-2",
    "goals": [None],
    "actions": [],
    "n": "1",
    "avoid": [],
}


def sheet_form(caller: Caller, values: Json) -> Json:
    values = completed(values)
    return {"values": values, "fields": list(_fields(values, caller.say))}


def completed(values: Json) -> Json:
    defaults = {option.name: option.default for option in registry.all_options()}
    values = defaults | _FOR_A_CLASS | _PUZZLES | LOOKS | values
    is_gone = values["source"] == "own" and not values["lesson"]
    return values | {"source": "new"} if is_gone else values


def chosen_lesson(values: Json) -> Json | str | None:
    """The lesson to print, if any, as `lessons.lesson_of` takes it."""
    source: str = values["source"]
    return None if source in _SOURCES else values["lesson"] if source == "own" else source


def _has_roman(values: Json) -> bool:
    wishes = (registry.goal(goal).rules.wishes for goal in values["goals"])
    return any(one.name == "roman" for some in wishes if some for one in options_of(some))


def _options(values: Json) -> dict[Option, Goal]:
    """The chosen goals' options but for their number of shapes, each with a goal that has it."""
    goals = map(registry.goal, values["goals"])
    return {option: goal for goal in goals for option in side_options(goal.rules)}


def _fields(values: Json, say: Words) -> Iterator[Json]:
    def field(name: str, kind: forms.Kind, place: forms.Place, choices: forms.Choices = ()) -> Json:
        return forms.field(name, kind, forms.label(name).text(say.lang), place, choices)

    def named(name: str, choices: tuple[str, ...]) -> Json:
        return field(name, "select", "more", [(one, say(f"page.{name}_{one}")) for one in choices])

    is_new, is_lesson = values["source"] == "new", bool(chosen_lesson(values))
    yield _source_field(values, say)
    yield field("title", "text", "first") | {"placeholder": "" if is_lesson else say("sheet.title")}
    if not is_lesson:
        yield field("count", "whole", "first")
        yield field("sheets", "whole", "first")
    if is_new or values["source"] == "bank":
        yield field("level", "select", "first", _spans(LEVELS))
    if is_new:
        yield field("goals", "several", "more", forms.goal_choices(say, having="making"))
        unticked = "" if values["actions"] else say("page.actions_left_open")
        yield field("actions", "several", "more", forms.action_choices(say)) | {"note": unticked}
    if is_new and values["actions"]:
        yield field("n", "select", "more", _spans(range(1, MOST_MOVES_TRIED + 1)))
    if is_new and _has_roman(values):
        yield forms.field("roman", "switch", say("sheet.roman"), "more")
    yield named("key", limits.KEYS)
    yield named("style", limits.SHEET_STYLES)
    yield named("paper", tuple(limits.PAPERS))
    yield from (field(name, "switch", "more") for name in ("key_apart", "large", "example"))
    for option, goal in _options(values).items() if is_new else ():
        place = "first" if option.name in _UP_FRONT else "more"
        yield forms.option_field(goal, option, values, say) | {"place": place, "pairs": []}


def _source_field(values: Json, say: Words) -> Json:
    choices = [(one, say(f"sheet.source_{one}")) for one in _SOURCES]
    groups = [""] * len(choices)
    if own := values["lesson"]:
        choices.append(("own", own["title"] or say("lesson.untitled")))
        groups.append(say("sheet.source_own"))
    choices += [(one.id, one.title(say.lang)) for one in course()]
    groups += [say("sheet.source_course")] * len(course())
    return forms.field("source", "select", say("sheet.source"), "first", choices, groups=groups)


def _spans(numbers: range) -> forms.Choices:
    spans = [*map(str, numbers), *(f"{low}-{high}" for low, high in combinations(numbers, 2))]
    return [(span, span.replace("-", "–")) for span in spans]


def design(values: Json, say: Words) -> Design:
    looks = {name: values[name] for name in LOOKS if name != "key_apart"}
    try:
        return Design(lang=say.lang, **looks)
    except OptionError as error:
        raise forms.FieldError(error.code, field=error.facts["option"], **error.facts) from error


def request(values: Json, say: Words) -> Request:
    sheets = forms.whole("sheets", values["sheets"], 1, limits.MAX_SHEETS)
    most = min(limits.MAX_PUZZLES, limits.MAX_IN_ALL // sheets)
    count = forms.whole("count", values["count"], 1, most)
    avoid = [read_id(one).puzzle for one in values["avoid"]]
    if values["source"] != "new":  # the fields that are not shown have no say
        level = values["level"] if values["source"] == "bank" else None
        looks = design(values, say)
        return Request(count, sheets, level, seed=values["seed"], avoid=avoid, design=looks)
    wishes = {"roman": True} if values["roman"] and _has_roman(values) else {}
    for name in "goals", *(one.name for one in _options(values) if one.kind == "signs"):
        if not values[name]:
            raise forms.FieldError("page.tick_one", field=name, label=forms.label(name))
    return Request(
        count,
        sheets,
        values["level"],
        tasks={KEYWORDS[action]: values["n"] for action in values["actions"]},
        mix=[registry.goal(goal).word for goal in values["goals"]],
        options={one.name: forms.read_option(one, values) for one in _options(values)} | wishes,
        seed=values["seed"],
        avoid=avoid,
        design=design(values, say),
    )


def explained(shortfall: Shortfall, values: Json, say: Words) -> MatchworkError:
    """The shortfall in the form's terms. The field to blame is found by loosening each in turn."""
    found, wanted = int(str(shortfall.facts["n"])), request(values, say)
    loosest = _loosest(values)
    # Making clearly more than before is proof enough, and quicker than making them all.
    enough = {"count": min(wanted.count, 2 * found // wanted.sheets + _ENOUGH_MORE)}
    works = (name for name in loosest if _can_make(values | enough | {name: loosest[name]}, say))
    culprit = next(works, None)
    labels = [Phrase("page.quoted", label=forms.label(name)) for name in loosest]
    if culprit:
        cause = Phrase("page.too_tight", label=forms.label(culprit))
    else:
        cause = Phrase("page.too_tight_together", labels=Listing(labels))
    code = "page.too_few" if found else "page.none_made"
    count = wanted.count * wanted.sheets
    return forms.FieldError(code, field=culprit, n=found, count=count, cause=cause)


def _loosest(values: Json) -> Json:
    """For each field that narrows the choice, a value that does not. The user's own come first."""
    loosest: Json = {"n": f"1-{MOST_MOVES_TRIED}"} if values["actions"] else {}
    loosest |= {"avoid": []} if values["avoid"] else {}
    loosest["level"] = None  # a range of all levels would be searched level by level
    untouched, given = completed({}), dict(values)
    for option in _options(values):
        given[option.name] = option.checked(forms.read_option(option, values))
        if given[option.name] != option.default:
            loosest[option.name] = option.default
    in_turn = sorted(loosest, key=lambda name: name != "n" and given[name] == untouched[name])
    return {name: loosest[name] for name in in_turn}


def _can_make(values: Json, say: Words) -> bool:
    try:
        return bool(make_worksheets(request(values, say)))
    except MatchworkError:
        return False
