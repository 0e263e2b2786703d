import struct
import sys
from itertools import pairwise
from math import dist
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageSequence
from test_families import SAMPLES

from matchwork import OptionError, count, read_lesson, save_clip, solve
from matchwork.core import registry
from matchwork.core.words import Words
from matchwork.draw.motion import Extent, Film, frame_for
from matchwork.publish.clip import Staging
from matchwork.publish.clip.shots import Clip
from matchwork.publish.clip.story import lesson_stories, story_of
from matchwork.publish.picture import render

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


def shots_of(subject, **options):
    staging = Staging(**{"width": 200, "countdown": 2} | options)
    return list(Clip([story_of(subject, Words(staging.lang))], staging).shots(2, 1))


def ink(image, top=0, bottom=1):
    """The box around all that is drawn between two heights, in shares of the picture."""
    paper, band = Image.new("RGB", image.size, image.getpixel((0, 0))), Image.new("L", image.size)
    band.paste(255, (0, round(top * image.height), image.width, round(bottom * image.height)))
    box = ImageChops.darker(ImageChops.difference(image, paper).convert("L"), band).getbbox()
    return [edge / side for edge, side in zip(box, image.size * 2, strict=True)]


def boxes(content):
    """The types of an MP4's boxes, and of those in its tracks, in order."""
    while content:
        size, kind = struct.unpack(">I4s", content[:8])
        yield kind.decode()
        if kind in (b"moov", b"trak"):
            yield from boxes(content[8:size])
        content = content[size:]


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


@pytest.mark.parametrize("answer", [count("4x4"), *solve("fish").answers], ids=str)
def test_a_board_that_makes_room_stays_within_its_frame(answer):
    change = answer.puzzle.family.pictures.transition(answer)
    width, height = Extent.of(change.before).size
    film = Film(change, (2 * width, height))  # as in a wide clip
    for step in range(int(film.seconds * 30)):
        scene = film.at(step / 30).scene(film.frame)
        for x, y in (stick.point(end) for stick in scene.sticks for end in (-0.45, 0.45)):
            assert 0 < x < scene.width and 0 < y < scene.height


@pytest.mark.parametrize("name", ["equation", "figure"])
def test_until_the_reveal_a_clip_is_the_same_whatever_its_answer(name):
    answers = RESULTS[name]().answers[:3:2]
    one, other = ([shot.draw() for shot in shots_of(a, lang="zh")] for a in answers)
    assert one[:3] == other[:3]
    assert one[0] != one[1] and one[-1] != other[-1]


@pytest.mark.parametrize("goal", registry.goals(), ids=lambda goal: goal.word)
def test_every_goal_is_filmed_clear_of_the_apps_buttons_and_drawn(goal):
    text, options = SAMPLES[goal.name]
    result = solve(text, goal=goal.name, **options)
    shots = shots_of(result.answers[0], title="A channel")
    for shot in shots[0], shots[-1]:
        left, top, right, bottom = ink(shot.draw())
        assert 0.14 <= top < 0.2 and bottom <= 0.65 and 0.02 < left < right < 0.98
    for shot in shots[2], shots[-1]:  # once the clock, which may stand beside the board, has gone
        left, _, right, _ = ink(shot.draw(), 0.32, 0.53)
        assert abs(left + right - 1) < 0.15 and right - left > 0.3
    assert result._repr_svg_().startswith("<svg")
    assert render(result, "svg", animate=True, style="lines").startswith(b"<svg")


def test_an_equation_fills_the_width_and_does_not_jump_when_the_countdown_ends():
    for name in "equation", "only turned":
        asked, moving = (shot.draw() for shot in shots_of(RESULTS[name](), countdown=0)[:2])
        left, _, right, _ = ink(asked, 0.32, 0.53)
        assert right - left > 0.85
        assert max(ImageChops.difference(asked, moving).convert("L").getextrema()) < 100


def test_a_square_figure_takes_the_clocks_room_too():
    asked = shots_of(solve("3x3", remove=4, goal="squares", target=5).answers[0], countdown=0)[0]
    left, _, right, bottom = ink(asked.draw(), 0.26)
    assert right - left > 0.62 and bottom <= 0.65


def told(story):
    return [(one.lead_in, one.answer.text) for one in story.reveals]


def test_a_number_climbs_its_ladder_unless_one_answer_is_asked_for():
    result, better = solve("508", 2, goal="largest"), "Can you do better?"
    climb = [("", "999"), (better, "5105"), (better, "51181"), (better, "81151")]
    assert told(story_of(result, Words())) == climb
    assert told(story_of(result, Words(), 1)) == [("", "5105")]
    assert told(story_of(RESULTS["turned"](), Words())) == [("", "81151")]
    assert told(story_of(solve("999", goal="largest"), Words())) == [("", "999")]  # turned, 966


def test_a_trap_cannot_be_done_and_then_shows_its_trick(run):
    story = story_of("5+7=9", Words())
    trick = "Here is the trick: if the 7 is drawn with a hook...", "5+4=9"
    assert (story.refusal, told(story)) == ("It cannot be done!", [trick])
    instead = "But try this: Move 2 matches to make it true.", "9-8=1"
    assert told(story_of("8+3=1", Words())) == [instead]
    sounds = [sound for shot in shots_of("5+7=9") for sound in shot.sounds]
    assert sounds == ["tick", "tick", "refusal", "move", "land", "win"]
    ran = run("clip", "5+7=9", "--width", 160, "--countdown", 0, "-o", "c.gif")
    assert (ran.status, ran.err.startswith("No solution"), Path("c.gif").exists()) == (0, 1, 1)


def test_a_lesson_is_one_clip_from_the_command_and_from_python(run):
    Path("Week 3.txt").write_text("6+4=4\n9+3=5\n")
    lesson = read_lesson("Week 3.txt")
    labels = [story.label for story in lesson_stories(lesson, Words())]
    assert labels == ["Week 3 (1/2)", "Week 3 (2/2)"]
    ran = run("clip", "--lesson", "Week 3.txt", "--width", 160, "--countdown", 1, "-o", "a.gif")
    save_clip(lesson, "b.gif", width=160, countdown=1)
    assert (ran.status, Path("a.gif").read_bytes()) == (0, Path("b.gif").read_bytes())
    with Image.open("a.gif") as film:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) == 10_000
    with pytest.raises(OptionError, match="colour"):
        save_clip(lesson, "b.gif", colour="red")


@pytest.mark.video
def test_mp4_plays_while_it_loads_and_keeps_in_step_without_an_edit_list(run):
    import av

    assert run("clip", "5+7=9", "-n", 2, "--width", 180, "-o", "c.mp4").status == 0
    kinds = list(boxes(Path("c.mp4").read_bytes()))
    assert kinds.index("moov") < kinds.index("mdat")
    assert (kinds.count("trak"), "edts" in kinds) == (2, False)
    with av.open("c.mp4") as video:
        facts = [
            (s.codec_context.name, s.start_time, s.duration * s.time_base) for s in video.streams
        ]
        assert facts == [("h264", 0, 10), ("aac", 0, 10)]
        frames = list(video.decode(video=0))
        assert [frame.time for frame in frames] == pytest.approx([n / 30 for n in range(300)])
        assert (frames[0].format.name, frames[0].width, frames[0].height) == ("yuv420p", 180, 320)
        assert dist(frames[0].to_image().getpixel((0, 0)), (34, 29, 25)) < 5
    with av.open("c.mp4") as video:
        wave = abs(np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)]))
    loud = np.flatnonzero(wave > 0.05) / 48_000
    onsets = loud[np.diff(loud, prepend=-1) > 0.5]
    assert list(onsets[1:5]) == pytest.approx([1, 2, 3, 4], abs=0.003)
    assert 0.3 < wave.max() < 1
    run("clip", "6+4=4", "--width", 160, "--countdown", 0, "--silent", "-o", "c.mp4")
    assert list(boxes(Path("c.mp4").read_bytes())).count("trak") == 1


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
        (["5+7=9", "--answer", 1, "-o", "c.gif"], 1, "No solution"),
        (["1x1", "--squares", 90, "-o", "c.gif"], 1, "No solution"),
        (["6+4=4", "--lesson", "classics", "-o", "c.gif"], 2, "PUZZLE"),
        (["--lesson", "classics", "-n", 2, "-o", "c.gif"], 2, "--moves"),
        (["--lesson", "classics", "--width", 2160, "-o", "c.gif"], 2, "This clip is too large"),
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
