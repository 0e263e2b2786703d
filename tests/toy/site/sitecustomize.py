"""With this folder on PYTHONPATH, each Python process has the toy family, workers too."""

import toy  # noqa: F401
