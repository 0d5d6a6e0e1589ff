"""Small campaigns for tests: French against British and Prussian, along one road with three towns."""

import json

from nappy import catalog
from nappy.engine.pieces import RosterRow
from nappy.formats.maps.files import read_board
from tests.tables import HIGHWAY, geojson, piece, place

TOWNS = (place("Mons", 30, 36), place("Mill", 72, 36), place("Wavre", 120, 36))
ALLIES = [{"sides": ["British", "Prussian"]}]
ARMIES = (
    piece("Foy", "infantry", 10, commander="Ney"),
    piece("Picton", "infantry", 100, side="British", commander="Wellington"),
    piece("Ziethen", "infantry", 140, side="Prussian", commander="Blücher"),
)


def map_of(*features, **more):
    return json.dumps(json.loads(geojson(HIGHWAY, *(features or TOWNS))) | more).encode()


def campaign(*pieces, armies=ARMIES, table=None, **options):
    cells = ({column: str(cell) for column, cell in row.items()} for row in (*armies, *pieces))
    rows = [RosterRow(number, row) for number, row in enumerate(cells, 2)]
    return catalog.blank_game(read_board(table or map_of()), "tabletop", options=options, roster=rows)
