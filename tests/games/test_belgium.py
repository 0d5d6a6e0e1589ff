"""Belgium 1815, which is data alone."""

import pytest

from nappy import catalog
from nappy.formats.maps.files import load_board
from nappy.mapedit.table.check import check
from nappy.mapedit.table.snapping import road_exits

SCENARIO = catalog.find_scenario("belgium-1815")


def test_the_map_is_sound_and_its_links_and_sources_are_at_road_exits():
    table = load_board(SCENARIO.map).tabletop
    assert check(table) == []
    assert {end for link in table.links for end in link.ends} <= set(road_exits(table))
    assert {source.at for source in table.sources} <= set(road_exits(table))
    assert (len(table.sections), {section.north for section in table.sections}) == (6, {0, 90, 270})


@pytest.mark.slow
def test_everyone_starts_in_supply_and_out_of_contact():
    game = catalog.new_game(SCENARIO.id)
    shown = game.rules.standing(game.position)
    assert [piece["name"] for piece in shown["pieces"] if not piece["in_supply"]] == []
    assert (shown["contacts"], shown["date"]) == ([], "15 June 1815, 04:00")
    assert shown["score"] == {"French": 0, "Anglo-Allied": 27, "Prussian": 16}


@pytest.mark.slow
def test_the_example_is_played_through_to_an_allied_win():
    game = catalog.example_game(SCENARIO)
    shown = game.rules.standing(game.position)
    assert [(battle["turn"], battle["result"]["winner"]) for battle in shown["battles"]] == [
        (2, "French"),
        (10, "French"),
        (10, None),
        (23, "Anglo-Allied"),
    ]
    assert [message["status"] for message in shown["messages"]] == ["delivered"] * 8 + ["riding"]
    assert all(piece["in_supply"] for piece in shown["pieces"] if piece["formation"] == "Imperial Guard")
    assert shown["score"] == {"French": 12, "Anglo-Allied": 21, "Prussian": 6}
    assert (shown["turn"], shown["winners"]) == (24, ["Anglo-Allied", "Prussian"])
