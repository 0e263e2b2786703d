"""What lies under and around a row of sticks."""

import numpy as np
from PIL import Image, ImageDraw

from picture_styles.sticks import GREY, font
from picture_styles.styles import BLACK, WHITE, against, colour, dark, light, mix

CAPTIONS = [
    "Move 1 match to fix the equation",
    "Level 17   Score = 4100",
    "Example: 6+4=4 becomes 8-4=4",
    "Can you solve it?",
    "IQ TEST: 99% FAIL",
    "Moves left = 1    Time 01:47",
    "5+7=2",
    "LEVEL II - HINT",
]
BUTTONS = ["Hint", "Reset", "Next >", "+", "-", "=", "II", "X", "1", "?"]


def compose(row, style, rng):
    return SCENES[style.scene](row, style, rng)


def noise(size, grain, rng):
    """Smooth noise of about unit strength, with features `grain` pixels wide and high."""
    width, height = (max(2, round(side / step)) for side, step in zip(size, grain, strict=True))
    values = np.random.default_rng(rng.getrandbits(32)).standard_normal((height, width), np.float32)
    return np.asarray(Image.fromarray(values).resize(size, Image.Resampling.BICUBIC))


def ramp(size, rng):
    """From -1 at one side to 1 at the other, in any direction."""
    x, y = (np.linspace(-1, 1, side, dtype=np.float32) for side in size)
    across, down = rng.uniform(-1, 1), rng.uniform(-1, 1)
    return (across * x + down * y[:, None]) / (abs(across) + abs(down))


def to_image(values):
    return Image.fromarray(values.clip(0, 255).astype(np.uint8))


def _grid(size, rng):
    step = rng.randint(18, 45)
    return -35.0 * ((np.arange(size[0]) % step < 1) | (np.arange(size[1])[:, None] % step < 1))


def _checks(size, rng):
    return -38.0 * ((np.indices(size[::-1]) // rng.randint(8, 24)).sum(axis=0) % 2)


def _dots(size, rng):
    step = rng.randint(25, 60)
    inside = np.hypot(*(np.indices(size[::-1]) % step - step / 2)) < step / 7
    return rng.choice([-28.0, 28.0]) * inside


def _spotlight(size, rng):
    x, y = (np.linspace(-1, 1, side) for side in size)
    return 20 - 40 * (x**2 + y[:, None] ** 2)


TEXTURES = {
    "checks": _checks,
    "dots": _dots,
    "spotlight": _spotlight,
    "gradient": lambda size, rng: 30 * ramp(size, rng),
    "grain": lambda size, rng: 7 * noise(size, (160, 4), rng) + 6 * noise(size, (400, 30), rng),
    "felt": lambda size, rng: 9 * noise(size, (1.5, 1.5), rng) + 5 * noise(size, (50, 50), rng),
    "grid": _grid,
    "ruled": lambda size, rng: -55.0 * (np.indices(size[::-1])[0] % rng.randint(30, 60) < 2),
    "marble": lambda size, rng: 9 * noise(size, (60, 60), rng) + 6 * noise(size, (14, 14), rng),
}


def _ground(size, style, rng):
    if not style.texture:
        return Image.new("RGB", size, style.ground)
    return to_image(TEXTURES[style.texture](size, rng)[..., None] + np.float32(style.ground))


def _put(page, row, x, y):
    page.paste(row, (round(x - row.width / 2), round(y - row.height / 2)), row)
    return page


def _fitted(row, width, height):
    factor = min(width / row.width, height / row.height)
    return row.resize([round(side * factor) for side in row.size], Image.Resampling.LANCZOS)


def _bare(row, style, rng):
    size = tuple(side + round(2 * style.margin * style.pixels) for side in row.size)
    return _put(_ground(size, style, rng), row, size[0] / 2, size[1] / 2)


def _caption(draw, x, y, size, ink, rng):
    draw.text((x, y), rng.choice(CAPTIONS), ink, font(size), "mm", stroke_width=rng.choice([0, 1]))


def _buttons(draw, width, y, height, ground, rng):
    count, fill = rng.randint(2, 5), against(ground, rng)
    solid = rng.random() < 0.5
    for index in range(count):
        left, right = (width * (index + edge) / count for edge in (0.12, 0.88))
        box = (left, y, right, y + height)
        draw.rounded_rectangle(box, height / 5, fill if solid else None, fill, 2)
        centre = (left + right) / 2, y + height / 2
        draw.text(centre, rng.choice(BUTTONS), ground if solid else fill, font(height * 0.45), "mm")


def _menu_icon(draw, x, y, size, ink, rng):
    for line in range(rng.choice([2, 3])):
        top = y + line * size * 0.33
        draw.rectangle((x, top, x + size, top + size * 0.1), ink)


def _phone(row, style, rng):
    width, height = rng.choice([(390, 844), (720, 1520), (750, 1334), (1170, 2532)])
    paper = rng.choice([style.ground, light(rng), dark(rng)])
    page = Image.new("RGB", (width, height), paper)
    draw, ink, em = ImageDraw.Draw(page), against(paper, rng, 110, [BLACK, WHITE]), width / 24
    draw.text((em, em / 2), "11:47", ink, font(em))
    draw.rounded_rectangle((width - 3 * em, em / 2, width - em, 1.4 * em), em / 5, None, ink, 2)
    _menu_icon(draw, em, 3 * em, 1.6 * em, ink, rng)
    row = _fitted(row, width * rng.uniform(0.65, 0.88), height / 5)
    y, half = height * rng.uniform(0.38, 0.55), row.height / 2 + em * rng.uniform(0.6, 4)
    edge = rng.choice([None, ink, mix(paper, ink, 0.2)])
    draw.rounded_rectangle((em / 2, y - half, width - em / 2, y + half), em, style.ground, edge, 2)
    for line in (5.8 * em, y - half - 1.3 * em, height * 0.88, height * 0.93):
        _caption(draw, width / 2, line, em * rng.uniform(0.8, 1.5), ink, rng)
    _buttons(draw, width, y + half + em * rng.uniform(0.3, 2), 2.6 * em, paper, rng)
    return _put(page, row, width / 2, y)


def _video(row, style, rng):
    width, height = size = rng.choice([(1280, 720), (854, 480)])
    page = _ground(size, style, rng)
    draw, banner = ImageDraw.Draw(page), colour(rng)
    draw.rectangle((0, 0, width, height * 0.2), banner)
    _caption(draw, width / 2, height * 0.1, height / 10, against(banner, rng), rng)
    _caption(draw, width / 2, height * 0.85, height / 12, against(style.ground, rng), rng)
    draw.rectangle((0, height * 0.95, width * rng.random(), height * 0.96), (230, 20, 20))
    row = _fitted(row, width * rng.uniform(0.55, 0.92), height * 0.5)
    return _put(page, row, width / 2, height / 2)


def _arrows(row, style, rng):
    """Buttons for the previous and the next puzzle, in line with the equation."""
    unit = style.pixels
    page = _ground((row.width + 5 * unit, row.height + 2 * unit), style, rng)
    draw, ink, y = ImageDraw.Draw(page), against(style.ground, rng), page.height / 2
    ringed, size = rng.random() < 0.5, unit * rng.uniform(0.2, 0.35)
    for x, way in ((unit, -size), (page.width - unit, size)):
        chevron = [(x - way / 2, y - size), (x + way / 2, y), (x - way / 2, y + size)]
        draw.line(chevron, ink, round(unit / 14))
        if ringed:
            draw.ellipse((x - 2 * size, y - 2 * size, x + 2 * size, y + 2 * size), None, ink, 3)
    return _put(page, row, page.width / 2, y)


def _desktop(row, style, rng):
    """A small equation in a page of a wide screen."""
    page = _ground((1920, 1080), style, rng)
    draw, ink = ImageDraw.Draw(page), against(style.ground, rng, 110, [BLACK, WHITE])
    draw.rectangle((0, 0, 280, 1080), colour(rng))
    _menu_icon(draw, 320, 30, 36, ink, rng)
    for y in (*range(90, 330, 34), *range(700, 1000, 34)):
        for x in (600, 1100, 1600):
            _caption(draw, x, y, 22, ink, rng)
    return _put(page, _fitted(row, rng.uniform(450, 900), 260), 1000, 510)


def _watermark(row, style, rng):
    page = _bare(row, style, rng)
    mark = Image.new("L", page.size)
    _caption(ImageDraw.Draw(mark), page.width / 2, page.height / 2, page.width / 12, 60, rng)
    page.paste(GREY, mask=mark.rotate(rng.uniform(-20, 20)))
    return page


def _poster(row, style, rng):
    """A square post with a double border, a headline and confetti."""
    page = _ground((1080, 1080), style, rng)
    draw, ink = ImageDraw.Draw(page), against(style.ground, rng)
    for inset in (15, 35):
        draw.rectangle((inset, inset, 1080 - inset, 1080 - inset), None, ink, 7)
    for _ in range(30):
        spot = rng.uniform(70, 1010), 540 + rng.choice([-1, 1]) * rng.uniform(220, 470)
        draw.regular_polygon((*spot, rng.uniform(8, 25)), rng.randint(3, 6), 10, colour(rng))
    _caption(draw, 540, 230, 60, ink, rng)
    return _put(page, _fitted(row, rng.uniform(700, 920), 380), 540, 540)


SCENES = {
    "poster": _poster,
    "": _bare,
    "transparent": lambda row, style, rng: row,
    "phone": _phone,
    "video": _video,
    "arrows": _arrows,
    "desktop": _desktop,
    "watermark": _watermark,
}
