import json
import subprocess

import pytest
from player import PHONE
from playwright.sync_api import expect
from support import program


def open_print(visit, count="4"):
    player = visit("print", allow_failed_requests=True, **PHONE)
    field(player, "Puzzles").fill(count)
    return player


def field(player, label):
    return player.page.locator("#sheet").get_by_label(label, exact=True)


def previewed(player):
    preview = player.page.locator("#sheet-preview")
    expect(preview).to_have_attribute("aria-busy", "false", timeout=90_000)
    return preview.locator("figcaption").all_inner_texts()


def pages_of(pdf):
    command = [program("pdftotext"), "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True).stdout.decode().split("\f")[:-1]


def listed(player):
    _, content = player.downloaded("Save these puzzles as a list")
    return content, [json.loads(line) for line in content.splitlines()]


@pytest.mark.carrier("server")
def test_the_pdf_has_the_puzzles_of_the_preview_and_a_second_tap_does_nothing(visit):
    player = open_print(visit)
    field(player, "Title").fill("Łódź 😀")
    assert previewed(player) == ["For the class: 1 page", "Answer key: 1 page"]
    status = player.page.locator("#sheet-status")
    expect(status).to_contain_text("they print as boxes: 😀")
    expect(status).to_be_in_viewport(ratio=1)
    key = player.page.locator("#sheet-preview img").last.evaluate("i => decodeURIComponent(i.src)")
    downloads, asked = [], []
    player.page.on("download", lambda download: downloads.append(download.suggested_filename))
    player.page.on("request", lambda one: one.url.endswith("/sheets") and asked.append(one))
    with player.page.expect_download(timeout=60_000) as download:
        player.page.locator("#get-sheets").evaluate("button => (button.click(), button.click())")
    pdf = download.value.path().read_bytes()
    player.page.locator("#sheet summary").tap()
    _, puzzles = listed(player)
    assert [one.post_data_json["wanted"] for one in asked] == ["sheets", "list"]
    assert downloads == ["Łódź 😀.pdf", "Łódź 😀.jsonl"]
    assert [(one["ops"], one["max_number"], one["negatives"]) for one in puzzles] == [
        ("+-", 20, False)
    ] * 4
    _, printed_key = pages_of(pdf)
    for title in (one["puzzle"].replace("-", "−") for one in puzzles):
        assert title in key
        assert title in printed_key


def test_a_term_mixes_tasks_and_kinds_and_can_avoid_an_earlier_list(visit):
    player = open_print(visit)
    field(player, "Sheets").fill("2")
    player.page.locator("#sheet summary").tap()
    for label in "Largest number", "Move", "Take away", "Large print":
        field(player, label).tap()
    content, first = listed(player)
    assert [one["sheet"] for one in first] == [1] * 4 + [2] * 4
    assert {one["action"] for one in first} == {"move", "remove"}
    assert {one.get("goal") for one in first} == {None, "largest"}
    player.upload("Avoid a saved list", "term.jsonl", content)
    expect(player.page.locator("#avoided")).to_have_text("10 puzzles will not come again.")
    _, second = listed(player)
    assert len({one["puzzle"] for one in first + second}) == 16


def test_a_reload_keeps_the_form_and_its_puzzles(visit):
    player = open_print(visit, count="3")
    player.page.locator("#sheet summary").tap()
    player.upload("Avoid a saved list", "term.txt", b"6+4=4\n9-6=5")
    expect(player.page.locator("#avoided")).to_have_text("2 puzzles will not come again.")
    before, _ = listed(player)
    player.page.reload()
    expect(field(player, "Puzzles")).to_have_value("3", timeout=90_000)
    player.page.locator("#sheet summary").tap()
    expect(player.page.locator("#avoided")).to_have_text("2 puzzles will not come again.")
    assert listed(player)[0] == before


def test_a_refusal_names_the_field_and_the_true_cause(visit):
    player = open_print(visit, count="many")
    status = player.page.locator("#sheet-status")
    expect(status).to_have_text("“Puzzles” must be a whole number from 1 to 500.")
    field(player, "Puzzles").fill("4")
    field(player, "Numbers up to").fill("1")
    cause = "With the other settings, “Numbers up to” leaves too little choice."
    expect(status).to_contain_text(cause, timeout=90_000)
    expect(status).to_be_in_viewport(ratio=1)
    expect(field(player, "Numbers up to")).to_have_attribute("aria-invalid", "true")
    expect(player.page.locator("#sheet-preview")).to_be_empty()


@pytest.mark.carrier("site")
def test_without_a_pdf_library_the_same_pages_go_to_the_print_dialogue(visit):
    player = open_print(visit, count="16")
    page = player.page
    page.evaluate("() => { window.print = () => (window.printed = [document.title, event?.type]) }")
    page.locator("#sheet summary").tap()
    field(player, "Paper").select_option("letter")
    field(player, "Keep the answer key apart").tap()
    assert previewed(player)[0] == "For the class: 2 pages"
    player.finger("Print, or save as PDF")
    assert page.evaluate("printed") == ["Matchstick puzzles", "click"]  # later, Safari may block it
    pdf = page.pdf(prefer_css_page_size=True)
    assert b"/MediaBox [0 0 612 792]" in pdf
    assert [text.split()[-4:] for text in pages_of(pdf)] == [
        ["Page", "1", "of", "2"],
        ["Page", "2", "of", "2"],
    ]


@pytest.mark.carrier("site")
def test_the_browsers_own_print_gives_the_sheets_of_the_preview(visit):
    def headings():
        return [text.splitlines()[0] for text in pages_of(page.pdf(prefer_css_page_size=True))]

    player = open_print(visit)
    page = player.page
    page.evaluate("() => { window.print = () => (window.printed = true) }")
    page.locator("#sheet summary").tap()
    field(player, "Keep the answer key apart").tap()
    field(player, "Title").fill("Monday")
    page.locator("#get-key").tap()  # before the preview is there
    page.wait_for_function("() => window.printed", timeout=90_000)
    assert headings() == ["Answer key: Monday"]
    page.keyboard.press("Control")
    assert headings() == ["Monday"]
    field(player, "Title").fill("Tuesday")
    previewed(player)
    assert headings() == ["Tuesday"]
    field(player, "Puzzles").fill("many")
    expect(page.locator("#paper img")).to_have_count(0)
