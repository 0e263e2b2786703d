"""The site in Firefox and in WebKit. These run only with `--other-browsers`."""

import io
import subprocess

import drivers
import pytest
from hosting import FIRST_START_MS, hosting
from PIL import Image, ImageOps
from pypdf import PdfReader
from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import program

pytestmark = [
    pytest.mark.browser,
    pytest.mark.xdist_group("site"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),  # about its own code
]


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, FIRST_START_MS / 1000, poll_frequency=0.2)
        try:
            return waiting.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(
                f"Never came: {what}. The page says: {self.run('return document.body.innerText')}"
            )

    def until(self, expression):
        return self.wait(lambda: self.run(f"return {expression}"), expression)

    def find(self, selector):
        return self.until(f"document.querySelector({selector!r})")

    def sees(self, text):
        self.until(f"document.body.innerText.includes({text!r})")

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element := self.find(selector))
        element.click()

    def click_spot(self, spot):
        """On the stick, a little towards its head, where it crosses no other."""
        stick = self.find(f'#game[aria-busy=false] #board [data-spot="{spot}"]')
        x, y = self.run(
            "const { x, y } = new DOMPoint(0, -0.25).matrixTransform(arguments[0].getScreenCTM());"
            "return [x, y]",
            stick,
        )
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def play(self, url, puzzle, spots, answer):
        self.driver.get(f"{url}?puzzle={puzzle}#play")
        for spot in spots:
            self.click_spot(spot)
        self.sees(f"{answer} is true")

    def solve(self, puzzle, answer):
        self.click("nav [href='#solve']")
        field = self.find("#ask [name=puzzle]")
        self.wait(field.is_displayed, "the Solve view")
        field.clear()
        field.send_keys(puzzle, Keys.ENTER)
        self.sees(answer)

    def print_sheets(self):
        self.click("nav [href='#print']")
        self.find("#sheet-preview[aria-busy=false]")
        self.click("#get-sheets")


def printed_width(pdf):
    """The share of the first page's width that has print on it."""
    command = [program("pdftoppm"), "-gray", "-r", "50", "-singlefile", pdf]
    picture = Image.open(io.BytesIO(subprocess.check_output(command)))
    left, _, right, _ = ImageOps.invert(picture).getbbox()
    return (right - left) / picture.width


@pytest.mark.parametrize("start", [drivers.firefox, drivers.webkit])
def test_play_solve_print_and_go_offline(start, site_folder, tmp_path):
    pdf = tmp_path / "printed.pdf"
    with start(tmp_path, pdf) as driver:
        visitor = Visitor(driver)
        with hosting(site_folder.parents[1]) as url:
            visitor.play(url, "6%2B4%3D4", ["cell 1 v", "cell 0 b"], "8−4=4")
            visitor.solve("9-5=8", "3+5=8")
            visitor.print_sheets()
            visitor.wait(lambda: pdf.exists() and b"%%EOF" in pdf.read_bytes(), "a whole PDF")
            visitor.until("navigator.serviceWorker.controller !== null")
        pages = visitor.run("return document.querySelectorAll('#paper img').length")
        assert len(PdfReader(pdf).pages) == pages
        assert 0.76 < printed_width(pdf) < 0.92  # the sheet has margins, and so may the printer
        visitor.play(url, "3%2B5%3D4", ["cell 1 v", "cell 0 f"], "9−5=4")
        visitor.sees("Streak 2")
