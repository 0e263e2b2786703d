"""The page's forms, as lists of fields. Those for a puzzle's options follow from its declarations.

An option's label is the catalogue's `page.option_NAME`, or else its help. A choice may have a name,
`page.NAME_CHOICE`, and a sentence that explains it, `solve.NAME_CHOICE`.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.family import AnyFamily
from matchwork.core.options import FamilyRules, Option, options_of
from matchwork.core.task import KEYWORDS
from matchwork.core.words import Phrase, Words, section
from matchwork.families.row.notation import pretty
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


def whole(name: str, typed: object, least: int = 0, most: int | None = None) -> int:
    """The number in a field, as it was typed."""
    with suppress(ValueError):
        number = int(str(typed))
        if number >= least and (most is None or number <= most):
            return number
    code = "page.at_least" if most is None else "page.from_to"
    raise FieldError(code, field=name, label=label(name), least=least, most=most)


def label(name: str) -> Phrase:
    own = f"option_{name}" in section("page")
    return Phrase(f"page.option_{name}" if own else f"help.option_{name}")


def goal_choices(say: Words) -> Choices:
    return [(goal, say(f"goal.{goal or 'none'}")) for goal in registry.goals()]


def action_choices(say: Words) -> Choices:
    return [(action, say(f"page.action_{action}")) for action in KEYWORDS]


def own_options(goal: str | None) -> list[Option]:
    return [one for one in options_of(registry.rules_for(goal)) if one.name != "goal"]


def goal_count(goal: str | None) -> str | None:
    """The option without which the goal means nothing, such as how many squares."""
    option = registry.goal_option(registry.rules_for(goal))
    return option.counted_by if option else None


def read_options(goal: str | None, values: Json) -> dict[str, Any]:
    """The keywords for this goal's rules. The form may also hold values for other goals."""
    return {"goal": goal} | {one.name: read_option(one, values) for one in own_options(goal)}


def read_option(option: Option, values: Json) -> Any:
    value = values[option.name]
    if option.kind == "whole":
        return None if value is None or not str(value).strip() else whole(option.name, value)
    return "".join(value) if option.kind == "signs" else value


def option_field(goal: str | None, option: Option, values: Json, say: Words) -> Json:
    name, text = option.name, label(option.name).text(say.lang)
    family = registry.family_of(registry.rules_for(goal))
    choices = [(one, _choice_name(family, option, one, say)) for one in option.choices]
    if option.kind in ("switch", "whole"):
        # A goal that is counted has few options, and they say how to count.
        count = goal_count(goal)
        place: Place = "first" if name == count else "open" if count else "more"
        return field(name, option.kind, text, place)
    if option.kind == "signs":
        return field(name, "several", text, "more", choices)
    if option.kind == "several":
        return field(name, "several", text, "open", choices, pairs=_pairs(family, option, say))
    key = f"solve.{name}_{values[name]}"
    note = _said(f"{key}_{family.name}", say) or _said(key, say)
    return field(name, "select", text, "open", choices, note=note)


def unusual(rules: FamilyRules) -> list[tuple[Option, Any]]:
    """The options that differ from their defaults, but for the goal and its count."""
    in_the_title = "goal", goal_count(rules.to_json().get("goal"))
    return [(one, value) for one, value in rules.changed() if one.name not in in_the_title]


def unusual_options(rules: FamilyRules, say: Words) -> str:
    return " · ".join(spelled(rules, option, value, say) for option, value in unusual(rules))


def spelled(rules: FamilyRules, option: Option, value: Any, say: Words) -> str:
    """An option and its value in the form's words."""
    if option.kind == "switch":
        return say("page.switch_on" if value else "page.switch_off", label=label(option.name))
    chosen = value if option.kind in ("several", "signs") else [value]
    names = [_choice_name(registry.family_of(type(rules)), option, one, say) for one in chosen]
    text = " ".join(names) if option.kind == "signs" else say.listing(names)
    return say("page.option_is", label=label(option.name), value=text)


def _choice_name(family: AnyFamily, option: Option, choice: object, say: Words) -> str:
    if shown := family.illustrate(str(choice)):
        return shown.ways[1][0].text(say.lang)
    plain = pretty(str(choice)) if option.kind == "signs" else str(choice)
    return _said(f"page.{option.name}_{choice}", say) or plain


def _pairs(family: AnyFamily, option: Option, say: Words) -> list[Json]:
    """For each choice that can be seen: a question, and the pictures without it and with it."""
    return [
        {
            "choice": choice,
            "question": shown.question.text(say.lang),
            "pictures": [[words.text(say.lang), scene_json(scene)] for words, scene in shown.ways],
        }
        for choice in option.choices
        if (shown := family.illustrate(choice))
    ]


def _said(key: str, say: Words) -> str:
    name, _, entry = key.partition(".")
    return say(key) if entry in section(name) else ""
