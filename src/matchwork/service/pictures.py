"""What a picture shows, as puzzles for the Solve view's form."""

from base64 import b64decode

from matchwork.families.row.notation import pretty
from matchwork.service import Caller, Json, in_each_language
from matchwork.service.ask import goals_that_read
from matchwork.vision import Reading, describe, read_picture


def read(caller: Caller, picture: str) -> Json:
    return puzzles(read_picture(b64decode(picture)))


def puzzles(seen: Reading) -> Json:
    """The likeliest comes first."""
    return {"puzzles": [_puzzle(one) for one in (seen, *seen.others) if one.text]}


def _puzzle(seen: Reading) -> Json:
    return {
        "label": pretty(seen.text),
        "changes": {"puzzle": seen.text, "shapes": seen.shapes},
        "goals": goals_that_read(seen.text),
        "texts": in_each_language(lambda say: say.sentences(describe.sentences(seen, say))),
    }
