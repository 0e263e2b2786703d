"""A clip as a file."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PIL import Image, ImageColor

from matchwork.core.errors import MatchworkError, OptionError
from matchwork.draw import raster
from matchwork.draw.styles import STYLES, Style
from matchwork.publish.clip.shots import Clip, Shot
from matchwork.publish.clip.sound import SAMPLE_RATE, Mixer

if TYPE_CHECKING:
    from av.container import OutputContainer

_VIDEO_RATE, _GIF_RATE = 30, 20
_MOST_GIF_PIXELS = 1_000_000_000
"""In all its frames, which are in memory together at a byte each."""
_MP4 = {
    "movflags": "+faststart",  # the index goes first, so that it plays while it loads
    "use_editlist": "0",
}
_X264 = {
    "preset": "veryfast",
    "crf": "18",
    "bf": "0",  # B-frames would delay the picture, which only an edit list can undo
    # Untagged video is taken for another colour space by some players.
    "x264-params": "colorprim=bt709:transfer=bt709:colormatrix=bt709",
}
_AAC_DELAY = 1024
"""The samples of silence that the encoder puts first. Without an edit list, they are played."""


def as_mp4(clip: Clip) -> bytes:
    try:
        import av
        from av.video.reformatter import Colorspace, VideoReformatter
    except ImportError as error:
        raise MatchworkError("clip.not_installed") from error
    converter, count = VideoReformatter(), 0
    # FFmpeg needs a named file to move the index.
    with TemporaryDirectory() as folder:
        path = Path(folder, "video.mp4")
        with av.open(str(path), "w", options=_MP4) as video:
            stream = video.add_stream("libx264", _VIDEO_RATE, _X264)
            codec = stream.codec_context
            (codec.width, codec.height), codec.pix_fmt = clip.staging.pixels, "yuv420p"
            sound = None if clip.staging.silent else _SoundTrack(video)
            for shot in clip.shots(_VIDEO_RATE, _VIDEO_RATE // 2):
                frame = av.VideoFrame.from_image(shot.draw())  # type: ignore[no-untyped-call]
                frame = converter.reformat(
                    frame, format="yuv420p", dst_colorspace=Colorspace.ITU709
                )
                for _ in range(shot.frames):
                    frame.pts, count = count, count + 1
                    video.mux(stream.encode(frame))
                if sound:
                    sound.add(shot, count * SAMPLE_RATE // _VIDEO_RATE)
            for each in video.streams:
                video.mux(each.encode())  # type: ignore[attr-defined]
        return path.read_bytes()


class _SoundTrack:
    def __init__(self, video: "OutputContainer") -> None:
        self._video, self._mixer = video, Mixer()
        self._stream = video.add_stream("aac", SAMPLE_RATE, layout="stereo")
        # Counting the encoder's delay as written keeps every later sound on its frame.
        self._written = _AAC_DELAY

    def add(self, shot: Shot, end: int) -> None:
        """The shot's sounds, and the track up to the sample `end`."""
        from av import AudioFrame

        for sound in shot.sounds:
            self._mixer.play(sound)
        frame = AudioFrame("flt", "stereo", end - self._written)
        frame.planes[0].update(self._mixer.take(frame.samples))
        frame.sample_rate, frame.pts, self._written = SAMPLE_RATE, self._written, end
        self._video.mux(self._stream.encode(frame))


def as_gif(clip: Clip) -> bytes:
    (width, height), shots = clip.staging.pixels, list(clip.shots(_GIF_RATE, 1))
    if width * height * len(shots) > _MOST_GIF_PIXELS:
        raise OptionError("clip.large_gif")
    palette = _shared_colours(STYLES[clip.staging.style])
    images = [shot.draw().quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots]
    return raster.gif(images, [shot.frames / _GIF_RATE for shot in shots])


def _shared_colours(style: Style) -> Image.Image:
    """One palette for all frames, or the still parts would flicker: each paint fading to paper."""
    paints = dict.fromkeys([*style.palette.values(), style.ink, style.soft_ink])
    paper, steps = ImageColor.getrgb(style.palette["paper"]), 256 // len(paints)
    image = Image.new("P", (1, 1))
    image.putpalette(
        bytes(
            round(own + (behind - own) * step / steps)
            for paint in paints
            for step in range(steps)
            for own, behind in zip(ImageColor.getrgb(paint), paper, strict=True)
        )
    )
    return image
