"""What the dialogs share in which a picture is chosen, and pins are put in it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from nappy.draw.common.photo import read_photo
from nappy.draw.common.pyramid import Pyramid
from nappy.engine.words import capitalised
from nappy.errors import NappyError, naming
from nappy.formats.files import read_file
from nappy.formats.maps.pictures import ENDINGS, KINDS
from nappy.ui.widgets.basics import Dialog, ask_file, button, column, holding, label, row, size_to_fit, toned
from nappy.ui.widgets.photo_view import PhotoView
from nappy.ui.widgets.progress import Progress, Report

PANEL_WIDTH = 300
_MOUSE_HINT = "The wheel zooms and a drag pans. Drag a point to move it; arrow keys nudge it."


class PhotoDialog(Dialog):
    def __init__(self, parent: QWidget | None, heading: str, use: str) -> None:
        super().__init__(parent, heading)
        self._folder = Path.home()
        self.data = b""
        """The picture's file."""
        self.photo, self.progress, self.advice = PhotoView(), Progress(), label()
        self.use = button(use, self._use)
        self.progress.failed.connect(lambda error: self.advise(str(error), "bad"))
        self.photo.changed.connect(self.review)
        self.progress.changed.connect(self.review)

    def assess(self, photo: Pyramid | None) -> bool:
        """Give the advice, and say whether all is ready. Raises NappyError if the pins make no sense."""
        raise NotImplementedError

    def take(self, photo: Pyramid) -> None:
        raise NotImplementedError

    def lay_out(self, *above: QWidget | QLayout, below: Sequence[QWidget] = ()) -> None:
        """The dialog's own boxes go above and below the advice."""
        panel = holding(
            column(
                button("Choose a picture…", self._choose_file),
                *above,
                self.advice,
                *below,
                None,
                self.progress,
                row(button("Close", self.reject), self.use),
            )
        )
        panel.setFixedWidth(PANEL_WIDTH)
        controls = row(
            button("Zoom in", lambda: self.photo.zoom(1.6)),
            button("Zoom out", lambda: self.photo.zoom(1 / 1.6)),
            button("Fit", self.photo.fit),
            button("Start again", lambda: self.photo.start_again(self.photo.wanted)),
            label(_MOUSE_HINT, size=12),
        )
        controls.setStretch(controls.count() - 1, 1)
        picture = column(self.photo, controls)
        picture.setStretch(0, 1)
        self.setLayout(row(picture, panel, margin=8))
        size_to_fit(self, 1240, 820)

    def load(self, path: Path) -> None:
        self._folder = path.parent
        self.show_picture(path.name, partial(read_file, path))

    def show_picture(self, name: str, read: Callable[[], bytes]) -> None:
        def opened(report: Report) -> tuple[bytes, Pyramid]:
            data = read()
            with naming(name):
                photo = read_photo(data)
            report(0.8)
            return data, Pyramid(photo)

        def show(result: tuple[bytes, Pyramid]) -> None:
            self.data, photo = result
            self.photo.show_photo(photo)

        self.progress.run(f"Opening {name}…", opened, show)

    def review(self) -> None:
        """Brings the advice and the buttons into line with the pins and the boxes."""
        self.photo.name_edges([], sound=True)
        try:
            ready = self.assess(self.photo.photo)
        except NappyError as error:
            ready = False
            self.advise(f"{capitalised(str(error))}.", "bad")
            self.photo.name_edges([], sound=False)
        idle = not self.progress.worker.busy
        self.use.setEnabled(idle and ready)
        self.photo.setEnabled(idle)

    def advise(self, text: str, tone: str = "plain") -> None:
        self.advice.setText(text)
        toned(self.advice, tone)

    def _use(self) -> None:
        if photo := self.photo.photo:
            self.take(photo)

    def _choose_file(self) -> None:
        patterns = " ".join(f"*{ending} *{ending.upper()}" for ending in ENDINGS)
        kinds = f"{KINDS} ({patterns});;All files (*)"
        ask_file(self, "Choose a picture", self._folder, kinds, self.load)

    def done(self, result: int) -> None:
        self.progress.cancel()
        # A big scan is hundreds of megabytes, which should not wait for the garbage collector.
        self.photo.photo = None
        super().done(result)
