"""A static host behind a slow link, on loopback: HTTP/1.1 with gzip, as plain hosts have it.

The host does the pacing, as a browser's own throttling leaves out what its workers fetch.
"""

import gzip
import threading
import time
from contextlib import AbstractContextManager
from pathlib import Path

from hosting import QuietHandler, listening

_PACKET = 8192
_TEXT = (".html", ".js", ".css", ".svg", ".webmanifest", ".txt")


class Link:
    """All connections share its bandwidth."""

    def __init__(self, megabits: float, latency: float) -> None:
        self.latency = latency
        self._bytes_a_second = megabits * 1e6 / 8
        self._free_at = 0.0
        self._sent: list[tuple[float, int]] = []
        self._lock = threading.Lock()

    def carry(self, size: int) -> None:
        with self._lock:
            # A thread that wakes late must not leave the link idle.
            start = max(self._free_at, time.time() - 0.01)
            self._free_at = arrival = start + size / self._bytes_a_second
            self._sent.append((arrival, size))
        time.sleep(max(arrival - time.time(), 0))

    def bytes_until(self, moment: float) -> int:
        return sum(size for arrival, size in self._sent if arrival <= moment)


def paced_hosting(root: Path, link: Link) -> AbstractContextManager[str]:
    """Each request waits one round trip, and so does each new connection."""
    texts = (path for path in root.rglob("*") if path.suffix in _TEXT)
    zipped = {path: gzip.compress(path.read_bytes(), 6) for path in texts}

    class Handler(QuietHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            time.sleep(link.latency)
            super().handle()

        def do_GET(self) -> None:
            time.sleep(link.latency)
            path = Path(self.translate_path(self.path))
            path = path / "index.html" if path.is_dir() else path
            if not path.is_file():
                self.send_error(404)
                return
            body = zipped.get(path) or path.read_bytes()
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            if path in zipped:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            for at in range(0, len(body), _PACKET):
                link.carry(len(packet := body[at : at + _PACKET]))
                self.wfile.write(packet)

    return listening(root, Handler)
