"""A photo of a table taken at an angle, with coloured dots at known points."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import ExifTags, Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

SIZE = (72, 48)
DOTS = {
    (255, 0, 0): (6, 42),
    (0, 0, 255): (66, 43),
    (255, 0, 255): (36, 24),
    (255, 255, 0): (5, 5),
    (0, 255, 255): (60, 9),
}
"""Each dot's colour and where it lies on the table, in inches."""

# For each EXIF orientation, what a camera held that way does to the view.
_AS_SHOT = {
    2: lambda view: view[:, ::-1],
    3: lambda view: view[::-1, ::-1],
    4: lambda view: view[::-1],
    5: lambda view: view.swapaxes(0, 1),
    6: np.rot90,
    7: lambda view: view[::-1, ::-1].swapaxes(0, 1),
    8: lambda view: np.rot90(view, -1),
}


@dataclass(frozen=True)
class Photo:
    """From a pinhole camera held above the south edge, a little to one side and not quite level."""

    size: tuple = SIZE
    pixels: tuple = (1600, 1200)
    zoom: float = 1
    """Past 1.1, the nearer corners fall outside the photo."""

    def pixel(self, at):
        """Where a point of the table is in the photo, with y running down."""
        width, height = self.size
        eye = np.array([0.4 * width, -0.45 * width, 0.8 * width])
        ahead = np.array([0.51 * width, 0.4 * height, 0]) - eye
        right = np.cross(ahead, [0.06, 0, 1])
        axes = np.array([axis / np.linalg.norm(axis) for axis in (right, np.cross(ahead, right), ahead)])
        x, y, depth = axes @ (np.array([*at, 0]) - eye)
        focus = 0.8 * self.pixels[0] * self.zoom
        return float(self.pixels[0] / 2 + focus * x / depth), float(self.pixels[1] / 2 + focus * y / depth)

    @property
    def corners(self):
        """North-west, north-east, south-east and south-west."""
        width, height = self.size
        return [self.pixel(at) for at in ((0, height), (width, height), (width, 0), (0, 0))]

    def image(self):
        """A green cloth on a brown floor, with a wood, a river, a road along the middle and the dots."""
        image = Image.new("RGB", self.pixels, (96, 78, 62))
        draw = ImageDraw.Draw(image)

        def lay(points, colour):
            # Pillow draws about the middle of each pixel.
            draw.polygon([tuple(side - 0.5 for side in self.pixel(at)) for at in points], colour)

        def disc(x, y, radius):
            return [
                (x + radius * np.cos(turn), y + radius * np.sin(turn)) for turn in np.linspace(0, 6.28, 40)
            ]

        width, height = self.size
        middle = height / 2
        lay([(0, 0), (width, 0), (width, height), (0, height)], (112, 146, 84))
        lay(disc(width * 0.28, height * 0.75, height / 7), (48, 88, 52))
        lay(
            [(width * x, height * y) for x, y in ((0.6, 0), (0.615, 0), (0.715, 1), (0.7, 1))],
            (110, 150, 190),
        )
        lay(
            [(0, middle - 0.6), (width, middle - 0.6), (width, middle + 0.6), (0, middle + 0.6)],
            (190, 165, 120),
        )
        for colour, at in DOTS.items():
            lay(disc(*at, 0.7), colour)
        return image

    def file(self, kind="JPEG", orientation=1):
        """The file's bytes: JPEG, PNG or WEBP, stored as a camera held that way would store it."""
        stored = Image.fromarray(_AS_SHOT.get(orientation, np.asarray)(np.asarray(self.image())))
        exif, file = Image.Exif(), io.BytesIO()
        exif[ExifTags.Base.Orientation] = orientation
        stored.save(file, kind, exif=exif, quality=90)
        return file.getvalue()

    def save(self, path, orientation=1):
        path.write_bytes(self.file(Image.registered_extensions()[path.suffix], orientation))
        return path


def dots_in(underlay):
    """Where each dot lies in a fitted picture, in inches, by its colour."""
    picture = np.asarray(Image.open(io.BytesIO(underlay.data))).astype(np.int16)
    west, south, east, north = underlay.bounds
    found = {}
    for colour in DOTS:
        rows, columns = np.nonzero(abs(picture - np.int16(colour)).max(axis=-1) < 70)
        across, down = (columns.mean() + 0.5) / picture.shape[1], (rows.mean() + 0.5) / picture.shape[0]
        found[colour] = west + across * (east - west), north - down * (north - south)
    return found


def worst_miss(underlay):
    """In inches, over all the dots."""
    return np.max([np.hypot(*np.subtract(at, DOTS[colour])) for colour, at in dots_in(underlay).items()])


def click_on(dialog, *pixels):
    """Click these pixels of the photo in a PictureDialog."""
    for pixel in pixels:
        QTest.mouseClick(dialog.photo, Qt.MouseButton.LeftButton, pos=dialog.photo.to_screen(pixel).toPoint())
