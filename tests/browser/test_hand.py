"""Carrying matches that lie at any angle, cross or overlap."""

from math import dist

import pytest
from player import PHONE
from playwright.sync_api import expect

WHERE = "s => { const m = s.getScreenCTM(); return [m.e, m.f, Math.atan2(m.b, m.a)]; }"
NEXT_FRAME = "new Promise(requestAnimationFrame)"


def where(player, spot):
    return player.page.locator(f'#board [data-spot="{spot}"]').evaluate(WHERE)


def test_the_glass_is_won_by_taps_on_places_that_overlap(visit):
    player = visit("play", {"puzzle": "glass"}, **PHONE)
    player.tap("grid 0 0,1@0")
    for spot in "grid 0 0.5,1@0", "grid 0 0,0@90", "grid 0 1.5,1@90":
        player.page.touchscreen.tap(*player.point(spot, along=0.2))
        player.pause()
    expect(player.status).to_contain_text("Yes! Now the cherry is outside the glass.")


def test_a_carried_match_turns_to_fit_its_place(visit):
    player = visit("play", {"puzzle": "giraffe"}, **PHONE)
    leg, place = "grid 0 0,0@90", "grid 0 0,0@135"
    player.page.mouse.move(*player.point(leg))
    player.page.mouse.down()
    player.page.mouse.move(*player.point(place, along=-0.1, across=0.05), steps=3)
    player.page.wait_for_timeout(150)
    assert dist(where(player, leg), where(player, place)) < 0.01
    player.page.mouse.up()
    expect(player.status).to_contain_text("Yes! Now the giraffe faces another way.")


@pytest.mark.carrier("server")  # where a reply can be held back
def test_a_match_follows_the_finger_before_the_lift_is_answered(visit):
    player = visit("play", {"puzzle": "fish"}, **PHONE)
    page, fin, waiting = player.page, "grid 0 0.707,0.707@45", []
    (x, y), home = player.point(fin), where(player, fin)
    page.route("**/play", lambda route: waiting.append(route))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(5, y)
    page.evaluate(NEXT_FRAME)
    assert dist(where(player, fin)[:2], (5, y)) < 1
    expect(page.locator("#board .stick.empty")).to_have_count(0)
    page.mouse.up()
    [lift] = waiting
    lift.continue_()
    page.unroute("**/play")
    player.settle()
    page.wait_for_timeout(300)
    assert dist(where(player, fin), home) < 0.01
