"""A style is a family of looks: some traits are fixed, and the seed chooses the others."""

import colorsys
from dataclasses import dataclass, replace

Colour = tuple[int, int, int]

WOODS = [(222, 184, 120), (205, 150, 80), (240, 205, 140), (180, 125, 70), (245, 190, 60)]
HEADS = [(210, 30, 35), (150, 25, 25), (35, 80, 190), (30, 130, 70), (45, 35, 30), (240, 110, 30)]
BLACK, WHITE = (15, 15, 15), (255, 255, 255)


@dataclass(frozen=True)
class Style:
    """Lengths are in sticks, the side of half a digit, and angles in degrees."""

    ground: Colour
    bodies: tuple[Colour, ...]
    head: Colour | None
    pixels: int
    thickness: float
    joint_gap: float
    width: float
    spacing: float
    sign_length: float
    equals_gap: float
    margin: float
    narrow_one: bool
    crooked: float
    slant: float = 0
    roman: bool = False
    letter_height: float = 1
    tall_slash: bool = False
    body: str = "plain"
    outline: Colour | None = None
    sign_body: Colour | None = None
    shadow: float = 0
    ghosts: str = ""
    labels: str = ""
    texture: str = ""
    scene: str = ""
    head_size: float = 1.25
    glow: bool = False
    tiles: bool = False
    colouring: str = "stick"
    """What takes one of the body colours: each "stick", or each "symbol"."""
    label_size: float = 0.085
    label_colours: tuple[Colour, Colour | None] = (WHITE, (20, 30, 80))
    sign_slots: str = ""
    """The empty slots that every sign shows."""
    uneven: float = 0
    equals_drop: float = 0
    head_share: float = 0.32
    """The most of a stick's length that its head may take."""
    dotted_division: bool = False


def distance(one, other):
    """Roughly how different two colours look."""
    red, green, blue = (a - b for a, b in zip(one, other, strict=True))
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return (lightness**2 + 0.25 * (red - green) ** 2 + 0.12 * (blue - green) ** 2) ** 0.5


def mix(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def colour(rng, saturation=(0, 1), value=(0, 1)):
    channels = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return tuple(round(255 * channel) for channel in channels)


def light(rng):
    return rng.choice([WHITE, colour(rng, (0, 0.18), (0.88, 1))])


def dark(rng):
    return colour(rng, (0, 0.8), (0.03, 0.3))


def against(ground, rng, least=65, choices=()):
    """A colour that shows on the ground, from the choices if one of them does."""
    visible = [choice for choice in choices if distance(choice, ground) > least]
    while not visible:
        candidate = colour(rng)
        visible = [candidate] * (distance(candidate, ground) > least)
    return rng.choice(visible)


def on(ground, rng, wooden=True):
    body = against(ground, rng, 50, WOODS) if wooden else against(ground, rng)
    return {"ground": ground, "bodies": (body,)}


def make_style(name, rng):
    ground = rng.choice([light, light, dark])(rng)
    usual = Style(
        **on(ground, rng, wooden=rng.random() < 0.7),
        head=rng.choice([*HEADS, HEADS[0], None]),
        pixels=rng.randint(45, 130),
        thickness=rng.uniform(0.06, 0.14),
        joint_gap=rng.uniform(0, 0.13),
        width=rng.choice([1, 1, rng.uniform(0.8, 1.1)]),
        spacing=rng.uniform(0.4, 0.85),
        sign_length=rng.choice([1, rng.uniform(0.65, 1)]),
        equals_gap=rng.uniform(0.28, 0.5),
        margin=rng.uniform(0.3, 1.5),
        narrow_one=rng.random() < 0.4,
        crooked=rng.choice([0, 0, 1.5]),
        tall_slash=rng.random() < 0.25,
    )
    return replace(usual, **(TUNING | SET_ASIDE | FIGURE_STYLES)[name](rng, usual))


def _thick(rng, usual):
    thickness = rng.uniform(0.16, 0.24)
    return {
        "thickness": thickness,
        "spacing": rng.uniform(0.55, 0.9),
        "equals_gap": thickness * rng.uniform(1.8, 2.4),
        "sign_length": rng.uniform(0.85, 1),
    }


def _stubby(rng, usual):
    """Signs so short and thick that crossed sticks and their heads make one lump."""
    return {
        "thickness": rng.uniform(0.13, 0.17),
        "sign_length": rng.uniform(0.55, 0.7),
        "equals_gap": rng.uniform(0.36, 0.44),
        "spacing": rng.uniform(0.55, 0.8),
        "head": rng.choice(HEADS),
        "head_size": 1.45,
        "head_share": 0.55,
        "tall_slash": False,
    }


def _bold_heads(rng, usual):
    """Stubby sticks whose heads have several times the contrast of their wood."""
    return _stubby(rng, usual) | {"ground": WHITE, "bodies": (WOODS[2],)}


def _lcd(rng, usual):
    return {
        **on(usual.ground, rng, wooden=False),
        "body": "bevelled",
        "head": None,
        "thickness": rng.uniform(0.12, 0.2),
        "joint_gap": rng.uniform(0.01, 0.05),
        "equals_gap": rng.uniform(0.38, 0.5),
        "spacing": rng.uniform(0.5, 0.8),
        "slant": rng.choice([0, rng.uniform(4, 11)]),
        "ghosts": rng.choice(["", "faint"]),
    }


def _line_art(rng, usual):
    return {
        "ground": WHITE,
        "bodies": (WHITE,),
        "outline": BLACK,
        "head": rng.choice([BLACK, WHITE]),
        "thickness": rng.uniform(0.09, 0.15),
    }


def _roman(rng, usual):
    height = rng.choice([1, 1, rng.uniform(1.2, 2)])
    return {"roman": True, "letter_height": height, "spacing": rng.uniform(0.35, 0.6)}


def _textured(texture):
    def traits(rng, usual):
        ground = rng.choice([(110, 70, 40), (75, 50, 35), (35, 95, 60), (225, 220, 205)])
        return {**on(ground, rng), "texture": texture, "shadow": rng.choice([0, 0.05])}

    return traits


def _rainbow(rng, usual):
    return {"bodies": tuple(against(usual.ground, rng, 90) for _ in range(4))}


def _badges(rng, usual):
    return {
        "labels": "disc",
        "label_size": rng.uniform(0.08, 0.14),
        "label_colours": rng.choice([(WHITE, BLACK), (WHITE, None), (colour(rng), None)]),
        "ghosts": rng.choice(["", "outline", "dashed"]),
        "sign_length": 1,
        "equals_gap": rng.uniform(0.36, 0.5),
    }


def _ghosts(rng, usual):
    return {"ghosts": rng.choice(["faint", "outline", "dashed"]), "narrow_one": False}


TUNING = {
    "plain": lambda rng, usual: {},
    "any-colours": lambda rng, usual: on(colour(rng), rng, wooden=False) | {"head": colour(rng)},
    "thin": lambda rng, usual: {"thickness": rng.uniform(0.025, 0.05), "pixels": 110},
    "thick": _thick,
    "shaded": lambda rng, usual: {"body": "round", "shadow": rng.uniform(0.03, 0.09)},
    "outlined": lambda rng, usual: {"outline": BLACK, "thickness": rng.uniform(0.09, 0.16)},
    "line-art": _line_art,
    "lcd": _lcd,
    "overlapping": lambda rng, usual: {"joint_gap": rng.uniform(-0.1, 0), "spacing": 0.65},
    "wide-gaps": lambda rng, usual: {"joint_gap": rng.uniform(0.13, 0.2), "spacing": 0.8},
    "narrow": lambda rng, usual: {"width": rng.uniform(0.6, 0.8), "sign_length": 0.7},
    "wide": lambda rng, usual: {"width": rng.uniform(1.1, 1.3)},
    "tight": lambda rng, usual: {"spacing": usual.thickness + 0.2, "margin": 0.04},
    "short-signs": lambda rng, usual: {"sign_length": rng.uniform(0.5, 0.65), "equals_gap": 0.3},
    "slanted": lambda rng, usual: {"slant": rng.uniform(5, 13)},
    "crooked": lambda rng, usual: {"crooked": rng.uniform(3, 7)},
    "ghosts": _ghosts,
    "labels": lambda rng, usual: _ghosts(rng, usual) | {"labels": "disc", "pixels": 120},
    "close-equals": lambda rng, usual: {"equals_gap": usual.thickness * rng.uniform(1.3, 1.8)},
    "touching": lambda rng, usual: {"spacing": usual.thickness + rng.uniform(0.04, 0.12)},
    "ghost-signs": lambda rng, usual: _ghosts(rng, usual) | {"sign_slots": "gvrl"},
    "badges": _badges,
    "rainbow": _rainbow,
    "coloured-signs": lambda rng, usual: {"sign_body": against(usual.ground, rng, 80)},
    "gradient": lambda rng, usual: {"texture": "gradient"},
    "grain": _textured("grain"),
    "wood-on-wood": lambda rng, usual: {
        "ground": (170, 120, 70),
        "bodies": ((225, 185, 120),),
        "texture": "grain",
        "shadow": 0.05,
    },
    "felt": _textured("felt"),
    "graph-paper": lambda rng, usual: on(light(rng), rng) | {"texture": "grid"},
    "transparent": lambda rng, usual: {"scene": "transparent"},
    "phone": lambda rng, usual: {"scene": "phone"},
    "phone-ghosts": lambda rng, usual: _ghosts(rng, usual) | {"scene": "phone"},
    "video": lambda rng, usual: {"scene": "video", "shadow": rng.choice([0, 0.05])},
    "roman": _roman,
    "roman-crooked": lambda rng, usual: _roman(rng, usual) | {"crooked": 4, "shadow": 0.04},
    "roman-phone": lambda rng, usual: _roman(rng, usual) | {"scene": "phone"},
    "neon": lambda rng, usual: on(dark(rng), rng, wooden=False) | {"glow": True, "head": None},
    "swabs": lambda rng, usual: {"body": "swab", "head": None, "thickness": 0.06},
    "striped": lambda rng, usual: {"body": "striped"},
    "big-heads": lambda rng, usual: {"head": HEADS[0], "head_size": 2.1, "thickness": 0.07},
    "numbered": lambda rng, usual: {"labels": "beside", "spacing": 0.8},
    "grey-ghosts": lambda rng, usual: {"ghosts": "grey", "narrow_one": False},
    "tiles": lambda rng, usual: {"tiles": True, "spacing": 0.75, "narrow_one": False},
    "highlighted": lambda rng, usual: {"bodies": usual.bodies * 9 + (against(usual.ground, rng),)},
    "coloured-symbols": lambda rng, usual: _rainbow(rng, usual) | {"colouring": "symbol"},
    "uneven": lambda rng, usual: {"uneven": 0.14, "crooked": 3},
    "low-equals": lambda rng, usual: {"equals_drop": usual.equals_gap / 2},
    "ruled-paper": lambda rng, usual: on(light(rng), rng) | {"texture": "ruled"},
    "marble": _textured("marble"),
    "arrows": lambda rng, usual: {"scene": "arrows"},
    "desktop": lambda rng, usual: {"scene": "desktop"},
    "watermark": lambda rng, usual: {"scene": "watermark"},
    "stubby": _stubby,
    "bold-heads": _bold_heads,
    "dotted-division": lambda rng, usual: {"dotted_division": True},
}
"""The styles that the reader's thresholds were chosen on."""


def _mixed(rng, usual):
    """One tuning style each for the sticks, their layout and the ground, all at once."""
    kinds = (
        ["thin", "shaded", "outlined", "striped", "big-heads", "highlighted", "numbered"],
        ["crooked", "slanted", "narrow", "wide", "wide-gaps", "overlapping", "short-signs"],
        ["gradient", "phone", "video", "watermark", "phone-ghosts", "desktop"],
    )
    return {k: v for names in kinds for k, v in TUNING[rng.choice(names)](rng, usual).items()}


def _headless(body, thickness):
    return lambda rng, usual: {"body": body, "head": None, "thickness": rng.uniform(*thickness)}


SET_ASIDE = {
    "chalk": lambda rng, usual: {
        "ground": (40, 62, 52),
        "bodies": ((235, 235, 225),),
        "body": "chalk",
        "head": None,
        "crooked": 4,
    },
    "pencils": _headless("pencil", (0.09, 0.15)),
    "toothpicks": _headless("toothpick", (0.05, 0.09)),
    "capsules": _headless("capsule", (0.08, 0.17)),
    "burnt": lambda rng, usual: {"body": "burnt", "head": (40, 35, 35)},
    "extruded": lambda rng, usual: {"body": "extruded", "thickness": rng.uniform(0.07, 0.11)},
    "bent": lambda rng, usual: {"body": "bent", "crooked": 3},
    "dotted-slots": lambda rng, usual: {"ghosts": "dotted", "narrow_one": False},
    "checkerboard": lambda rng, usual: on(WHITE, rng) | {"texture": "checks"},
    "polka-dots": lambda rng, usual: {"texture": "dots"},
    "spotlight": lambda rng, usual: on(colour(rng), rng) | {"texture": "spotlight"},
    "poster": lambda rng, usual: {"scene": "poster"},
    "roman-outlined": lambda rng, usual: _roman(rng, usual) | {"outline": BLACK, "scene": "video"},
    "mixed": _mixed,
}
"""Styles that are only ever measured. One that guides a change to the reader moves to TUNING."""


_FOR_FIGURES_TOO = """
    plain any-colours thin shaded outlined line-art overlapping wide-gaps crooked ghosts rainbow
    wood-on-wood felt graph-paper transparent phone video neon big-heads numbered grey-ghosts
    highlighted uneven desktop watermark chalk pencils toothpicks burnt extruded bent
    dotted-slots checkerboard poster
"""
FIGURE_STYLES = {name: (TUNING | SET_ASIDE)[name] for name in _FOR_FIGURES_TOO.split()} | {
    "lines": lambda rng, usual: {
        **on(usual.ground, rng, wooden=False),
        "head": None,
        "thickness": rng.uniform(0.025, 0.07),
        "joint_gap": -0.015,
        "crooked": 0,
    }
}
