"""A clip's sounds, made from sine waves and noise."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000
Sound = Literal["tick", "move", "land", "step", "win", "refusal"]
Samples = NDArray[np.float64]

_TUNES: dict[Sound, tuple[float, float, tuple[float, ...]]] = {
    # The seconds that a note rings for, the seconds between notes, and the notes in hertz.
    "tick": (0.09, 0, (1250,)),
    "land": (0.12, 0, (420,)),
    "step": (0.7, 0.1, (523.3, 784)),
    "win": (1.5, 0.09, (523.3, 659.3, 784, 1046.5)),
    "refusal": (0.9, 0.25, (233.1, 174.6)),
}
_OVERTONES = {1: 1, 2: 0.35, 3: 0.15}
"""By multiple of the pitch. A phone's speaker gives low notes only through these."""
_LOUDNESS = 0.3
_ATTACK_SECONDS, _SWISH_SECONDS = 0.003, 0.6


class Mixer:
    """Hands out the sound track piece by piece. A sound rings on into the pieces that follow."""

    def __init__(self) -> None:
        self._ahead: Samples = np.zeros(0)

    def play(self, sound: Sound) -> None:
        self._ahead = _mixed(self._ahead, _samples(sound))

    def take(self, count: int) -> bytes:
        """As 32-bit floats, for the left and the right in turn."""
        piece, self._ahead = np.split(_mixed(self._ahead, np.zeros(count)), [count])
        return piece.astype(np.float32).repeat(2).tobytes()


@cache
def _samples(sound: Sound) -> Samples:
    if sound == "move":
        return _swish()
    seconds, gap, pitches = _TUNES[sound]
    delayed = (
        np.pad(_note(pitch, seconds), (round(rank * gap * SAMPLE_RATE), 0))
        for rank, pitch in enumerate(pitches)
    )
    return _mixed(*delayed)


def _note(pitch: float, seconds: float) -> Samples:
    """Struck, and dying away."""
    time = np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    waves = [part * np.sin(2 * np.pi * pitch * n * time) for n, part in _OVERTONES.items()]
    envelope = np.minimum(time / _ATTACK_SECONDS, 1) * np.exp(-7 * time / seconds)
    note: Samples = _LOUDNESS * envelope * _mixed(*waves)
    return note


def _swish() -> Samples:
    """Muffled noise that swells and fades."""
    noise = np.random.default_rng(0).uniform(-1, 1, round(_SWISH_SECONDS * SAMPLE_RATE))
    muffled = np.convolve(noise, np.hanning(24) / 12, "same")
    swish: Samples = _LOUDNESS * muffled * np.hanning(len(noise))
    return swish


def _mixed(*tracks: Samples) -> Samples:
    total = np.zeros(max(map(len, tracks)))
    for track in tracks:
        total[: len(track)] += track
    return total
