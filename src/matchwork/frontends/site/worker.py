"""What runs in Pyodide, called by `browser/worker.js`. JSON text goes in and comes out."""

import gc
import json
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import matchwork
from matchwork import service
from matchwork.core import words

HOST = service.Host(reads_pictures=True)


def warm_up() -> None:
    """Load all that a call may need, so that the snapshot taken next has it."""
    for module in pkgutil.walk_packages(matchwork.__path__, "matchwork."):
        try:
            import_module(module.name)
        except ModuleNotFoundError as error:
            if not _is_library(error):
                raise
    for path in Path(words.__file__).parent.glob("*.toml"):
        words.section(path.stem)
    gc.freeze()


def call(name: str, arguments: str) -> str:
    """The service's reply, or else which library it `needs` that has not been loaded."""
    try:
        return json.dumps(service.call(name, json.loads(arguments), HOST))
    except ModuleNotFoundError as error:
        if not _is_library(error):
            raise
        sys.path_importer_cache.clear()  # its files arrive before the next call
        return json.dumps({"needs": error.name})


def _is_library(error: ModuleNotFoundError) -> bool:
    return str(error.name).partition(".")[0] not in (*sys.stdlib_module_names, "matchwork")
