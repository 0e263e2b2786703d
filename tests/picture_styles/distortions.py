"""What happens to a picture on its way. Each gives a picture, and options for saving it."""

import numpy as np
from PIL import ExifTags, Image, ImageFilter

from picture_styles.scenery import noise, ramp, to_image

SMALLEST_WIDTH = 360


def _flat(picture):
    """Without transparency, on the ground that suits the sticks."""
    if picture.mode == "RGB":
        return picture
    seen = np.asarray(picture.convert("L"))[np.asarray(picture.getchannel("A")) > 0]
    ground = Image.new("RGBA", picture.size, "black" if seen.sum() > 128 * seen.size else "white")
    return Image.alpha_composite(ground, picture).convert("RGB")


def _filler(picture, rng):
    return rng.choice([picture.getpixel((0, 0))] * 2 + ["white", "black"])


def jpeg(picture, rng):
    return _flat(picture), {"format": "JPEG", "quality": rng.randint(25, 70)}


def scale(picture, rng):
    factor = max(rng.choice([0.35, 0.5, 0.7, 1.5]), SMALLEST_WIDTH / picture.width)
    size = [round(side * factor) for side in picture.size]
    return picture.resize(size, Image.Resampling.BILINEAR), {}


def tilt(picture, rng):
    picture, degrees = _flat(picture), rng.choice([-1, 1]) * rng.uniform(3, 10)
    fill = _filler(picture, rng)
    return picture.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=fill), {}


def perspective(picture, rng):
    picture = _flat(picture)
    width, height = picture.size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    terms, sources = [], []
    for u, v in corners:
        x = u + (width / 2 - u) * rng.uniform(0, 0.2) * min(1, 1.5 * height / width)
        y = v + (height / 2 - v) * rng.uniform(0, 0.2) * min(1, 1.5 * width / height)
        terms += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        sources += [u, v]
    mapping = list(np.linalg.solve(terms, sources))
    method, fill = Image.Transform.PERSPECTIVE, _filler(picture, rng)
    smooth = Image.Resampling.BILINEAR
    return picture.transform(picture.size, method, mapping, smooth, fillcolor=fill), {}


def uneven_light(picture, rng):
    patches = noise(picture.size, [max(picture.size) / 3] * 2, rng)
    gain = 0.78 + rng.uniform(0.15, 0.28) * ramp(picture.size, rng) + 0.04 * patches
    return to_image(np.asarray(_flat(picture)) * gain[..., None]), {}


def exif_turn(picture, rng):
    orientation, degrees = rng.choice([(3, 180), (6, 90), (8, 270)])
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    turned = _flat(picture).rotate(degrees, expand=True)
    return turned, {"format": "JPEG", "quality": 88, "exif": exif}


def camera(picture, rng):
    """A screen photographed by hand: several distortions at once, with blur and noise."""
    for distortion in (perspective, tilt, uneven_light):
        picture, _ = distortion(picture, rng)
    soft = np.asarray(picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1))))
    return jpeg(to_image(soft + 4 * noise(picture.size, (1, 1), rng)[..., None]), rng)


DISTORTIONS = {
    "none": lambda picture, rng: (picture, {}),
    "jpeg": jpeg,
    "scale": scale,
    "tilt": tilt,
    "perspective": perspective,
    "light": uneven_light,
    "exif": exif_turn,
    "camera": camera,
}
