import pytest
from shapely import LineString, box

from nappy.engine.scene import Line, Marker, Note, Scene, Zone
from nappy.engine.summary import Band, Chart, Column, Figures, Heading, Listing, Picture, Row, Summary, Text
from nappy.table.tabletop import Place, River, Road, Tabletop, Terrain


@pytest.fixture
def summary_saying():
    """Makes a summary with every kind of block, and the given words in each place that takes any."""

    def summary(words):
        tabletop = Tabletop(
            72,
            48,
            roads=(Road(LineString([(0, 20), (72, 26)])),),
            rivers=(River("major-river", LineString([(30, 0), (34, 48)]), 1, "Niemen"),),
            terrain=(Terrain("woods", box(40, 30, 60, 44)), Terrain("marsh", box(4, 4, 20, 14))),
            places=(Place(f"place {words}", "town", (48, 24)),),
            name=words,
            credit=f"credit {words}",
        )
        scene = Scene(
            tabletop,
            sides=("French",),
            markers=(Marker(1, (20, 36), "barrel", 0, f"piece {words}", status="out", ghost=True),),
            zones=(Zone(box(0, 10, 30, 30), "range"), Zone(box(50, 2, 70, 18), "cut-range")),
            lines=(Line(((0, 20), (20, 36)), "gap"),),
            notes=(Note((50, 10), f"note {words}", "limit"),),
        )
        blocks = (
            Figures(((f"caption {words}", f"figure {words}"),)),
            Picture(scene),
            Heading(f"heading {words}"),
            Listing(
                (Column(f"column {words}"),), (Band(f"band {words}"), Row((f"cell {words}",), strong=True))
            ),
            Text(f"text {words}"),
            Chart(f"chart {words}", (1, 2), ((f"series {words}", (3, 4)),)),
        )
        return Summary(f"title {words}", f"subtitle {words}", blocks)

    return summary


@pytest.fixture
def wordy_places():
    """The word that opens each text of such a summary."""
    on_the_map = ("place", "piece", "note", "credit")
    in_a_listing = ("column", "band", "cell")
    return (
        *on_the_map,
        *in_a_listing,
        "title",
        "subtitle",
        "caption",
        "figure",
        "heading",
        "text",
        "chart",
        "series",
    )
