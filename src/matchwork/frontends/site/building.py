"""The site's files.

Nearly all of them lie in parts: folders named after their content. So no cache can mix two
builds, and an update fetches only the parts that changed. The service worker keeps `app` and
`pyodide` from the first visit on. Any other part is optional, and is kept once it has been used.
"""

import json
import re
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from matchwork import service
from matchwork.core.scene import Scene, Stick
from matchwork.core.words import LANGUAGES, Words
from matchwork.draw import raster
from matchwork.draw.shapes import LIGHT
from matchwork.draw.styles import STYLES
from matchwork.frontends.site.compiling import (
    LIBRARIES,
    OLDEST_BROWSERS,
    PAGE_FOLDERS,
    Compiled,
    Files,
    gzipped,
    read_folder,
)
from matchwork.frontends.site.opening import lesson_openings, opening
from matchwork.service.setup import palette_css

_HERE = Path(__file__).parent
_ICONS = (180, 192, 512)
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:;"
    " base-uri 'none'; form-action 'none'"
)
_EVICTED_HEAD = """<!doctype html><meta charset="utf-8"><title>Matchwork</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 18px/1.4 system-ui; margin: 24px" ononline="location.reload()">
<h1>Matchwork</h1>"""
_UNBUNDLED_SCRIPTS = ("old-browser.js", "service-worker.js")


class Part(NamedTuple):
    name: str
    files: Files

    @property
    def folder(self) -> str:
        digests = {name: sha256(content).hexdigest() for name, content in self.files.items()}
        return f"{self.name}-{sha256(_json(sorted(digests.items()))).hexdigest()[:12]}/"

    def listing(self) -> service.Json:
        sizes = {name: len(content) for name, content in self.files.items()}
        return {"folder": self.folder, "sizes": sizes}

    def placed(self) -> Files:
        folder = self.folder
        return {folder + name: content for name, content in self.files.items()}


def build(compiled: Compiled) -> Files:
    """The site's files, in an order that is safe to write: none refers to a later one."""
    runtime = Part("pyodide", compiled.runtime)
    optional = [Part(name, {f"{name}.bin": compiled.packages[name]}) for name in LIBRARIES]
    optional.append(Part("vision", compiled.vision))
    files = {
        name: content
        for folder in PAGE_FOLDERS
        for name, content in read_folder(folder).items()
        if not name.endswith(".js") or name in _UNBUNDLED_SCRIPTS
    }
    page, service_worker = files.pop("index.html").decode(), files.pop("service-worker.js")
    page = _join_style_sheets(page, files)
    app = Part("app", files | _generated(compiled, [runtime, *optional]))
    loose = {f"icon-{size}.png": _icon(size) for size in _ICONS}
    loose |= {"licences.txt": _licences(compiled), "manifest.webmanifest": _manifest()}
    page = _page(page, app)
    plan = {
        "page": page,
        "evictedPage": _evicted_page(),
        "loose": {name: sha256(content).hexdigest() for name, content in loose.items()},
        "required": [app.listing(), runtime.listing()],
        "optional": [part.listing() for part in optional],
    }
    return {
        **{name: one for part in (app, runtime, *optional) for name, one in part.placed().items()},
        **loose,
        "index.html": page.encode(),
        "service-worker.js": _constant("PLAN", plan) + service_worker,
    }


def _join_style_sheets(page: str, files: Files) -> str:
    """Make one file of them, which spares a first visit its round trips. Returns the new page."""
    files["page/palette.css"] = palette_css().encode()
    # paper.js finds paper.css by its name, to set the size of the page in it.
    link = r'<link rel="stylesheet" href="(?!paper\.css)([^"]+)" />\n'
    files["site.css"] = b"".join(files.pop(one) for one in [*re.findall(link, page), "site.css"])
    return re.sub(link, "", page)


def _generated(compiled: Compiled, parts: list[Part]) -> Files:
    archive = compiled.packages["matchwork"]
    own = {"folder": "", "sizes": {"matchwork.tar.xz": len(archive)}}
    facts = {
        "calls": {name: [call.searches, call.bank] for name, call in service.CALLS.items()},
        "parts": {part.name: part.listing() for part in parts} | {"matchwork": own},
        "lock": compiled.lock,
    }
    return {
        "site.js": _constant("BUILD", facts) + compiled.scripts["site.js"],
        "worker.js": compiled.scripts["worker.js"],
        "matchwork.tar.xz": archive,
        "opening.data": gzipped(_json(opening())),
        "lessons.data": gzipped(_json(lesson_openings())),
    }


def _page(source: str, app: Part) -> str:
    folder = app.folder

    def moved(found: re.Match[str]) -> str:
        return folder + found[0] if found[0] in app.files else found[0]

    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />',
        f'<meta name="description" content="{_description()}" />',
        '<link rel="manifest" href="manifest.webmanifest" />',
        f'<link rel="apple-touch-icon" href="icon-{_ICONS[0]}.png" />',
    ]
    head.append(f'<link rel="stylesheet" href="{folder}site.css" />')
    head.append(f'<link rel="preload" as="fetch" crossorigin href="{folder}opening.data" />')
    page = source.replace('src="main.js"', 'src="site.js"')
    page = re.sub(r'(?:(?<=href=")|(?<=src="))[^"]+', moved, page)
    for browser, version in OLDEST_BROWSERS.items():
        page = re.sub(rf"{browser}\s+[\d.]*\d", f"{browser} {version}", page)
    return page.replace("<title>", "\n".join([*head, "<title>"]), 1)


def _evicted_page() -> str:
    """What shows when the browser has dropped the site's files and there is no network."""
    sentences = (f'<p lang="{lang}">{Words(lang)("hosting.evicted")}</p>' for lang in LANGUAGES)
    return _EVICTED_HEAD + "".join(sentences)


def _description() -> str:
    return " ".join(Words(lang)("hosting.description") for lang in LANGUAGES)


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in _ICONS[1:]
        for purpose in ("any", "maskable")
    ]
    return _json(
        {
            "name": "Matchwork",
            "description": _description(),
            "start_url": "./",
            "display": "standalone",
            "background_color": LIGHT["paper"],
            "icons": icons,
        }
    )


def _icon(pixels: int) -> bytes:
    side = 1.3  # a launcher may crop the icon to the circle of four fifths of this
    match = Scene(side, side, (Stick(side / 2, side / 2, 40),))
    return raster.still(match, pixels, STYLES["matches"])


def _licences(compiled: Compiled) -> bytes:
    texts = {name: text.decode() for name, text in read_folder(_HERE / "licences").items()}
    notice = texts.pop("README.txt").format(version=compiled.version)
    for name in ("matchwork", *LIBRARIES):
        installed = (path for path in distribution(name).files or () if path.name == "LICENSE")
        texts[name] = next(installed).read_text(encoding="utf-8")
    rule = "=" * 80
    titled = (f"{rule}\n{name.removesuffix('.txt')}\n{rule}\n\n{texts[name]}" for name in texts)
    return "\n\n".join([notice, *titled]).encode("utf-8-sig")  # a host may name no encoding


def _constant(name: str, value: object) -> bytes:
    """A line of JavaScript."""
    return f"const {name} = ".encode() + _json(value) + b";\n"


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
