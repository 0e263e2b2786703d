// Byte-compiles the folder that it is given, with the Python that will load the result.

import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/work", argv[2]);
python.runPython(`
import py_compile
from pathlib import Path

for source in sorted(Path("/work").rglob("*.py")):
    name = source.relative_to("/work")
    py_compile.compile(
        source,
        source.with_suffix(".pyc"),
        str(name),
        doraise=True,
        optimize=0 if "_pyodide" in name.parts else 2,  # Pyodide reads its own docstrings
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
