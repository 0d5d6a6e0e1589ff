"""Breaks plain text into lines."""

from bisect import bisect_right

from nappy.draw.common.lettering import Style, text_width


def wrapped(text: str, style: Style, width: float) -> list[str]:
    """Breaks at spaces, and within a word only if it is wider than a whole line."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        if text_width(paragraph, style) <= width and "\t" not in paragraph:
            lines.append(paragraph)
            continue
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", style) <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            *whole, line = _pieces(word, style, width)
            lines += whole
        lines.append(line)
    return lines


def _pieces(word: str, style: Style, width: float) -> list[str]:
    pieces = []
    while word:
        cut = _letters_within(word[: int(width) + 1], style, width)
        pieces.append(word[:cut])
        word = word[cut:]
    return pieces


def _letters_within(word: str, style: Style, width: float) -> int:
    """At least one, however narrow the line."""
    if text_width(word, style) <= width:
        return len(word)
    return max(1, bisect_right(range(1, len(word)), width, key=lambda count: text_width(word[:count], style)))
