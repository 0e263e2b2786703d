"""Reading pictures on the page: by the server, and on the site by the browser itself."""

import io
from pathlib import Path

import pytest
from picture_styles import figure_sample, sample
from PIL import Image
from player import PHONE
from playwright.sync_api import expect
from test_figure_views import tap_grid

from matchwork.families.outlines.classics import named

pytestmark = pytest.mark.vision

HEIC = Path(__file__).parents[1] / "cases/photo.heic"
WINDOW = "0,0E 1,0E 0,0S 1,0S 2,0S 0,1E 1,1E 0,1S 1,1S 2,1S 0,2E 1,2E"


def drawn(text, style="plain", distortion="none"):
    return sample(style, distortion, 0, text).content


def stacked(*texts):
    rows = [Image.open(io.BytesIO(drawn(text))) for text in texts]
    sheet = Image.new("RGB", (rows[0].width, rows[0].height * len(rows)))
    for index, row in enumerate(rows):
        sheet.paste(row, (0, index * row.height))
    sheet.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def show(player, content):
    """Gives what the page says of the picture."""
    player.upload("Read a picture", "picture", content)
    said = player.page.locator("#reading")
    expect(said).not_to_contain_text("Reading the picture", timeout=120_000)
    return said


def answers(player):
    return player.verdict.locator(".answers button")


def test_one_of_several_equations_is_picked(visit):
    player = visit("solve", **PHONE)
    said = show(player, stacked("6+4=4", "8+3=3"))
    expect(said.get_by_role("button")).to_have_text(["6+4=4", "8+3=3"])
    expect(answers(player)).to_have_text(["0+4=4", "8−4=4"])
    said.get_by_role("button", name="8+3=3").tap()
    expect(said).to_contain_text("Read as 8+3=3.")
    expect(said.get_by_role("button", pressed=True)).to_have_text("8+3=3")
    expect(player.page.locator("#ask [name=puzzle]")).to_have_value("8+3=3")
    expect(answers(player).first).to_have_text("6+3=9")


def test_pictures_of_all_kinds(visit, carrier):
    player = visit("solve", allow_failed_requests=True, **PHONE)
    expect(show(player, drawn("5+7=9", "phone", "exif"))).to_contain_text("Read as 5+7=9.")
    expect(show(player, drawn("9-3=2", "transparent"))).to_contain_text("Read as 9−3=2.")
    expect(show(player, b"no picture")).to_contain_text("That is not a picture")
    heic = {"server": "Read as 6+4=4.", "site": "This browser cannot open HEIC photos."}
    expect(show(player, HEIC.read_bytes())).to_contain_text(heic[carrier])
    expect(show(player, drawn("508"))).to_contain_text("Read as 508.")
    expect(player.verdict.get_by_role("button")).to_have_text(["Largest number", "Smallest number"])
    player.finger("Smallest number")
    expect(player.verdict).to_contain_text("The smallest number is")
    expect(show(player, drawn("96"))).to_contain_text("Read as 96.")
    expect(player.verdict).to_contain_text("The smallest number is")


def test_a_figure_opens_in_the_editor_over_its_picture(visit):
    player = visit("solve", **PHONE)
    page, tally = player.page, player.page.locator("#editor [role=status]")
    picture = page.locator("#canvas image")
    said = show(player, figure_sample("plain", "none", 1, WINDOW, "squares").content)
    expect(said).to_contain_text("Read as 12 matches on a square grid.")
    expect(tally).to_have_text("12 matches, 5 squares")
    expect(player.verdict).to_be_empty()
    tap_grid(page, "1,1E")
    expect(tally).to_have_text("11 matches, 3 squares")
    page.reload()
    player.finger("Undo")
    expect(tally).to_have_text("12 matches, 5 squares")
    expect(picture).to_be_visible()
    player.finger("Clear")
    expect(picture).to_have_count(0)
    fish = figure_sample("plain", "none", 1, named("fish").sticks, None).content
    expect(show(player, fish)).to_contain_text("Read as an outline of 8 matches.")
    expect(picture).to_be_visible()
    player.finger("Solve")
    expect(answers(player)).to_have_count(2)
    expect(page.locator("#preview .stick.lifted")).to_have_count(3)
    expect(show(player, drawn("6+4=4"))).to_contain_text("Read as 6+4=4.")
    expect(page.locator("#editor")).to_be_hidden()
