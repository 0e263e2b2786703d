"""The setting that names the user's published site, to which shared links then lead."""

import os
import re

from matchwork.core.errors import MatchworkError

_ADDRESS = re.compile(r"(https?://[^\s/?#]+)(/[^?#]*)?(?:[?#].*)?", re.IGNORECASE)


def published_site() -> str | None:
    if not (value := os.environ.get("MATCHWORK_SITE", "").strip()):
        return None
    if not (address := _ADDRESS.fullmatch(value)):
        raise MatchworkError("hosting.bad_address", value=value)
    path = address[2] or ""
    return address[1] + (path if path.endswith(("/", ".html")) else f"{path}/")
