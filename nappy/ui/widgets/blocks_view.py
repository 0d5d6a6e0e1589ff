"""A summary's headings, text, figures, tables and charts, shown in a panel."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from nappy.draw.common.chart import paint_chart
from nappy.draw.common.palette import CARD
from nappy.engine.summary import Band, Block, Chart, Figures, Heading, Listing, Text
from nappy.ui.widgets.basics import TEXT_SIZE, column, empty, holding, label, title, toned

_FIGURES_A_ROW = 2


class BlocksView(QWidget):
    def __init__(self, size: int = TEXT_SIZE) -> None:
        super().__init__()
        self.blocks: Sequence[Block] = ()
        self._size, self._column = size, column()
        self.setLayout(self._column)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        if tuple(blocks) != self.blocks:
            self.blocks = tuple(blocks)
            empty(self._column)
            for block in blocks:
                self._column.addWidget(self._widget(block))

    def text(self) -> str:
        return "\n".join(words.text() for words in self.findChildren(QLabel) if words.isVisibleTo(self))

    def _widget(self, block: Block) -> QWidget:
        match block:
            case Heading():
                return title(block.text, self._size + 4)
            case Text() if block.tone:
                toned(words := label(block.text, self._size, bold=True), block.tone)
                return words
            case Text():
                return label(block.text, self._size - block.quiet)
            case Figures():
                return self._figures(block)
            case Listing():
                return self._listing(block)
        assert isinstance(block, Chart), "a map belongs on the canvas"
        return _ChartView(block, self._size / TEXT_SIZE)

    def _figures(self, block: Figures) -> QWidget:
        grid = _grid(10, 4)
        for index, (caption, figure) in enumerate(block.items):
            pair = column(title(figure, round(self._size * 1.7)), label(caption, self._size - 1), None)
            pair.setSpacing(0)
            grid.addLayout(pair, *divmod(index, _FIGURES_A_ROW))
            grid.setColumnStretch(index % _FIGURES_A_ROW, 1)
        return holding(grid)

    def _listing(self, block: Listing) -> QWidget:
        """A column of short cells takes what it needs, and the others share the rest."""
        grid, rows = _grid(9, 2), [row for row in block.rows if not isinstance(row, Band)]
        lengths = [max((len(row.cells[i]) for row in rows), default=0) for i in range(len(block.columns))]
        wraps = [
            not c.numeric and (n > 14 or n == max(lengths))
            for c, n in zip(block.columns, lengths, strict=True)
        ]

        def place(cells: Sequence[str], line: int, size: int, bold: bool) -> None:
            for index, (text, heading) in enumerate(zip(cells, block.columns, strict=True)):
                cell = label(text, size, bold, wraps[index])
                across = Qt.AlignmentFlag.AlignRight if heading.numeric else Qt.AlignmentFlag.AlignLeft
                cell.setAlignment(across | Qt.AlignmentFlag.AlignTop)
                grid.addWidget(cell, line, index)
                grid.setColumnStretch(index, min(lengths[index], 40) * wraps[index])

        if any(heading.title for heading in block.columns):
            place([heading.title for heading in block.columns], 0, self._size - 2, True)
        for line, row in enumerate(block.rows, 1):
            if isinstance(row, Band):
                toned(band := label(row.text, self._size - 1, bold=True), "plain")
                grid.addWidget(band, line, 0, 1, -1)
            else:
                place(row.cells, line, self._size, row.strong)
        return holding(grid)


def _grid(across: int, down: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(across)
    grid.setVerticalSpacing(down)
    return grid


class _ChartView(QWidget):
    def __init__(self, chart: Chart, zoom: float) -> None:
        super().__init__()
        self._chart, self._zoom = chart, zoom
        self.setFixedHeight(round(200 * zoom))
        self.setAccessibleName(chart.title)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(CARD))
            painter.scale(self._zoom, self._zoom)
            room = QRectF(0, 0, self.width() / self._zoom, self.height() / self._zoom)
            paint_chart(painter, self._chart, room.adjusted(6, 6, -8, -2))
