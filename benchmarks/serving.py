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
from typing import Any
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

CLIENTS, MOVES_EACH, MEAN_PAUSE = 30, 20, 0.5
SEAT = {"link": "puzzle=-12%2B28%3D0"}
SOURCE, TARGET = ({"kind": "cell", "index": index, "slot": "g"} for index in (5, 7))
SLOW_SEARCH = "/api/solve?puzzle=1234%2B567%3D890&moves=9&limit=0"


def ask(connection: http.client.HTTPConnection, path: str, body: object = None) -> dict[str, Any]:
    content = json.dumps(body).encode() if body else None
    connection.request(
        "POST" if body else "GET", path, content, {"content-type": "application/json"}
    )
    return dict(json.load(connection.getresponse()))


def play(address: str, seed: int) -> list[float]:
    """Lift a stick and put it down, again and again. Returns how long each check took."""
    connection, chance, waits = http.client.HTTPConnection(address), random.Random(seed), []

    def act(session: object, name: str, dealt: object = None, **details: object) -> Any:
        action = {"name": name, **details}
        body = {"session": session, "seat": SEAT, "action": action, "width": 20, "dealt": dealt}
        return ask(connection, "/page/play", body)["value"]

    start = act({}, "open", ask(connection, "/page/deal", act({}, "open")["wanted"])["value"])
    stick = next(one for one in start["game"]["view"]["sticks"] if one["spot"] == SOURCE)
    for _ in range(MOVES_EACH):
        time.sleep(chance.uniform(0, MEAN_PAUSE))
        holding = act(start["session"], "hold", stick=stick["number"])
        time.sleep(chance.uniform(0, MEAN_PAUSE))
        started = time.perf_counter()
        reply = act(holding["session"], "drop", spot=TARGET)
        waits.append(time.perf_counter() - started)
        if not reply["game"]["won"]:
            raise RuntimeError(reply)
    return waits


def main() -> None:
    from support import serving

    with tempfile.TemporaryDirectory() as home, serving(home) as (_, url):
        address = urlsplit(url).netloc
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
