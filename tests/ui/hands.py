"""A referee's hands: real mouse and key events on the real window."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from nappy.formats.saves.archive import save_game
from nappy.ui.widgets.worker import QtWorker

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, ALT, CTRL = (
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.AltModifier,
    Qt.KeyboardModifier.ControlModifier,
)


class Hands:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder

    @property
    def screen(self):
        return self.window.play

    @property
    def game(self):
        return self.screen.client.game

    def settle(self):
        """Wait until no work is in hand."""
        window = self.window

        def idle():
            QApplication.processEvents()
            editor = window.editor_controller.editor
            owners = (window.play and window.play.client, editor and editor.document)
            lanes = [*window.findChildren(QtWorker), *(owner.worker for owner in owners if owner)]
            if busy := [worker for worker in lanes if worker.busy]:
                busy[0].wait()
            return not busy

        # What the last result shows is painted a turn of the loop later, and painting may start more work.
        while not (idle() and idle() and idle()):
            pass

    def open(self, game, name="game.nappy"):
        save_game(game, self.folder / name)
        self.window.open(self.folder / name)
        self.settle()
        self.screen.canvas.fit()
        self.settle()

    def press(self, words, within=None):
        """Click the visible button with these words on it."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        found = [
            b for b in buttons if words in (b.text().replace("&", ""), b.accessibleName()) and b.isVisible()
        ]
        assert found, f"no button {words!r} among {[b.text() for b in buttons if b.isVisible()]}"
        QTest.mouseClick(found[0], LEFT)
        self.settle()

    def key(self, key, keys=NO_KEYS):
        self.focus()
        QTest.keyClick(self.window.focusWidget() or self.window, key, keys)
        self.settle()

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def type(self, field, text, enter=False):
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def pick(self, listing, row):
        QTest.mouseClick(
            listing.viewport(), LEFT, NO_KEYS, listing.visualItemRect(listing.item(row)).center()
        )
        self.settle()

    def pixel(self, at, canvas=None):
        return (canvas or self.screen.canvas).view.to_screen(at).toPoint()

    def click(self, at, keys=NO_KEYS, canvas=None):
        canvas = canvas or self.screen.canvas
        QTest.mouseClick(canvas, LEFT, keys, self.pixel(at, canvas))
        self.settle()

    def double_click(self, at, canvas=None):
        canvas = canvas or self.screen.canvas
        self.click(at, canvas=canvas)
        QTest.mouseDClick(canvas, LEFT, NO_KEYS, self.pixel(at, canvas))
        QTest.mouseRelease(canvas, LEFT, NO_KEYS, self.pixel(at, canvas))
        self.settle()

    def hover(self, at, keys=NO_KEYS, held=Qt.MouseButton.NoButton, canvas=None):
        # QTest.mouseMove cannot hold a key down.
        canvas = canvas or self.screen.canvas
        pixel = QPointF(self.pixel(at, canvas))
        move = QMouseEvent(
            QEvent.Type.MouseMove, pixel, canvas.mapToGlobal(pixel), Qt.MouseButton.NoButton, held, keys
        )
        QApplication.sendEvent(canvas, move)
        self.settle()

    def pull(self, start, *way, keys=NO_KEYS, canvas=None):
        """Press and drag, but do not let go."""
        canvas = canvas or self.screen.canvas
        QTest.mousePress(canvas, LEFT, keys, self.pixel(start, canvas))
        for at in way:
            self.hover(at, keys, LEFT, canvas)

    def let_go(self, at, keys=NO_KEYS, canvas=None):
        canvas = canvas or self.screen.canvas
        QTest.mouseRelease(canvas, LEFT, keys, self.pixel(at, canvas))
        self.settle()

    def drag(self, start, *way, keys=NO_KEYS, canvas=None):
        self.pull(start, *way, keys=keys, canvas=canvas)
        self.let_go(way[-1], keys, canvas)

    def right_click(self, at, *choices):
        """Open the menu there and click down through its entries."""
        canvas, pixel = self.screen.canvas, self.pixel(at)
        QApplication.sendEvent(
            canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, pixel, canvas.mapToGlobal(pixel))
        )
        self.choose(QApplication.activePopupWidget(), *choices)

    def menu(self, title, *choices):
        menu = self.window.menus.menus[title]
        menu.popup(QPoint())
        self.choose(menu, *choices)

    def choose(self, menu, *choices):
        for words in choices:
            assert isinstance(menu, QMenu)
            texts = {action.text().replace("&", ""): action for action in menu.actions()}
            found = [action for text, action in texts.items() if text.startswith(words)]
            assert found, f"no entry {words!r} among {list(texts)}"
            below = found[0].menu()
            QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(found[0]).center())
            if menu := below:
                self.qtbot.waitUntil(menu.isVisible)
        self.settle()

    def centre(self, area):
        return self.screen.position.area_map[area].centre

    def counter(self, name):
        """Where a piece's counter stands on an area map."""
        id, canvas = self.screen.position.piece(name).id, self.screen.canvas
        (rect,) = (placed.rect for placed in canvas.placed() if id in placed.counter.ids)
        return canvas.view.to_table(rect.center())

    def dialog(self, kind):
        (found,) = (dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())
        return found
