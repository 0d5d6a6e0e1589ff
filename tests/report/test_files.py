import os
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from nappy.report.files import html, png


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(data.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.texts.append(data)


def test_every_text_stays_text_in_html_and_its_drawings(summary_saying, wordy_places):
    words = '<b>"Łódź" & Орша</b></svg>'
    page = Page(html(summary_saying(words)))
    # In a drawing, each change of alphabet starts a new element on a new line.
    text = "".join(page.texts).replace("\n", "")
    assert [place for place in wordy_places if f"{place} {words}" not in text] == []
    assert "b" not in page.tags
    assert ("aria-label", words) in page.attributes


def test_a_web_page_needs_no_other_file(summary_saying):
    data = html(summary_saying("x"))
    assert not {"script", "link", "img", "image"} & set(Page(data).tags)
    assert set(re.findall(rb"url\((#|\w*)", data)) == {b"#", b"data"}


def test_each_drawing_is_well_formed_and_clips_with_its_own_shapes(summary_saying):
    summary = summary_saying("x")
    text = html(replace(summary, blocks=summary.blocks * 2)).decode()
    drawings = re.findall(r"<svg.*?</svg>", text, re.DOTALL)
    ids = [[part.get("id") for part in ElementTree.fromstring(svg).iter("clipPath")] for svg in drawings]
    assert len(drawings) == 4 and ids[0]
    assert set(ids[0]).isdisjoint(ids[2])
    for svg, own in zip(drawings, ids, strict=True):
        assert set(re.findall(r"url\(#(.*?)\)", svg)) <= set(own)


def test_a_hatched_zone_does_not_clip_the_rest_of_the_map(summary_saying):
    svg = ElementTree.fromstring(
        re.search(r"<svg.*?</svg>", html(summary_saying("x")).decode(), re.DOTALL)[0]
    )
    outlines = [path.get("d") for clip in svg.iter("clipPath") for path in clip]
    spans = [[float(x) for x in re.findall(r"([-\d.]+),", outline)] for outline in outlines]
    assert spans and all(max(xs) - min(xs) > 800 for xs in spans)


@pytest.mark.slow
def test_a_png_is_the_whole_map_and_large(summary_saying):
    image = QImage.fromData(png(summary_saying("x").blocks[1].scene))
    assert image.width() > 3000
    assert 1.3 < image.width() / image.height() < 1.5


@pytest.mark.slow
def test_a_pdf_needs_no_display_and_no_running_application(pytestconfig):
    program = (
        "from nappy.engine.summary import Summary; from nappy.report.files import pdf;"
        "assert b'NappySerif' in pdf(Summary('Turn 4', '', ()))"
    )
    bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|QT_QPA", name)}
    subprocess.run([sys.executable, "-c", program], env=bare, cwd=pytestconfig.rootpath, check=True)
