import re
import tomllib
from itertools import product
from string import Formatter

import pytest
from support import ROOT

from matchwork.core import registry
from matchwork.core.options import options_of
from matchwork.core.task import KEYWORDS
from matchwork.core.words import section, system_language

SOURCE = ROOT / "src/matchwork"
SECTIONS = sorted(
    {path.stem for path in (SOURCE / "core/words").glob("*.toml")}.union(
        *(tomllib.loads(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("words.toml"))
    )
)
KEYS = {f"{name}.{entry}" for name in SECTIONS for entry in section(name)}
# A key in quotes. It may have holes, as in f"figure.task_{puzzle.action}".
HOLE = r"\$?\{([^{}]*)\}"
KEY = re.compile(rf"""["`']((?:{"|".join(SECTIONS)})\.(?:[a-z_0-9-]|{HOLE})+)["`']""")
FILE_NAME = re.compile(r".*\.(py|sqlite|toml|css|js|json|jsonl|pdf|svg|html)")


def facts(template):
    return {name.lower() for _, name, _, _ in Formatter().parse(template) if name}


def keys_in_the_source():
    paths = (path for kind in ("py", "js", "html") for path in SOURCE.rglob(f"*.{kind}"))
    found = (match[1] for path in paths for match in KEY.finditer(path.read_text(encoding="utf-8")))
    return {key for key in found if not FILE_NAME.fullmatch(key)}


def patterns(key):
    """One for each action and each goal that may fill the holes. Other holes match anything."""
    goals = [goal.name for goal in registry.goals() if key.startswith(f"{goal.rules.section}.")]

    def fillings(hole):
        if hole.endswith("action"):
            return list(KEYWORDS)
        return goals if hole.endswith(".goal") and goals else ["[a-z_0-9-]*"]

    parts = re.split(HOLE, key)
    choices = [fillings(part) if at % 2 else [re.escape(part)] for at, part in enumerate(parts)]
    return ["".join(chosen) for chosen in product(*choices)]


@pytest.mark.parametrize("name", SECTIONS)
def test_both_languages_state_the_same_facts_and_fit_a_gbk_console(name):
    for key, forms in section(name).items():
        assert facts(forms["en"]) == facts(forms["zh"]) >= facts(forms.get("one", "")), key
        if name not in ("page", "sheet", "site", "window"):
            typed_signs = str.maketrans("", "", "−×÷π")
            assert forms["en"].translate(typed_signs).isascii(), key
            assert b"?" not in forms["zh"].translate(typed_signs).encode("gbk", "replace"), key


def test_every_key_in_the_source_is_in_the_catalogue_computed_ones_too():
    wanted = {pattern for key in keys_in_the_source() for pattern in patterns(key)}
    assert {one for one in wanted if not any(map(re.compile(one).fullmatch, KEYS))} == set()


def test_every_option_and_goal_has_its_words():
    goals = registry.goals()
    options = {one for goal in goals for one in goal.options}
    wishes = {one for goal in goals for one in options_of(goal.rules.wishes)}
    said = [one.words(use) for one in options for use in ("label", "help")]
    said += [one.words("help") for one in wishes]
    said += [
        goal.words(use) for goal in goals for use in ("name", "entry", "example", "invitation")
    ]
    said += [goal.words("help") for goal in goals if goal.name]
    assert all(phrase.text() for phrase in said)


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "zh_CN.GBK"}, "zh"),
        ({"LANG": "zh_CN", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, lang):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == lang
