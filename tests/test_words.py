import re
from string import Formatter

import pytest
from support import ROOT

from matchwork.core.words import section, system_language

SOURCE = ROOT / "src/matchwork"
SECTIONS = sorted(path.stem for path in (SOURCE / "core/words").glob("*.toml"))


def facts(template):
    return {name.lower() for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("name", SECTIONS)
def test_both_languages_state_the_same_facts_and_fit_a_gbk_console(name):
    for key, forms in section(name).items():
        assert facts(forms["en"]) == facts(forms["zh"]) >= facts(forms.get("one", "")), key
        if name not in ("page", "sheet", "window"):
            typed_signs = str.maketrans("", "", "−×÷π")
            assert forms["en"].translate(typed_signs).isascii(), key
            assert b"?" not in forms["zh"].translate(typed_signs).encode("gbk", "replace"), key


def test_every_key_in_the_source_is_in_the_catalogue():
    key = re.compile(rf"""["`]({"|".join(SECTIONS)})\.([a-z_0-9-]+)["`]""")
    paths = (path for kind in ("py", "js", "html") for path in SOURCE.rglob(f"*.{kind}"))
    used = {match for path in paths for match in key.findall(path.read_text(encoding="utf-8"))}
    extensions = {"sqlite", "toml", "css", "js", "json", "pdf"}
    assert {
        (name, entry) for name, entry in used if entry not in {*section(name), *extensions}
    } == set()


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
