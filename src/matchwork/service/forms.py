"""The page's forms, as lists of fields. Those for options follow from their declarations."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.options import FamilyRules, Option, side_options
from matchwork.core.registry import Goal
from matchwork.core.task import KEYWORDS
from matchwork.core.words import Phrase, Words, first_of
from matchwork.service import Json
from matchwork.service.drawing import scene_json

Kind = Literal["select", "switch", "whole", "text", "several"]
Place = Literal["first", "open", "more"]
"""At the top of the form, in the open below that, or under More."""
Choices = Iterable[tuple[object, str]]


class FieldError(OptionError):
    """A value that cannot be used. The page shows the field that is named in `field`."""

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return super().to_json(lang) | {"field": self.facts["field"]}


def field(
    name: str, kind: Kind, label: str, place: Place = "first", choices: Choices = (), **more: object
) -> Json:
    described = {"name": name, "kind": kind, "label": label, "place": place}
    return described | {"choices": list(choices), **more}


def whole(
    name: str, typed: object, least: int = 0, most: int | None = None, named: Phrase | None = None
) -> int:
    """The number in a field, as it was typed."""
    with suppress(ValueError):
        number = int(str(typed))
        if number >= least and (most is None or number <= most):
            return number
    code = "page.at_least" if most is None else "page.from_to"
    raise FieldError(code, field=name, label=named or label(name), least=least, most=most)


def label(name: str) -> Phrase:
    """The label of one of the page's own fields, or else of an option."""
    options = (one.label for one in registry.all_options() if one.name == name)
    return first_of(f"page.option_{name}", otherwise=next(options, name))


def goal_choices(say: Words, having: str | None = None) -> Choices:
    return [(goal.name, goal.label.text(say.lang)) for goal in registry.goals(having)]


def goal_field(say: Words) -> Json:
    """`groups` has the heading over each choice. A family with one goal needs none."""
    goals = registry.goals()
    sizes = Counter(goal.rules for goal in goals)
    groups = [goal.family_label.text(say.lang) if sizes[goal.rules] > 1 else "" for goal in goals]
    return field(
        "goal", "select", say("page.option_goal"), "first", goal_choices(say), groups=groups
    )


def action_choices(say: Words) -> Choices:
    return [(action, say(f"page.action_{action}")) for action in KEYWORDS]


def read_options(goal: str | None, values: Json) -> dict[str, Any]:
    """The keywords for this goal's rules. The form may also hold values for other goals."""
    return {"goal": goal} | {
        one.name: read_option(one, values) for one in registry.goal(goal).options
    }


def read_option(option: Option, values: Json) -> Any:
    value = values[option.name]
    if option.kind in ("whole", "text") and (value is None or not str(value).strip()):
        return None
    if option.kind == "whole":
        return whole(option.name, value, named=option.label)
    return "".join(value) if option.kind == "signs" else value


def option_field(goal: Goal, option: Option, values: Json, say: Words) -> Json:
    name, text = option.name, option.label.text(say.lang)
    choices = [(one, option.choice_name(one).text(say.lang)) for one in option.choices]
    if option.kind in ("switch", "whole", "text"):
        # A goal that is counted has few options, and they say how to count.
        place: Place = "first" if name == goal.counted_by else "open" if goal.counted_by else "more"
        return field(name, option.kind, text, place)
    if option.kind == "signs":
        return field(name, "several", text, "more", choices)
    if option.kind == "several":
        return field(name, "several", text, "open", choices, pairs=_pairs(goal, option, say))
    means = f"means_{values[name]}"
    note = goal.words(f"{name}_{means}", otherwise=option.words(means))
    return field(name, "select", text, "open", choices, note=note.text(say.lang))


def unusual(rules: FamilyRules) -> list[tuple[Option, Any]]:
    """The options that differ from their defaults, but for the goal and its count."""
    return [(one, value) for one, value in rules.changed() if one in side_options(type(rules))]


def unusual_options(rules: FamilyRules, say: Words) -> str:
    return " · ".join(spelled(option, value, say) for option, value in unusual(rules))


def spelled(option: Option, value: Any, say: Words) -> str:
    """An option and its value in the form's words."""
    if option.kind == "switch":
        return say("page.switch_on" if value else "page.switch_off", label=option.label)
    chosen = value if option.kind in ("several", "signs") else [value]
    names = [option.choice_name(one).text(say.lang) for one in chosen]
    text = " ".join(names) if option.kind == "signs" else say.listing(names)
    return say("page.option_is", label=option.label, value=text)


def _pairs(goal: Goal, option: Option, say: Words) -> list[Json]:
    """For each choice that can be seen: a question, and the pictures without it and with it."""
    return [
        {
            "choice": choice,
            "question": shown.question.text(say.lang),
            "pictures": [[words.text(say.lang), scene_json(scene)] for words, scene in shown.ways],
        }
        for choice in option.choices
        if (shown := goal.family.editor.illustrate(choice))
    ]
