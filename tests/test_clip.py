import sys
from itertools import pairwise
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence

from matchwork import solve
from matchwork.draw.motion import Film, frame_for
from matchwork.publish.clip import Staging
from matchwork.publish.clip.shots import Clip

RESULTS = {
    "equation": lambda: solve("5+7=9", 2),
    "roman": lambda: solve("XI-V=IV"),
    "pair of ones": lambda: solve("11+1=5", 2, rules="tricks"),
    "added": lambda: solve("1+2=5", add=2),
    "removed": lambda: solve("8+8=8", remove=3),
    "turned": lambda: solve("508", 2, goal="largest", rules="tricks", turn=True),
    "only turned": lambda: solve("XI+I=X", 0, turn=True),
    "figure": lambda: solve("2x2", 3, goal="squares", target=3, equal=True),
}


def film_of(answer):
    change = answer.puzzle.family.pictures.transition(answer)
    return Film(change, frame_for(change.before))


def outline(scene):
    """The sticks within the frame, wherever they lie as a whole."""
    sticks = [stick for stick in scene.sticks if stick.y < scene.height]
    left, top = min(stick.x for stick in sticks), min(stick.y for stick in sticks)
    return sorted((round(s.x - left, 3), round(s.y - top, 3), round(s.angle) % 180) for s in sticks)


@pytest.mark.parametrize("name", RESULTS)
def test_a_film_runs_smoothly_from_the_puzzle_to_the_bare_answer(name):
    result = RESULTS[name]()
    family, openings = result.puzzle.family, set()
    assert result.answers
    for answer in result.answers[:8]:
        film = film_of(answer)
        scenes = [
            film.at(step / 30).scene(film.frame) for step in range(-1, int(film.seconds * 30) + 3)
        ]
        assert outline(scenes[0]) == outline(family.scene(result.puzzle))
        assert outline(scenes[-1]) == outline(family.pictures.transition(answer).after)
        assert {stick.role for scene in (scenes[0], scenes[-1]) for stick in scene.sticks} == {
            "resting"
        }
        assert scenes[0].backdrop == ()
        openings.add(
            frozenset(
                (round(s.x, 6), round(s.y, 6)) for s in scenes[0].sticks if s.y < scenes[0].height
            )
        )
        for one, following in pairwise(scenes):
            for a, b in zip(one.sticks, following.sticks, strict=True):
                shown = [
                    (s.x / scene.width, s.y / scene.width)
                    for s, scene in ((a, one), (b, following))
                ]
                assert a.y > one.height or dist(*shown) < 0.06
    assert len(openings) == 1


@pytest.mark.parametrize("name", ["equation", "figure"])
def test_until_the_reveal_a_clip_is_the_same_whatever_its_answer(name):
    result, staging = RESULTS[name](), Staging(width=200, countdown=2, lang="zh")
    one, other = (list(Clip(result, a, staging).shots(2, 1)) for a in result.answers[:3:2])
    assert [a.image == b.image for a, b in zip(one, other, strict=True)][:3] == [True] * 3
    assert one[0].image != one[1].image and one[-1].image != other[-1].image


@pytest.mark.video
def test_mp4_is_h264_that_plays_while_it_loads(run):
    import av

    assert run("clip", "5+7=9", "-n", 2, "--width", 180, "-o", "c.mp4").status == 0
    with av.open("c.mp4") as video:
        stream = video.streams.video[0]
        codec = stream.codec_context
        facts = codec.name, codec.pix_fmt, codec.width, codec.height
        assert (*facts, stream.frames, video.duration) == ("h264", "yuv420p", 180, 320, 300, 10**7)
        corner = next(video.decode(stream)).to_image().getpixel((0, 0))
    assert dist(corner, (34, 29, 25)) < 5
    content = Path("c.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_sizes():
    sizes = Staging(), Staging("square"), Staging("wide"), Staging("wide", 333)
    assert [one.pixels for one in sizes] == [(1080, 1920), (1080, 1080), (1920, 1080), (332, 188)]


def test_a_list_gives_a_folder_of_gifs_without_the_encoder(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    Path("list.txt").write_text("9*5=27\n1+1=2\n6+4=4\n")
    small = "--width", 160, "--countdown", 3, "--size", "square"
    ran = run("clip", "--file", "list.txt", *small, "--format", "gif", "-o", "clips")
    assert (ran.status, ran.err.split(":")[0]) == (0, "Line 2")
    assert sorted(path.name for path in Path("clips").iterdir()) == [
        "01_9×5=27.gif",
        "02_6+4=4.gif",
    ]
    with Image.open("clips/02_6+4=4.gif") as film:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) == 7000
    assert "PyAV" in run("clip", "6+4=4", "-o", "c.mp4").err


def test_an_animated_picture_opens_with_the_puzzle_alone(run):
    for rank in 1, 3:
        run(
            "draw",
            "5+7=9",
            "-n",
            2,
            "--answer",
            rank,
            "--animate",
            "--width",
            90,
            "-o",
            f"{rank}.gif",
        )
    with Image.open("1.gif") as one, Image.open("3.gif") as other:
        assert ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox() is None


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["5+7=9", "-o", "c.gif"], 1, "No solution"),
        (["6+4=4", "-o", "c.avi"], 2, "Cannot tell the format"),
        (["6+4=4", "-o", "nowhere/c.gif"], 2, "Cannot write"),
        (["6+4=4", "-o", "c.gif", "--countdown", 61], 2, "--countdown must be"),
        (["6+4=4", "-o", "c.gif", "--answer", 3], 2, "--answer must be"),
        (["8" * 50, "--largest", "-o", "c.gif"], 2, "A puzzle of 350 matches"),
        (["--file", "list.txt", "-o", "c.mp4"], 2, "A list gives a folder"),
    ],
)
def test_failures_leave_no_file(run, tmp_path, arguments, status, complaint):
    ran = run("clip", *arguments)
    assert (ran.status, ran.err.startswith(complaint)) == (status, True)
    assert list(tmp_path.iterdir()) == []
