"""Pictures of figures as the web has them, drawn by Chromium from SVG, for `reading.py --figures`.

    python benchmarks/web_figures.py FOLDER [SEED]

No drawing code is shared with the training script.
"""

import cmath
import io
import json
import math
import shutil
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import sync_playwright

from matchwork.families.outlines.classics import CLASSICS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from picture_styles.figures import ends_of, random_figure

DEFINITIONS = """
<linearGradient id="wood" x2="0" y2="1"><stop stop-color="#f7dfa5"/>
  <stop offset=".6" stop-color="#e0b062"/><stop offset="1" stop-color="#9c6b2a"/></linearGradient>
<radialGradient id="tip" cx=".4" cy=".3"><stop stop-color="#ff8a70"/>
  <stop offset="1" stop-color="#a80f0f"/></radialGradient>
<filter id="shadow"><feDropShadow dx="3" dy="4" stdDeviation="2.5" flood-opacity=".55"/></filter>
<filter id="rough"><feTurbulence baseFrequency=".06" numOctaves="3"/>
  <feDisplacementMap in="SourceGraphic" scale="5" xChannelSelector="R" yChannelSelector="G"/>
</filter>
<filter id="grain"><feTurbulence type="fractalNoise" baseFrequency=".008 .2" numOctaves="2"/>
  <feColorMatrix values="0 0 0 0 .2  0 0 0 0 .1  0 0 0 0 0  1.1 0 0 0 -.3"/></filter>
"""


def bar(start, stop, width, paint, more=""):
    size = f'width="{stop - start}" height="{width}"'
    return f'<rect x="{start}" y="{-width / 2}" {size} fill="{paint}" {more}/>'


def head(middle, long, wide, paint, more=""):
    return f'<ellipse cx="{middle}" rx="{long}" ry="{wide}" fill="{paint}" {more}/>'


INK, DASHES = 'stroke="#111" stroke-width="1.3"', 'stroke="#999" stroke-dasharray="4 3"'
GLOSSY = bar(6, 88, 7, "url(#wood)") + head(87, 8, 5.5, "url(#tip)")
REAL = bar(3, 93, 5, "url(#wood)") + head(93, 4.5, 3.3, "#5a2018")
ENGRAVED = bar(4, 92, 5, "white", INK) + head(91, 6, 4.5, "#111")
PICK = '<path d="M1 0 20-2H80L99 0 80 2H20Z" fill="#e8cfa0"/>'


class Style(NamedTuple):
    stick: str
    """From 0 to 100 along the x axis, as is the empty slot."""
    slot: str = ""
    ground: str = "white"
    effect: str = ""
    sway: float = 0


STYLES = {
    "clipart": Style(GLOSSY),
    "poster": Style(GLOSSY, ground="#1d4e89", effect="shadow"),
    "table": Style(REAL, ground="#8a5a33", effect="shadow", sway=0.025),
    "paper": Style(REAL, ground="#d9d5cc", effect="shadow", sway=0.03),
    "toothpicks": Style(PICK, ground="#30343a", effect="shadow", sway=0.02),
    "engraving": Style(ENGRAVED, effect="rough", sway=0.012),
    "answer": Style(ENGRAVED, bar(6, 94, 5, "none", DASHES), "#f3ecd9"),
    "textbook": Style(bar(7, 90, 2, "black") + head(90, 3.5, 3.5, "black")),
    "plot": Style(bar(-1, 101, 2, "#1f77b4")),
    "graph": Style(bar(0, 100, 3, "#333") + head(0, 6, 6, "red") + head(100, 6, 6, "red")),
    "pen": Style(bar(0, 100, 2.5, "#223a8f"), ground="#f5f5ee", effect="rough", sway=0.015),
    "dashes": Style(bar(12, 88, 5, "black")),
    "app": Style(GLOSSY, bar(8, 92, 8, "#ffffff22", 'rx="4"'), "#27313f"),
    "board": Style(bar(9, 91, 12, "teal"), bar(9, 91, 12, "none", 'stroke="teal"')),
    "colouring": Style(bar(8, 82, 8, "white", INK) + head(85, 9, 6, "white", INK)),
    "flat": Style(bar(10, 80, 10, "#fc3") + bar(78, 92, 10, "#d22"), bar(10, 92, 10, "#eee")),
}
USUAL = {
    "squares": [
        " ".join(f"{a},{b}E {b},{a}S" for a in range(5) for b in range(6)),
        "0,0E 1,0E 2,0E 0,2E 1,2E 2,2E 0,0S 0,1S 3,0S 3,1S",
        "0,0E 1,0E 2,0E 3,0S 3,1S 3,2S 2,3E 1,3E 0,3E 0,2S 0,1S 0,1E 1,1E 2,1S 1,2E",
        "0,0E 1,0E 0,1E 1,1E 0,0S 0.5,0S 1,0S 1.5,0S 2,0S",
        "0,0E 0,1E 0,0S 1,0S",
        " ".join(f"{a},0E {a},1E {a},0S" for a in range(7)) + " 7,0S",
    ],
    "triangles": [
        "2,0S 2,0W 1,1E 1,1S 1,1W 0,2E 2,1S 2,1W 1,2E",
        "1,0E 2,0S 2,1W 0,2E 0,1S 1,0W",
        "2,0S 2,1S 2,0W 1,1W 0,2E 1,2E",
    ],
}
"""What books often show and chance seldom makes: long sides, a spiral, a fence, a strip."""
PROSE = "Take away two matches, so that only two squares are left. No loose ends may remain. " * 4


def figure(number, rng):
    if number < 2:
        return rng.choice(CLASSICS).sticks.split(), [], None
    if number < 5:
        grid = rng.choice(["squares", "squares", "triangles"])
        return rng.choice(USUAL[grid]).split(), [], grid
    return random_figure(rng)


def article(drawing):
    """As a screenshot has it: under a menu, and among print."""
    menu = "<button>Home</button> <button>Puzzles</button> <input value=Search><hr>"
    return f"{menu}<h1>Eleven little tasks</h1><p>{PROSE}</p>{drawing}<p>{PROSE}</p>"


def svg(style, names, empty, grid, rng):
    stick, slot, ground, effect, sway = STYLES[style]
    points = [end for name in names + empty for end in ends_of(name, grid)]
    xs, ys = [100 * p.real for p in points], [100 * p.imag for p in points]
    margin, has_caption = rng.choice([15, 40, 120]), rng.random() < 0.5
    left, top = min(xs) - margin, min(ys) - margin - 60 * has_caption
    width, height = max(xs) + margin - left, max(ys) + margin - top

    def laid(name, drawing):
        ends = rng.sample(ends_of(name, grid), 2)
        tail, tip = (end + complex(rng.gauss(0, sway), rng.gauss(0, sway)) for end in ends)
        place = f"translate({100 * tail.real} {100 * tail.imag})"
        turn = f"rotate({math.degrees(cmath.phase(tip - tail))})"
        return f'<g transform="{place} {turn}">{drawing}</g>'

    sticks = "".join([laid(one, slot) for one in empty] + [laid(one, stick) for one in names])
    whole = f'x="{left}" y="{top}" width="{width}" height="{height}"'
    grain = f'<rect {whole} filter="url(#grain)"/>' * (style == "table")
    text = rng.choice(["Move 3 matches", "LEVEL 11", "移动两根火柴", "Fig. 14"]) * has_caption
    caption = f'<text x="{min(xs)}" y="{top + 48}" font-size="36" fill="#c60">{text}</text>'
    tilt = rng.uniform(-4, 4) if sway > 0.015 else 0
    effect = f'filter="url(#{effect})"' * bool(effect)
    return (
        f'<svg viewBox="{left} {top} {width} {height}" width="{rng.choice([220, 400, 700])}" '
        f'style="background:{ground}">{DEFINITIONS}{grain}{caption}'
        f'<g transform="rotate({tilt} {sum(xs) / len(xs)} {sum(ys) / len(ys)})" {effect}>'
        f"{sticks}</g></svg>"
    )


def main(folder, seed="1"):
    Path(folder).mkdir(exist_ok=True)
    with sync_playwright() as driver, Path(folder, "labels.jsonl").open("w") as labels:
        tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_viewport_size({"width": 720, "height": 1400})
        for style in STYLES:
            for number in range(7):
                rng, file = Random(f"{style} {number} {seed}"), f"{style}-{number}.jpg"
                names, empty, grid = figure(number, rng)
                drawing = svg(style, names, empty, grid, rng)
                tab.set_content(article(drawing))
                part = tab.locator(rng.choice(["svg", "svg", "svg", "html"]))
                shot = Image.open(io.BytesIO(part.screenshot()))
                shot.convert("RGB").save(Path(folder, file), quality=rng.choice([35, 70, 95]))
                label = {"file": file, "sticks": len(names), "figure": names, "kind": grid}
                print(json.dumps(label), file=labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
