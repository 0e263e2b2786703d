"""How well and how fast pictures are read.

    python benchmarks/reading.py [--figures] [--seeds N] [--first-seed N] [--only GROUP] [FOLDER]

FOLDER holds pictures and a labels.jsonl, whose lines have "file", "equation" and "shapes". For
figures they have "file", the count of "sticks", and on a grid its "kind" and the "figure".
"""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from matchwork.vision import read_picture

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import picture_styles
from picture_styles import DISTORTIONS, FIGURE_STYLES, SET_ASIDE, TUNING, FigureSample, Sample

GROUPS = ("tuning", "set-aside", "blank", "folder")
VERDICTS = ("right", "right, unsure", "not found", "wrong, unsure", "wrong, sure")
BLANK_STYLES = ("phone", "video", "desktop", "poster", "grain", "graph-paper")

Samples = Iterable[tuple[str, Sample | FigureSample]]


class Outcome(NamedTuple):
    verdict: str
    cpu: float
    wall: float


def generated(styles: Iterable[str], seeds: range) -> Samples:
    for style, distortion, seed in product(styles, DISTORTIONS, seeds):
        yield style, picture_styles.sample(style, distortion, seed)


def blanks(seeds: range) -> Samples:
    for style, distortion, seed in product(BLANK_STYLES, DISTORTIONS, seeds):
        yield style, picture_styles.blank(style, distortion, seed)


def labels(folder: Path) -> Iterator[tuple[str, bytes, dict]]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        yield label["file"].partition("-")[0], (folder / label["file"]).read_bytes(), label


def labelled(folder: Path) -> Samples:
    for name, content, label in labels(folder):
        yield name, Sample(content, label["equation"], tuple(sorted(label["shapes"])))


def generated_figures(seeds: range) -> Samples:
    for style, distortion, seed in product(FIGURE_STYLES, DISTORTIONS, seeds):
        yield style, picture_styles.figure_sample(style, distortion, seed)


def labelled_figures(folder: Path) -> Samples:
    for name, content, label in labels(folder):
        grid = label["kind"] if "figure" in label else None
        yield name, FigureSample(content, label["sticks"], label.get("figure"), grid)


def measure(sample: Sample | FigureSample) -> Outcome:
    cpu, wall = time.process_time(), time.perf_counter()
    reading = read_picture(sample.content, figure=isinstance(sample, FigureSample))
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    if isinstance(sample, FigureSample):
        is_right = sample.is_read_as(reading.figure, reading.grid)
        is_unsure = reading.figure and not reading.sure
    else:
        is_right = (reading.text or None, reading.shapes) == (sample.equation, sample.shapes)
        is_unsure = reading.doubts
    if is_right:
        verdict = "right, unsure" if is_unsure else "right"
    elif not reading.text:
        verdict = "not found"
    else:
        verdict = "wrong, sure" if reading.sure else "wrong, unsure"
    return Outcome(verdict, cpu, wall)


def table(title: str, samples: Samples) -> Iterator[str]:
    by_style = defaultdict(list)
    for style, sample in samples:
        by_style[style].append(measure(sample))
    by_style["all"] = [outcome for outcomes in by_style.values() for outcome in outcomes]
    yield line(title, "pictures", "read right", *VERDICTS, "CPU median", "CPU max", "wall median")
    for style, outcomes in by_style.items():
        verdicts, cpus, walls = zip(*outcomes, strict=True)
        counts = Counter(verdicts)
        share = (counts["right"] + counts["right, unsure"]) / len(outcomes)
        times = (f"{seconds:.2f} s" for seconds in (median(cpus), max(cpus), median(walls)))
        yield line(style, len(outcomes), f"{share:.1%}", *(counts[v] for v in VERDICTS), *times)


def line(name: str, *figures: object) -> str:
    return f"{name:17}" + "".join(f"{figure:>15}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description="How well and how fast pictures are read.")
    parser.add_argument("folder", nargs="?", type=Path, help="pictures with a labels.jsonl")
    parser.add_argument("--seeds", type=int, default=3, help="pictures a style and distortion")
    parser.add_argument("--first-seed", type=int, default=100, help="tuning used lower ones")
    parser.add_argument("--only", choices=GROUPS, help="measure one group")
    parser.add_argument("--figures", action="store_true", help="read figures, not equations")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    if options.figures:
        folder = options.folder and labelled_figures(options.folder)
        nothing = ((style, FigureSample(one.content, 0)) for style, one in blanks(seeds))
        groups = (generated_figures(seeds), None, nothing, folder)
    else:
        folder = options.folder and labelled(options.folder)
        groups = (generated(TUNING, seeds), generated(SET_ASIDE, seeds), blanks(seeds), folder)
    for title, samples in zip(GROUPS, groups, strict=True):
        if samples and options.only in (None, title):
            print(*table(title, samples), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
