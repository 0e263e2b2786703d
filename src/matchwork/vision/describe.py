"""What was read from a picture, in words."""

from matchwork.core.moves import Place
from matchwork.core.words import Words
from matchwork.families.row.describe import symbol_at
from matchwork.families.row.notation import pretty
from matchwork.vision.reading import Reading


def reading(seen: Reading, say: Words) -> list[str]:
    """What was read from a picture, and then what is in doubt."""
    if seen.equation is None:
        return [say("picture.no_equation")]
    shapes = say.listing(f"{say(f'solve.shape_{name}')} ({name})" for name in seen.shapes)
    key = "picture.read_shapes" if shapes else "picture.read"
    doubted = (symbol_at(seen.equation, Place(slot="", cell=at), say) for at in seen.doubts)
    doubt = [] if seen.sure else [say("picture.doubt", symbols=say.listing(doubted))]
    return [say(key, equation=pretty(seen.equation), shapes=shapes), *doubt]
