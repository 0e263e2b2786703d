"""A static host of the plainest kind: no compression, no special headers, a sub-path."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

SUB_PATH = "games/match work/"
FIRST_START_MS = 240_000


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _PlainHandler(QuietHandler):
    def guess_type(self, path):
        known = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
        known |= {"svg": "image/svg+xml", "txt": "text/plain"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A browser may leave in the middle of a file."""


@contextmanager
def hosting(root, plain=True, port=0):
    """Serve the folder on a free loopback port. Gives the address of the site in it.

    A `plain` host does not know the types of `.wasm` and `.mjs`.
    """
    with listening(root, _PlainHandler if plain else QuietHandler, port) as url:
        yield url


@contextmanager
def listening(root, handler, port=0):
    (root / "favicon.ico").touch()  # asked for by a page that names no icon
    with _Server(("127.0.0.1", port), partial(handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH.replace(' ', '%20')}"
        finally:
            server.shutdown()


def wait_for_snapshot(page):
    """Gives the address under which a first visit has left it in the browser."""
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false", timeout=FIRST_START_MS)
    return page.evaluate(
        """async () => {
          const url = new URL("snapshot", document.querySelector("[type=module]").src).href;
          for (let tries = 0; !(await caches.match(url)); tries++) {
            if (tries > 1200) throw new Error("no snapshot was kept");
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
          return url;
        }"""
    )


def save_snapshot(page, path):
    url = wait_for_snapshot(page)
    with page.expect_download() as download:
        page.evaluate(
            """async (url) => {
              const href = URL.createObjectURL(await (await caches.match(url)).blob());
              Object.assign(document.createElement("a"), { href, download: "" }).click();
            }""",
            url,
        )
    download.value.save_as(path)


def lend_snapshot(page, url, app):
    """Spare a new browser the slow first start, with the snapshot saved in the host's root."""
    page.goto(f"{url}licences.txt")
    page.evaluate(
        """async (folder) => {
          const cache = await caches.open(`matchwork ${folder}`);
          await cache.put(`${folder}snapshot`, await fetch("/snapshot"));
        }""",
        f"{url}{app}/",
    )
