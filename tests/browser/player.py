"""Someone at the page."""

from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"width": 640, "height": 360}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    # Each new window would start three more processes for these, which takes a second.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


class Player:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.verdict = page.locator("#verdict")

    def settle(self):
        """Wait until the Play view has answered all that was done in it."""
        expect(self.page.locator("#game")).to_have_attribute("aria-busy", "false")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def touch(self, *names):
        """Tap buttons, as a finger does."""
        self.settle()  # or Playwright scrolls the page about while it waits for the button
        for name in names:
            if name == "Next answer":
                self.pause()
            self.page.get_by_role("button", name=name, exact=True).tap()
            self.settle()

    def pause(self):
        """Wait so long that the next tap is not the second half of a double tap."""
        self.page.wait_for_timeout(450)

    def tab(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def point(self, spot, along=0.25, across=0):
        """On the stick, a little towards its head, where it crosses no other."""
        self.settle()
        selector = f'#board [data-spot="{spot}"]' if " " in spot else f"#board {spot}"
        return self.page.locator(selector).last.evaluate(
            "(stick, at) => { const p = new DOMPoint(...at).matrixTransform(stick.getScreenCTM());"
            " return [p.x, p.y]; }",
            [across, -along],
        )

    def tap(self, *spots):
        for spot in spots:
            self.page.touchscreen.tap(*self.point(spot))

    def drag(self, source, *way):
        self.page.mouse.move(*self.point(source))
        self.page.mouse.down()
        for spot in way:
            self.page.mouse.move(*(self.point(spot) if isinstance(spot, str) else spot), steps=3)
        self.page.mouse.up()
        self.settle()

    def key_to(self, spot):
        self.settle()
        for _ in range(40):
            focused = self.page.evaluate("document.activeElement.dataset.spot")
            if focused == spot:
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowDown" if focused[:-1] == spot[:-1] else "ArrowRight")
            self.settle()
        raise AssertionError(f"the arrow keys never reach {spot}")

    def solve(self, text):
        self.page.locator("#ask").get_by_label("Equation", exact=True).fill(text)
        self.press("Solve")

    def kept(self):
        self.settle()
        return self.page.evaluate("JSON.parse(localStorage['matchwork.v1'])")

    def finger(self, name, role="button"):
        """Tap a control outside the Play view."""
        self.page.get_by_role(role, name=name, exact=True).tap()

    def downloaded(self, name):
        """Tap a button, and give the name and the content of the file that comes."""
        with self.page.expect_download(timeout=60_000) as download:
            self.finger(name)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def upload(self, name, file_name, content):
        with self.page.expect_file_chooser() as chooser:
            self.finger(name)
        chooser.value.set_files({"name": file_name, "mimeType": "", "buffer": content})
