"""What a picture shows, as puzzles for the Solve view's form."""

from base64 import b64decode

from matchwork.core import registry
from matchwork.core.words import Words
from matchwork.families.row.notation import pretty
from matchwork.service import Caller, Json, in_each_language
from matchwork.service.ask import goals_that_read
from matchwork.vision import FigureReading, Reading, describe, read_either
from matchwork.vision.figures.describe import headline


def read(caller: Caller, picture: str) -> Json:
    return puzzles(read_either(b64decode(picture)))


def puzzles(seen: Reading | FigureReading) -> Json:
    """The likeliest comes first."""
    if isinstance(seen, FigureReading):
        return {"puzzles": [_figure(seen)]}
    return {"puzzles": [_puzzle(one) for one in (seen, *seen.others) if one.text]}


def _puzzle(seen: Reading) -> Json:
    return {
        "label": pretty(seen.text),
        "changes": {"puzzle": seen.text, "shapes": seen.shapes},
        "goals": goals_that_read(seen.text),
        "texts": in_each_language(lambda say: say.sentences(describe.sentences(seen, say))),
    }


def _figure(seen: FigureReading) -> Json:
    """A figure that was read. `traced` has its sticks for each goal, and `goals` suit its grid."""
    traced, own = {}, {}
    for goal in registry.goals():
        if (editor := goal.family.editor(registry.make_rules({"goal": goal.name}))).traces:
            if lying := seen.on(editor.cells):
                traced[goal.name] = lying.to_json()
            if editor.cells == seen.grid:
                own[goal.name] = editor
    usual = next(iter(own))
    task = dict(own[usual].usual_task(seen.text))
    if task:
        task |= {"action": "move", "n": task.pop("moves")}
    afresh: Json = {"aside": {}, "earlier": []}
    return {
        "changes": {"puzzle": seen.text, "goal": usual, "traced": traced, **afresh, **task},
        "goals": list(own),
        "texts": in_each_language(lambda say: _what_to_do(seen, say)),
    }


def _what_to_do(seen: FigureReading, say: Words) -> str:
    mend = "page.mend_marked" if seen.doubts else "page.mend_figure"
    return say.sentences([headline(seen, say), say(mend), say("page.then_the_task")])
