"""`matchwork site`, apart from what needs a browser (browser/test_site.py)."""

import json
import subprocess
import sys

import pytest

from matchwork import FileError, MatchworkError
from matchwork.frontends.server.published import published_site
from matchwork.frontends.site import compiling, folder
from matchwork.frontends.site.compiling import read_folder

FIRST = {"app-1/main.js": b"one", "app-1/page/a.css": b"a", "index.html": b"first"}
SECOND = {"app-2/main.js": b"two", "index.html": b"second"}


def contents(path):
    return {name: one for name, one in read_folder(path).items() if name != folder.RECORD}


def test_a_new_build_replaces_the_old_one_and_leaves_other_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    folder.write(tmp_path, FIRST)
    (tmp_path / "app-1/notes.txt").write_bytes(b"notes")
    (tmp_path / "app-1/main.js").write_bytes(b"edited")
    folder.write(tmp_path, SECOND)
    others = {"CNAME": b"mine", "app-1/notes.txt": b"notes", "app-1/main.js": b"edited"}
    assert contents(tmp_path) == SECOND | others
    assert not (tmp_path / "app-1/page").exists()


@pytest.mark.parametrize("name", ["index.html", "app-2/main.js", folder.RECORD])
@pytest.mark.parametrize("earlier", [{}, FIRST], ids=["foreign", "edited"])
def test_a_file_in_the_way_stops_the_build_before_anything_is_written(tmp_path, name, earlier):
    folder.write(tmp_path, earlier)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    before = read_folder(tmp_path)
    with pytest.raises(FileError) as refusal:
        folder.write(tmp_path, SECOND)
    assert (refusal.value.code, refusal.value.facts) == (
        "hosting.in_the_way",
        {"path": tmp_path / name},
    )
    assert read_folder(tmp_path) == before


def test_a_build_that_failed_midway_leaves_the_old_site_and_can_be_run_again(tmp_path):
    folder.write(tmp_path, FIRST)
    (tmp_path / "blocked").write_bytes(b"")
    with pytest.raises(FileError, match="blocked"):
        folder.write(tmp_path, {"app-3/main.js": b"three", "blocked/x": b"", "index.html": b"3"})
    assert contents(tmp_path) == FIRST | {"app-3/main.js": b"three", "blocked": b""}
    folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"blocked": b""}


@pytest.mark.parametrize("last_write", [1, 2, 3])  # the record, a part's file, the page
def test_the_next_build_clears_up_after_one_that_was_killed(tmp_path, last_write):
    folder.write(tmp_path, FIRST)
    (tmp_path / ".mine.part").write_bytes(b"mine")
    killed = f"""
import os, pathlib
from matchwork.frontends.site import folder
writes = iter(range(1, 9))
os.fsync = lambda _: next(writes) == {last_write} and os._exit(9)
folder.write(pathlib.Path(), {{"app-3/main.js": b"three", "index.html": b"third"}})
"""
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path).returncode == 9
    folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {".mine.part": b"mine"}
    assert not (tmp_path / "app-3").exists()


def test_nothing_outside_the_folder_is_removed_whatever_the_record_says(tmp_path):
    folder.write(tmp_path, {"outside": b"kept"})
    digests = json.loads((tmp_path / folder.RECORD).read_bytes())["files"]["outside"]
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / folder.RECORD).write_text(json.dumps({"files": {"../outside": digests}}))
    folder.write(tmp_path / "site", FIRST)
    assert (tmp_path / "outside").read_bytes() == b"kept"


def test_without_npm_it_says_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = run("site", "public")
    assert (ran.status, ran.out) == (2, "")
    assert 'needs npm and Node.js (18 or later), and "npm" was not found' in ran.err
    assert not (tmp_path / "public").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_when_npm_fails_its_cause_is_passed_on(run, tmp_path, monkeypatch):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = run("site", "public")
    assert ran.status == 2
    assert ran.err.endswith("needs the network. It said: npm error code ENOTFOUND\n")


@pytest.mark.parametrize(
    ("name", "cause"), [("public", "is a file"), ("public/index.html", "would be overwritten")]
)
def test_an_obstacle_is_named_before_the_wait(run, tmp_path, monkeypatch, name, cause):
    monkeypatch.delattr(compiling, "prepare")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    ran = run("site", "public")
    assert (ran.status, cause in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("setting", "address"),
    [
        ("", None),
        ("https://example.org", "https://example.org/"),
        (" https://example.org/game ", "https://example.org/game/"),
        ("https://example.org/game/?puzzle=1#play", "https://example.org/game/"),
        ("http://example.org/game/index.html", "http://example.org/game/index.html"),
    ],
)
def test_the_published_site_is_read_as_people_paste_it(monkeypatch, setting, address):
    monkeypatch.setenv("MATCHWORK_SITE", setting)
    assert published_site() == address


def test_a_published_site_that_is_no_address_is_refused(monkeypatch):
    monkeypatch.setenv("MATCHWORK_SITE", "example.org/game")
    with pytest.raises(MatchworkError, match="beginning with https://"):
        published_site()
