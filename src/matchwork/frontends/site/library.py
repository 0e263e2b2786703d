"""The part of the standard library that the site ships: what is imported, early or late."""

import re
from collections.abc import Iterable, Iterator

_IMPORT = re.compile(
    r"^(?P<indent>[ \t]*)(?:\w+: *)?(?:from (?P<source>[\w.]+) +)?"
    r"import +(?P<names>\([^)]*\)|(?:.*\\\n)*.*)",
    re.MULTILINE,
)
_LOADED_BY_NAME = re.compile(
    r"(_?pyodide|encodings|_sysconfig\w*|_pylong|_strptime|_py_warnings|copyreg|site|sysconfig"
    r"|importlib\.readers|warnings|zipimport)\b(?!\.console)"
)
"""By the interpreter, its C modules or Pyodide's JavaScript."""
_TOOLS = """
    _pydatetime _pydecimal _pyio _pyrepl argparse bdb concurrent.futures.interpreter
    concurrent.futures.process ctypes doctest email getopt http importlib.metadata
    multiprocessing pdb plistlib py_compile pydoc
    rlcompleter tarfile tracemalloc unittest urllib.request webbrowser xml
"""
"""The library's own functions import these for command lines, self-tests, other platforms and
the like. They are shipped only if our code imports them, or a module does as it loads."""


def imported(library: dict[str, bytes], programs: Iterable[bytes]) -> dict[str, bytes]:
    """The files of the library that these sources can come to import."""
    paths = {_module(path): path for path in library if path.endswith(".py")}
    wanted = [name for source in programs for name, _ in _imports(source, "")]
    wanted += filter(_LOADED_BY_NAME.match, paths)
    tools, kept = tuple(f"{name}." for name in _TOOLS.split()), set()
    while wanted:
        if (name := wanted.pop()) in kept or name not in paths:
            continue
        kept.add(name)
        package = paths[name].rpartition("/")[0].replace("/", ".")
        found = _imports(library[paths[name]], package)
        others = tuple(tool for tool in tools if not f"{name}.".startswith(tool))
        wanted += [one for one, is_late in found if not (is_late and f"{one}.".startswith(others))]
        wanted.append(name.rpartition(".")[0])
    return {paths[name]: library[paths[name]] for name in sorted(kept)}


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imports(source: bytes, package: str) -> Iterator[tuple[str, bool]]:
    """Each name that may be an imported module, and whether the import is inside a block.

    By pattern, as the library is that of a newer Python than the one that builds.
    """
    for found in _IMPORT.finditer(source.decode()):
        base = found["source"] or ""
        if dots := len(base) - len(base.lstrip(".")):
            base = f"{package.rsplit('.', dots - 1)[0]}.{base[dots:]}".rstrip(".")
        names = re.findall(r"[\w.]+", re.sub(r"#.*|\bas \w+", "", found["names"]))
        for name in (base, *(f"{base}.{name}".lstrip(".") for name in names)):
            yield name, bool(found["indent"])
