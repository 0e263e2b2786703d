import asyncio
import io
import mimetypes
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi import Request
from fastapi.testclient import TestClient
from pypdf import PdfReader
from support import serving

from matchwork.frontends.cli.console import Console
from matchwork.frontends.cli.serve import invite
from matchwork.frontends.server import jobs
from matchwork.frontends.server.app import create_app
from matchwork.frontends.server.guard import Refused
from matchwork.frontends.workers import Workers

LOOK = {"session": {}, "seat": {"link": "puzzle=1=7"}, "action": {"name": "look"}, "width": 10}
DEAL = {"choice": {}, "seen": [], "day": None, "link": None}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        serving(tmp_path_factory.mktemp("home")) as (_, url),
        httpx2.Client(base_url=url, timeout=60, trust_env=False) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("puzzle=6%2B4%3D4&moves=1", ["6+4=4"]),
        ("puzzle=6+4=4", ["6+4=4"]),
        ("puzzle=6+%2B+4+%3D+4&ops=+-&limit=1", ["6+4=4", "--ops", "+-", "--limit", 1]),
        ("puzzle=5%2B7%3D9&fewest=true&shape=open-9", ["5+7=9", "--fewest", "--shape", "open-9"]),
        ("puzzle=VI-I%3DX&add=2&rules=tricks", ["VI-I=X", "--add", 2, "--rules", "tricks"]),
    ],
)
def test_solve_returns_what_the_command_prints(client, run, query, arguments):
    assert [client.get(f"/api/solve?{query}").json()] == run("solve", *arguments, "--json").rows


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/api/solve?puzzle=6%2Ba%3D4", 400, "input.character"),
        ("/api/solve?puzzle=1+2%3D12", 400, "input.space"),
        ("/api/solve?puzzle=1%3D1&moves=21", 400, "input.range"),
        ("/api/solve?puzzle=1%3D1&moves=many", 422, "web.invalid"),
        ("/api/solve", 422, "web.invalid"),
        ("/api/picture?puzzle=5%2B7%3D9&answer=1", 400, "draw.no_answer"),
        ("/api/worksheet?level=9", 400, "grade.bad_level"),
        ("/api/worksheet?max_number=1&ops=*", 400, "generate.shortfall"),
        ("/docs", 404, "web.no_route"),
    ],
)
def test_bad_requests_get_the_cause(client, path, status, code):
    response = client.get(path)
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_the_api_is_described_and_the_page_is_locked_down(client):
    assert sorted(client.get("/openapi.json").json()["paths"]) == [
        "/api/bank",
        "/api/bank/export",
        "/api/bank/import",
        "/api/bank/{entry_id}",
        "/api/picture",
        "/api/read",
        "/api/solve",
        "/api/worksheet",
    ]
    policy = client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize(
    "query",
    [
        "6+4=4&moves=1-2",
        "508&goal=largest",
        "2x2&goal=squares&target=3&moves=3",
        "fish",
        "2x2&goal=count_squares",
    ],
)
def test_the_description_has_every_field_of_a_reply(client, query):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    solved = client.get(f"/api/solve?puzzle={query}").json()
    assert solved.keys() - schemas["Solved"]["properties"].keys() == set()
    assert solved["answers"][0].keys() - schemas["Answer"]["properties"].keys() == set()


def test_a_counting_question_is_kept_as_one(client):
    asked = {"figure": "4x1", "question": "count", "goal": "rectangles"}
    kept = client.post("/api/bank", json=asked).json()
    client.delete(f"/api/bank/{kept['id']}")
    assert (kept["question"], kept["goal"], kept["solvable"]) == ("count", "rectangles", True)


def test_bank_routes(client):
    added = client.post("/api/bank", json={"puzzle": "5 + 7 = 9"}).json()
    assert (added["puzzle"], added["n"], added["solvable"]) == ("5+7=9", 2, True)
    assert client.post("/api/bank/import", content="5+7=9\n6+4=4\n?".encode("utf-16")).json() == {
        "added": 1,
        "already_there": [1],
        "skipped": ["Line 3: Nothing was typed. Give an equation such as 6+4=4."],
        "message": "1 added, 1 already there, 1 skipped.",
    }
    assert [row["puzzle"] for row in client.get("/api/bank?mine=true").json()] == ["6+4=4", "5+7=9"]
    assert [client.delete(f"/api/bank/{added['id']}").status_code for _ in range(2)] == [204, 404]
    assert client.get("/api/bank/export").text.splitlines()[-1] == "6+4=4"
    assert client.get("/api/bank/export?format=json").json()[-1]["puzzle"] == "6+4=4"
    assert client.get("/api/bank/export?format=csv").text.splitlines()[-1].startswith("6+4=4,move")


@pytest.mark.vision
def test_pictures_and_worksheets(client):
    picture = client.get("/api/picture", params={"puzzle": "8+3=3"}).content
    assert client.post("/api/read", content=picture).json()["equation"] == "8+3=3"
    assert client.post("/api/read", content=b"no picture").status_code == 400
    sheet = client.get("/api/worksheet?count=2&title=Week+3").content
    assert PdfReader(io.BytesIO(sheet)).pages[0].extract_text().startswith("Week 3")


@pytest.mark.parametrize(
    ("headers", "status", "code"),
    [
        ({"host": "elsewhere.example"}, 400, "web.foreign_host"),
        ({"host": "localhost.elsewhere.example"}, 400, "web.foreign_host"),
        ({"origin": "http://elsewhere.example"}, 403, "web.cross_origin"),
        ({"origin": "null"}, 403, "web.cross_origin"),
        ({"sec-fetch-site": "same-site"}, 403, "web.cross_origin"),
    ],
)
def test_other_sites_are_refused(client, headers, status, code):
    response = client.post("/api/bank/import", content="1=7", headers=headers)
    assert (response.status_code, response.json()["code"]) == (status, code)


@pytest.mark.parametrize(
    "content", [b" " * 70_000, iter([b" " * 70_000])], ids=["stated", "chunked"]
)
def test_large_requests_are_refused(client, content):
    assert client.post("/api/bank", content=content).status_code == 413


def test_others_play_on_during_a_slow_search(client):
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(client.get, "/api/solve?puzzle=1234%2B567%3D890&moves=9&limit=0")
        for _ in range(20):
            assert (
                client.post("/page/play", json=LOOK).json()["value"]["wanted"]["link"]
                == "puzzle=1=7"
            )
        assert client.get("/api/solve?puzzle=6%2B4%3D4").json()["count"] == 2
        assert not slow.done()
        assert slow.result().json()["complete"] is False


def test_a_search_is_stopped_when_its_client_leaves():
    app = create_app()
    app.state.workers = workers = Workers(1)

    async def leave():
        return {"type": "http.disconnect"}

    async def ask():
        request = Request({"type": "http", "app": app}, leave)
        for _ in range(8):
            with pytest.raises(Refused):
                await jobs.run(request, time.sleep, 600)
        return await asyncio.wait_for(jobs.complete(request, abs, -1), 60)

    # In another thread, as Playwright may be running its event loop in this one.
    with workers, ThreadPoolExecutor(1) as thread:
        assert (thread.submit(asyncio.run, ask()).result(), workers.unfinished) == (1, set())


def test_a_windows_registry_cannot_mislabel_the_page():
    files = {"main.js": "text/javascript", "style.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in files:
        mimetypes.add_type("text/plain", name[name.index(".") :])
    client = TestClient(create_app(), "http://localhost")
    assert {name: client.get(name).headers["content-type"].split(";")[0] for name in files} == files


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_during_searches_ends_the_server_cleanly(home):
    with (
        serving(home) as (process, url),
        httpx2.Client(timeout=30, trust_env=False) as client,
        ThreadPoolExecutor(6) as threads,
    ):
        client.get(url)  # the server is up
        path = f"{url}api/solve?puzzle=1234%2B567%3D890&moves=9"
        slow = [threads.submit(client.get, path) for _ in range(6)]
        time.sleep(2)  # for the requests to arrive
        process.send_signal(signal.SIGINT)
        assert [request.result().status_code for request in slow] == [503] * 6
        assert process.wait(20) == 130


def test_guests_on_the_network_can_play_but_not_change_the_bank():
    # In process: no socket is opened, so the addresses are only labels.
    guest = {"base_url": "http://192.0.2.5:8642", "client": ("192.0.2.9", 5000)}
    with TestClient(create_app(lan=True), **guest) as client:
        assert client.post("/page/deal", json=DEAL).json()["value"]["task"]["n"] == 1
        assert client.post("/page/setup", json={}).json()["value"]["owner"] is False
        claim = {"x-forwarded-for": "127.0.0.1"}
        changes = [("POST", "/api/bank"), ("POST", "/api/bank/import"), ("DELETE", "/api/bank/1")]
        assert {client.request(*one, headers=claim).json()["code"] for one in changes} == {
            "web.guest"
        }
    assert TestClient(create_app(), **guest).get("/").status_code == 400


def test_the_invitation_has_the_address_and_a_qr_code(capsys):
    invite(Console("en"), ["http://192.0.2.5:8642/"])
    first, *code = capsys.readouterr().out.splitlines()
    assert first.endswith("http://192.0.2.5:8642/")
    assert (len(code), set("".join(code))) == (17, set(" █▀▄"))


def test_a_taken_port(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = run("serve", "--no-browser", "--port", port)
    assert (ran.status, ran.err.startswith(f"Port {port} is taken")) == (2, True)
