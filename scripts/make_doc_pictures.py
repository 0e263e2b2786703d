"""Redraw docs/pictures with the product itself. Needs Chromium, pdftoppm and a display:

xvfb-run -s "-screen 0 1280x900x24" .venv/bin/python scripts/make_doc_pictures.py
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageGrab
from playwright.sync_api import Browser, sync_playwright

import matchwork
from matchwork.core.scene import stacked
from matchwork.core.words import Words
from matchwork.draw import svg
from matchwork.draw.styles import STYLES
from matchwork.families.row import glyphs
from matchwork.families.row.layout import board_scene
from matchwork.frontends.desktop import open_window
from matchwork.publish.clip import Staging
from matchwork.publish.clip.shots import Clip
from matchwork.publish.clip.story import story_of
from matchwork.publish.dataset.pictures import picture
from matchwork.publish.worksheet import Request, make_worksheets

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs/pictures"
sys.path.insert(0, str(ROOT / "tests"))


def save_side_by_side(name: str, images: list[Image.Image], gap: int = 16) -> None:
    width, height = images[0].size
    sheet = Image.new("RGB", ((width + gap) * len(images) - gap, height), "#dddddd")
    for rank, image in enumerate(images):
        sheet.paste(image, (rank * (width + gap), 0))
    sheet.save(PICTURES / name, optimize=True)


def drawings() -> None:
    matchwork.save_picture(matchwork.solve("6+4=4").answers[1], PICTURES / "answer.svg", width=480)
    rows = {
        "glyphs": glyphs.DIGITS + glyphs.SIGNS,
        "shapes": tuple(glyphs.SHAPES.values()),
        "roman": glyphs.LETTERS,
        "tricks": glyphs.TRICKS,
    }
    for name, row in rows.items():
        scene = board_scene(
            tuple(slots for _, slots in row), matchwork.Rules().alphabet(name == "roman")
        )
        text = " ".join(symbol for symbol, _ in row)
        (PICTURES / f"{name}.svg").write_text(
            svg.paint(scene, round(scene.width * 34), STYLES["matches"], True, text)
        )


def clip() -> None:
    story = story_of(matchwork.solve("5+7=9", 2), Words(), rank=2)
    shots = list(Clip([story], Staging(width=240)).shots(10, 1))
    save_side_by_side("clip.png", [shots[at].draw() for at in (0, 3, 10, 20, -1)])


def labelled() -> None:
    png, _ = picture(matchwork.Puzzle.parse("6+4=4"), "matches", with_labels=True)
    (PICTURES / "labels.png").write_bytes(png)


def ladder() -> None:
    result = matchwork.solve("508", 2, goal="largest")
    family = result.puzzle.family
    answers = [rung.result.answers[0] for rung in family.advise(result).alternatives]
    scene, text = stacked(list(map(family.scene, answers))), " ".join(map(str, answers))
    (PICTURES / "ladder.svg").write_text(
        svg.paint(scene, round(scene.width * 34), STYLES["matches"], True, text)
    )


def figure() -> None:
    answer = matchwork.solve("3x3", remove=6, goal="squares", target=3).answers[0]
    matchwork.save_picture(answer, PICTURES / "figure.svg", width=220)


def worksheet(folder: Path) -> None:
    request = Request(level="1-2", options={"ops": "+-", "max_number": 20}, seed=1)
    (folder / "sheet.pdf").write_bytes(make_worksheets(request).whole.pdf())
    subprocess.run(["pdftoppm", "-r", "70", "-png", "sheet.pdf", "page"], cwd=folder, check=True)
    save_side_by_side("worksheet.png", [Image.open(folder / f"page-{n}.png") for n in (1, 3)])


def screenshot(
    browser: Browser, url: str, size: tuple[int, int], chinese: bool = False, button: str = ""
) -> Image.Image:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        locale="zh-CN" if chinese else "en",
        color_scheme="dark" if chinese else "light",
        reduced_motion="reduce",
    )
    page.goto(url, wait_until="networkidle")
    if button:
        page.get_by_role("button", name=button).first.click()
    if url.endswith("#play"):
        page.locator("#board .stick").first.click(force=True)
    page.wait_for_timeout(2000)
    return Image.open(io.BytesIO(page.screenshot()))


def pages(folder: Path) -> None:
    from support import serving

    with serving(folder) as (_, url), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        game, verdict = (
            f"{url}?puzzle=9%2B3%3D5&ops=%2B-*&max_number=99#play",
            f"{url}?puzzle=5%2B7%3D9#solve",
        )
        save_side_by_side("browser.png", [screenshot(browser, game, (900, 536))])
        shown = (url, False), (url, False, "Map"), (verdict, False), (verdict, True)
        phones = [screenshot(browser, link, (360, 640), *how) for link, *how in shown]
        save_side_by_side("phone.png", phones)


def desktop() -> None:
    window = open_window("zh")
    root = window.root
    window.typing.text.insert(0, "-12+28=0")
    for button in window.typing.buttons["page.add"], window.tools.buttons["play.show"]:
        button.invoke()
        while window.desk.background.busy:
            root.update()
    root.update()
    corner = root.winfo_width(), root.winfo_rooty() + root.winfo_height()
    save_side_by_side("desktop.png", [ImageGrab.grab((0, 0, *corner))])
    window.desk.background.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MATCHWORK_HOME"] = folder
        drawings()
        ladder()
        figure()
        clip()
        labelled()
        worksheet(Path(folder))
        pages(Path(folder))
        desktop()


if __name__ == "__main__":
    main()
