"""The examples in the README and the manual are run, and their links followed."""

import doctest
import re
import shlex

import pytest
from support import ROOT

import matchwork

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
READING = re.compile(r"matchwork read |read_picture|--picture")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    examples = {page: "".join(blocks(page, language)) for page in PAGES}
    return [
        pytest.param(page, id=page.name, marks=pytest.mark.vision if READING.search(text) else ())
        for page, text in examples.items()
        if text
    ]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_is_shown(run, page):
    for command, shown in re.findall(
        r"^\$ matchwork (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        ran = run(*shlex.split(command))
        assert doctest.OutputChecker().check_output(shown, ran.out + ran.err, FLAGS), (
            ran.out + ran.err
        )


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


def test_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_there_and_documented():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [
        name for name in matchwork.__all__ if name not in manual or not getattr(matchwork, name)
    ] == []
