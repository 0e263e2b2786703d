"""What takes Node.js to make: Pyodide, packages byte-compiled for it, and the joined scripts."""

import gzip
import io
import json
import lzma
import shutil
import subprocess
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from matchwork.core.errors import MatchworkError
from matchwork.frontends.site.library import imported
from matchwork.vision.files import FIGURE_MODEL, MODEL

Files = dict[str, bytes]

LIBRARIES = ("chardet", "segno")
"""Pure-Python packages that a call may import. A browser fetches each when it first does."""
OLDEST_BROWSERS = {"Chrome": "112", "Safari": "16.4", "Firefox": "121"}
"""Pyodide needs newer ones than the page does by itself."""

_HERE = Path(__file__).parent
PAGE_FOLDERS = (_HERE.parent / "page", _HERE / "browser")
"""A file in the second takes the place of its namesake in the first."""
_PACKAGE = _HERE.parents[1]
_NOT_FOR_THE_BROWSER = ("__main__.py", "clip", "dataset", "frontends", "*.onnx")
_WORKER_MODULES = ("__init__.py", "site/__init__.py", "site/worker.py", "site/pictures.py")
_NEVER_LOADED = ("__pycache__", "*.so", "*.pyd", "*.typed", "*.yaml", "cli.py")
_SEGNO_WRITERS = ("helpers.py", "utils.py", "writers.py")
"""Only segno's encoder is used. The rest would bring in email, xml and more."""
_XZ_DICTIONARY = 1 << 22  # the browser needs as much memory to unpack


class Compiled(NamedTuple):
    """The files that a browser needs to run Matchwork."""

    runtime: Files
    packages: Files
    """An archive for `matchwork`, and one for each of the `LIBRARIES`."""
    vision: Files
    """ONNX Runtime, from npm too, and the picture reader's models."""
    scripts: Files
    """One for the page and one for its workers."""
    version: str
    """Pyodide's."""
    lock: dict[str, object]
    """Pyodide's list of packages that it may fetch, emptied."""


def prepare() -> Compiled:
    with TemporaryDirectory() as scratch:
        pyodide, sources = fetch_pyodide(Path(scratch)), Path(scratch, "sources")
        _gather_packages(sources)
        _gather_standard_library(pyodide / "python_stdlib.zip", sources)
        with ThreadPoolExecutor() as meanwhile:
            wasm = meanwhile.submit(_xz, (pyodide / "pyodide.asm.wasm").read_bytes())
            _run("hosting.compile_failed", Path(scratch), "node", "compile.js", sources.name)
        runtime = {
            # Not every host knows the extension .mjs, and not every host compresses.
            "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
            "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
            "pyodide.wasm.xz": wasm.result(),
            "python_stdlib.zip.xz": _xz(_zip(read_folder(sources / "standard"))),
        }
        return Compiled(
            runtime,
            {name: gzipped(_tar(name, sources / name)) for name in LIBRARIES}
            | {"matchwork": _xz(_tar("matchwork", sources / "matchwork"))},
            _vision(pyodide.with_name("onnxruntime-web") / "dist"),
            _bundled_scripts(Path(scratch)),
            json.loads((pyodide / "package.json").read_bytes())["version"],
            json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}},
        )


def fetch_pyodide(scratch: Path) -> Path:
    """Install the release that the lock file pins, and return its folder."""
    for name, content in read_folder(_HERE / "runtime").items():
        (scratch / name).write_bytes(content)
    quietly = ("--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error")
    _run("hosting.fetch_failed", scratch, "npm", "ci", "--ignore-scripts", *quietly)
    return scratch / "node_modules/pyodide"


def _vision(onnx_runtime: Path) -> Files:
    return {
        "ort.js": (onnx_runtime / "ort.wasm.bundle.min.mjs").read_bytes(),
        "ort.wasm.bin": gzipped((onnx_runtime / "ort-wasm-simd-threaded.wasm").read_bytes()),
        MODEL.name: MODEL.read_bytes(),
        FIGURE_MODEL.name: FIGURE_MODEL.read_bytes(),
    }


def _bundled_scripts(scratch: Path) -> Files:
    for folder in PAGE_FOLDERS:
        shutil.copytree(folder, scratch / "scripts", dirs_exist_ok=True)
    targets = (name.lower() + version for name, version in OLDEST_BROWSERS.items())
    _run("hosting.compile_failed", scratch, "node", "bundle.js", *targets)
    return read_folder(scratch / "bundled")


def read_folder(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))


def _run(failure: str, folder: Path, program: str, *arguments: str) -> None:
    if (path := shutil.which(program)) is None:
        raise MatchworkError("hosting.no_npm", program=program)
    ran = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        # Node quotes the line that failed, and Pyodide is one line of a megabyte.
        lines = [line.strip() for line in ran.stderr.splitlines() if 0 < len(line.strip()) < 300]
        raise MatchworkError(failure, cause=" / ".join(lines[:6]) or ran.returncode)


def _gather_standard_library(archive: Path, sources: Path) -> None:
    programs = [path.read_bytes() for path in sources.rglob("*.py")]
    with zipfile.ZipFile(archive) as library:
        files = {name: library.read(name) for name in library.namelist()}
        library.extractall(sources / "standard", imported(files, programs))


def _gather_packages(target: Path) -> None:
    ignored = shutil.ignore_patterns(*_NEVER_LOADED, *_NOT_FOR_THE_BROWSER)
    for name in ("matchwork", *LIBRARIES):
        spec = find_spec(name)
        assert spec and spec.origin
        shutil.copytree(Path(spec.origin).parent, target / name, ignore=ignored)
    (target / "segno/__init__.py").write_bytes(b"")
    for name in _SEGNO_WRITERS:
        (target / "segno" / name).unlink()
    for name in (f"frontends/{name}" for name in _WORKER_MODULES):
        (target / "matchwork" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_PACKAGE / name, target / "matchwork" / name)


# No archive holds a date, so that the same sources give the same site and nobody updates in vain.
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _xz(content: bytes) -> bytes:
    """A third smaller than gzip makes it."""
    settings = {"id": lzma.FILTER_LZMA2, "dict_size": _XZ_DICTIONARY, "pb": 0}
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[settings])


def _zip(files: Files) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return stream.getvalue()


def _tar(package: str, folder: Path) -> bytes:
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in read_folder(folder).items():
            member = tarfile.TarInfo(f"{package}/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()
