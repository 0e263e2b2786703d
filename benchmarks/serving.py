"""How quickly the server checks moves while many people play, on loopback.

python benchmarks/serving.py
"""

import http.client
import json
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

CLIENTS, MOVES_EACH, MEAN_PAUSE = 30, 20, 0.5
GAME = {"task": {"puzzle": "-12+28=0"}}
SOURCE, TARGET = ({"kind": "cell", "index": index, "slot": "g"} for index in (5, 7))
SLOW_SEARCH = "/api/solve?puzzle=1234%2B567%3D890&moves=9&limit=0"


def ask(
    connection: http.client.HTTPConnection, path: str, body: object = None
) -> dict[str, object]:
    content = json.dumps(body).encode() if body else None
    connection.request(
        "POST" if body else "GET", path, content, {"content-type": "application/json"}
    )
    return dict(json.load(connection.getresponse()))


def play(address: str, seed: int) -> list[float]:
    """Lift a stick and put it down, again and again. Returns how long each check took."""
    connection, chance, waits = http.client.HTTPConnection(address), random.Random(seed), []
    for _ in range(MOVES_EACH):
        time.sleep(chance.uniform(0, MEAN_PAUSE))
        ask(connection, "/page/table", GAME | {"held": SOURCE})
        time.sleep(chance.uniform(0, MEAN_PAUSE))
        started = time.perf_counter()
        reply = ask(
            connection, "/page/table", GAME | {"step": {"source": SOURCE, "target": TARGET}}
        )
        waits.append(time.perf_counter() - started)
        if reply["state"] != "won":
            raise RuntimeError(reply)
    return waits


def main() -> None:
    from support import serving

    with tempfile.TemporaryDirectory() as home, serving(home) as (_, url):
        address = urlsplit(url).netloc
        ask(http.client.HTTPConnection(address), "/page/deal", {"n": 1})
        for slow_searches in 0, 2:
            with ThreadPoolExecutor(CLIENTS + slow_searches) as threads:
                for _ in range(slow_searches):
                    threads.submit(ask, http.client.HTTPConnection(address), SLOW_SEARCH)
                games = threads.map(play, [address] * CLIENTS, range(CLIENTS))
                waits = [wait * 1000 for game in games for wait in game]
            cuts = statistics.quantiles(waits, n=100)
            print(
                f"{CLIENTS} clients, {slow_searches} slow searches, {len(waits)} moves:"
                f" median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms"
            )


if __name__ == "__main__":
    main()
