import os

from playwright.sync_api import expect
from support import ROOT, serving


def test_a_family_that_the_source_knows_nothing_of_is_solved_from_a_link(
    browser, monkeypatch, tmp_path
):
    folders = ROOT / "tests/toy/site", ROOT / "tests", os.environ.get("PYTHONPATH", "")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))
    with serving(tmp_path) as (_, url), browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.goto(f"{url}?puzzle=%7C%7C.&goal=fence&rules=1#solve")
        expect(page.get_by_text("1 answer.")).to_be_visible()
        expect(page.get_by_label("Kind of puzzle").first.locator(":checked")).to_have_text("Fences")
        expect(page.get_by_text("Take the upright match at the right")).to_be_visible()
        expect(page.get_by_role("button", name="Play this one")).to_be_hidden()
