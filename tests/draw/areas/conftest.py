import pypdfium2
import pytest
from shapely import Point, box

from nappy.areas.area_map import Area, AreaMap, Stroke
from nappy.engine.summary import Picture, Summary
from nappy.plane import Caption
from nappy.report import files


@pytest.fixture(scope="session")
def isle():
    """Three lands and a port on an island, in a sea that covers it."""
    areas = (
        Area("Harbour", Point(700, 300).buffer(8), terrain="port", owner="Red"),
        Area("Westmark", box(100, 100, 400, 500), owner="Blue", notes={"income": 17, "capital": True}),
        Area("Eastmark", box(400, 140, 700, 500), owner="Red"),
        Area("Little <b>&</b> Ухта", box(400, 100, 700, 140)),
        Area("Great Sea", box(0, 0, 900, 600), terrain="sea"),
    )
    river = Stroke("river", box(120, 130, 380, 130.1).exterior, "Wend")
    return AreaMap(
        900, 600, areas, credit="After a survey", strokes=(river,), captions=(Caption("Far", (60, 560)),)
    )


@pytest.fixture
def printed():
    """The first page of a PDF of a scene."""

    def page(scene, focus=None):
        return pypdfium2.PdfDocument(files.pdf(Summary("Map", "", (Picture(scene, focus),))))[0]

    return page
