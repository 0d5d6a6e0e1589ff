"""The ruler, on tables that stand apart."""

import json

from nappy import catalog
from tests.tables import feature, geojson, road


def test_the_ruler_takes_a_link_and_lays_no_tape_over_an_aisle(hands, tmp_path):
    link = feature("link", "LineString", [(24, 9), (30, 9)], name="Namur road", length=4)
    tables = [{"name": "A", "bbox": [0, 0, 24, 18]}, {"name": "B", "bbox": [30, 0, 60, 18]}]
    document = json.loads(geojson(road((0, 9), (24, 9)), road((30, 9), (60, 9)), link, size=(60, 18)))
    (tmp_path / "map.geojson").write_text(json.dumps(document | {"tables": tables}))
    (tmp_path / "roster.csv").write_text("name,side,kind,x,y\nA,Red,infantry,10,9\nB,Blue,infantry,40,9\n")
    hands.open(catalog.new_game("tabletop", map=tmp_path / "map.geojson", pieces=tmp_path / "roster.csv"))
    panel = hands.screen.ruler.panel
    hands.press("Ruler")
    hands.click((10, 9))
    hands.hover((27, 15))
    assert panel.words.text() == "There is no ground off the tables."
    hands.click((40, 9))
    assert [row[2] for row in panel.figures.rows] == ["over an aisle", "blocked", '28.0"', '28.0"']
    assert panel.words.text() == '14.0" by road, then 4.0" by the link Namur road, then 10.0" by road.'
