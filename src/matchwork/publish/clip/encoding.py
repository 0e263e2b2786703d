"""A clip as a file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from matchwork.core.errors import MatchworkError
from matchwork.draw import raster
from matchwork.publish.clip.shots import Clip

_VIDEO_RATE, _GIF_RATE = 30, 20
# Untagged video is taken for another colour space by some players.
_X264 = {
    "preset": "veryfast",
    "crf": "18",
    "x264-params": "colorprim=bt709:transfer=bt709:colormatrix=bt709",
}


def as_mp4(clip: Clip) -> bytes:
    try:
        import av
        from av.video.reformatter import Colorspace, VideoReformatter
    except ImportError as error:
        raise MatchworkError("clip.not_installed") from error
    converter, count = VideoReformatter(), 0
    # The index goes first so that it plays while it loads, and FFmpeg needs a named file for that.
    with TemporaryDirectory() as folder:
        path = Path(folder, "video.mp4")
        with av.open(str(path), "w", options={"movflags": "+faststart"}) as video:
            stream = video.add_stream("libx264", _VIDEO_RATE, _X264)
            codec = stream.codec_context
            (codec.width, codec.height), codec.pix_fmt = clip.size, "yuv420p"
            for image, frames in clip.shots(_VIDEO_RATE, _VIDEO_RATE // 2):
                frame = av.VideoFrame.from_image(image)  # type: ignore[no-untyped-call]
                frame = converter.reformat(
                    frame, format="yuv420p", dst_colorspace=Colorspace.ITU709
                )
                for _ in range(frames):
                    frame.pts, count = count, count + 1
                    video.mux(stream.encode(frame))
            video.mux(stream.encode())
        return path.read_bytes()


def as_gif(clip: Clip) -> bytes:
    """All frames share their colours, or the still parts would flicker."""
    images, seconds = [], []
    palette = clip.sampler().quantize(method=Image.Quantize.MAXCOVERAGE)
    for image, frames in clip.shots(_GIF_RATE, 1):
        images.append(image.quantize(palette=palette, dither=Image.Dither.NONE))
        seconds.append(frames / _GIF_RATE)
    return raster.gif(images, seconds)
