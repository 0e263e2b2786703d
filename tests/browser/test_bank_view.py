"""Under a server these tests share one bank, so each searches for puzzles of its own."""

import json
import re

from player import PHONE
from playwright.sync_api import expect

from matchwork import grade, solve


def open_bank(visit, search, lines=()):
    player = visit("bank", **PHONE)
    player.page.get_by_label("Mine").tap()
    player.page.get_by_label("Search").fill(search)
    expect(player.page.locator("#bank-total")).to_have_text("No puzzle matches the filter.")
    if lines:
        player.upload("Import a file", "list.txt", "\n".join(lines).encode())
    return player


def titles(player):
    return player.page.locator("#entries b")


def settled(player, total):
    expect(player.page.locator("#bank-total")).to_have_text(total, timeout=90_000)
    expect(player.page.locator("#entries")).to_have_attribute("aria-busy", "false")


def test_adding_names_the_fault_or_the_kind_of_puzzle(visit):
    player = open_bank(visit, "28")
    field, status = player.page.locator("#bank-add input"), player.page.locator("#bank-status")
    for typed, words in ("6+4", "no equals sign"), ("-12+28=0", "Added −12+28=0."):
        field.fill(typed)
        player.page.locator("#add").dblclick()
        expect(status).to_contain_text(words)
        expect(status).to_be_in_viewport(ratio=1)
    field.fill("2828")
    player.finger("Add")
    player.finger("Largest number")
    expect(titles(player)).to_have_text(["2828 (largest)", "−12+28=0"])


def test_a_filter_fills_as_an_import_is_graded_and_paging_neither_repeats_nor_skips(visit):
    lines = [f"{a}+{b}=77" for a in range(10, 70) for b in range(58 - a, 92 - a, 3) if b > 0]
    lines = [line for line in lines if (result := solve(line)).answers and not result.already_true]
    expected = [line for line in reversed(lines) if grade(solve(line)).level == 2]
    assert 30 < len(expected) <= 60
    player = open_bank(visit, "=77")
    page = player.page
    page.locator("#bank-filter").get_by_label("Level").select_option("2")
    page.locator("#bank-total").evaluate(
        "total => { window.said = [];"
        " new MutationObserver(() => said.push(total.innerText))"
        " .observe(total, { childList: true }) }"
    )
    player.upload("Import a file", "list.txt", "\n".join(lines).encode())
    settled(player, f"{len(expected)} puzzles")
    assert f"Grading: {len(lines)} to go…" in " ".join(page.evaluate("said"))
    player.finger(f"Remove {expected[3]}")
    settled(player, f"{len(expected) - 1} puzzles")
    player.finger("Show more")
    expect(titles(player)).to_have_text(expected[:3] + expected[4:])
    expect(page.locator("#more-entries")).to_be_hidden()


def test_a_reload_keeps_the_filter(visit):
    player = open_bank(visit, "7373", ["7373+1=2"])
    settled(player, "1 puzzle")
    player.page.reload()
    settled(player, "1 puzzle")
    expect(player.page.get_by_label("Search")).to_have_value("7373")
    expect(player.page.get_by_label("Mine")).to_be_checked()


def test_each_undo_restores_its_entry_as_it_was_and_the_list_keeps_its_place(visit):
    player = visit("bank", **PHONE)
    page = player.page
    page.get_by_label("Kind", exact=True).select_option("equations")
    page.locator("#bank-filter").get_by_label("Task").select_option("move 2")
    expect(page.locator("#entries li").last).to_contain_text("move 2")
    expect(page.locator("#entries")).to_have_attribute("aria-busy", "false")
    before = titles(player).all_inner_texts()
    first, second, third = before[20:23]
    page.get_by_text(second, exact=True).evaluate("b => b.scrollIntoView({ block: 'center' })")
    place = page.evaluate("scrollY")
    for title in first, second:
        player.finger(f"Remove {title}")
        expect(page.get_by_text(f"Removed {title}.")).to_be_in_viewport()
    for title in first, second:
        player.finger(f"Undo {title}")
        expect(page.get_by_text(title, exact=True)).to_be_visible()
    player.finger(f"Play {third}")
    expect(page.locator("#board")).to_have_attribute("aria-label", third)
    page.go_back()
    expect(page.locator("#entries")).to_have_attribute("aria-busy", "false")
    assert titles(player).all_inner_texts() == before
    assert page.evaluate("scrollY") == place > 0
    page.get_by_label("Mine").tap()
    page.get_by_label("Search").fill(first)
    expect(page.locator("#bank-total")).to_have_text("No puzzle matches the filter.")


def test_a_double_tap_on_remove_does_not_undo_it(visit):
    player = open_bank(visit, "4141", ["4141+1=2"])
    settled(player, "1 puzzle")
    player.page.get_by_role("button", name="Remove 4141+1=2").dblclick(delay=150)
    settled(player, "No puzzle matches the filter.")
    expect(player.page.locator("#entries li")).to_have_text(["Removed 4141+1=2.Undo"])


def test_rows_show_the_boards_signs_and_their_rules_and_export_follows_the_filter(visit):
    puzzles = [
        {"puzzle": "93*3-1=8", "n": 1},
        {"puzzle": "93*3-1=8", "n": 1, "rules": "classic", "ops": "+-", "negatives": False},
        {"puzzle": "6+4=4", "n": 1},
    ]
    player = open_bank(visit, "93×3", map(json.dumps, puzzles))
    settled(player, "2 puzzles")
    expect(titles(player)).to_have_text(["93×3−1=8"] * 2)
    rules = "Rules: Classic · Signs: + − · Allow negative numbers: no"
    expect(player.page.locator("#entries li").first).to_contain_text(rules)
    expect(player.page.locator("#entries li").last).not_to_contain_text("Rules")
    player.page.get_by_label("Format of the export").select_option("json")
    name, content = player.downloaded("Export")
    assert name == "database.json"
    assert [(one["puzzle"], one["rules"]) for one in json.loads(content)] == [
        ("93*3-1=8", "standard"),
        ("93*3-1=8", "classic"),
    ]


def test_search_finds_titles_and_a_text_export_has_every_row(visit):
    player = visit("bank", **PHONE)
    player.page.get_by_label("Search").fill("from 12 matches")
    expect(titles(player).last).to_contain_text("from 12 matches")
    shown = titles(player).count()
    settled(player, f"{shown} puzzles")
    assert len(player.downloaded("Export")[1].splitlines()) == shown


def test_a_pasted_sentence_keeps_its_task_and_a_starter_is_not_doubled(visit):
    player = visit("bank", **PHONE)
    field, status = player.page.locator("#bank-add input"), player.page.locator("#bank-status")
    for typed, words in ("Move 2 matches: 66+4=64", "by moving 2 matches"), ("7+9=10", "already"):
        field.fill(typed)
        field.press("Enter")
        expect(status).to_contain_text(words)
        expect(player.page.locator("#bank-add button")).to_have_attribute("aria-busy", "false")


def test_an_import_report_says_where_it_stops(visit):
    lines = ["<b>Week 3</b>", *(f"{n}+=4" for n in range(300)), "5151+1=2"]
    player = open_bank(visit, "5151", lines)
    status = player.page.locator("#bank-status")
    expect(status).to_contain_text("Here are the first 200 of 301 notes")
    expect(status.locator("li").first).to_have_text(re.compile("title: <b>Week 3</b>"))
    expect(status.locator("li")).to_have_count(200)
    expect(status).to_be_in_viewport(ratio=1)
