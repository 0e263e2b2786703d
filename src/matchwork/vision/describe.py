"""What was read from a picture, in words."""

from matchwork.core.moves import Place
from matchwork.core.words import Words
from matchwork.families.row.notation import pretty
from matchwork.families.row.wording import symbol_at
from matchwork.vision.reading import Reading


def reading(seen: Reading, say: Words) -> list[str]:
    """What was read, what is in doubt, and what else the picture shows."""
    others = say.listing(pretty(other.text) for other in seen.others)
    own = sentences(seen, say, with_option_values=True)
    return own + [say("picture.others", others=others)] * bool(others)


def sentences(seen: Reading, say: Words, with_option_values: bool = False) -> list[str]:
    """Of this equation or number alone. An option's value is what `--shape` takes."""
    if not seen.text:
        return [say("picture.no_equation")]
    shapes = say.listing(
        say(f"row.shapes_is_{name}") + f" ({name})" * with_option_values for name in seen.shapes
    )
    key = "picture.read_shapes" if shapes else "picture.read"
    doubted = say.listing(symbol_at(seen.text, Place(slot="", cell=at), say) for at in seen.doubts)
    doubt = [say("picture.doubt", symbols=doubted)] * bool(doubted)
    return [say(key, equation=pretty(seen.text), shapes=shapes), *doubt]
