import os

import numpy as np
import pytest

from nappy.formats.maps.files import board_of
from nappy.formats.saves import surveys
from nappy.formats.saves.surveys import SurveyFolder
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.obstacles import Obstacles
from tests.table.tables import random_table, table

ENEMY = Obstacles(((12, 12),))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "surveys"


def opened(folder, tabletop):
    """Whether it had to be surveyed, and what it measures."""
    board = board_of(tabletop)
    board.keep_survey_in(SurveyFolder(folder))
    pathfinder = board.survey.pathfinder(obstacles=ENEMY)
    measured = pathfinder.route((1, 2), (23, 20)), pathfinder.reach((1, 2), 30).wkb
    surveyed = board.survey.arrays.unsaved
    board.warm()
    return surveyed, measured


def small_arrays():
    arrays = MeshArrays()
    arrays.get_or_make("links", lambda: (np.arange(5), np.ones(3)))
    return arrays


@pytest.mark.parametrize("tabletop", [random_table(2), table(width=24, height=24)], ids=["rough", "bare"])
def test_a_map_is_surveyed_once_and_measures_the_same_ever_after(folder, tabletop):
    (first, measured), (again, remembered) = opened(folder, tabletop), opened(folder, tabletop)
    assert (first, again) == (True, False)
    assert measured[0].cost > 20
    assert remembered == measured


def test_a_corrected_map_is_surveyed_again(folder):
    opened(folder, random_table(2))
    assert opened(folder, random_table(3))[0]


def test_another_nappy_believes_no_survey_of_this_one(folder, monkeypatch):
    SurveyFolder(folder).save("map", small_arrays())
    assert SurveyFolder(folder).load("map").by_name
    monkeypatch.setattr(surveys.shapely, "__version__", "99")
    assert not SurveyFolder(folder).load("map").by_name


def test_a_damaged_survey_is_whole_or_is_not_used(folder):
    store = SurveyFolder(folder)
    store.save("map", small_arrays())
    [path] = folder.iterdir()
    good, refused = path.read_bytes(), 0
    for place in range(len(good)):
        for damaged in (good[:place], good[:place] + bytes([good[place] ^ 0x40]) + good[place + 1 :]):
            path.write_bytes(damaged)
            by_name = {name: array.tolist() for name, array in store.load("map").by_name.items()}
            assert by_name in ({}, {"links-0": [0, 1, 2, 3, 4], "links-1": [1, 1, 1]})
            refused += not by_name
    assert refused > len(good)


def test_a_folder_that_cannot_be_made_costs_only_time(folder):
    folder.write_text("in the way")
    assert opened(folder, random_table(2)) == opened(folder, random_table(2))
    assert folder.read_text() == "in the way"


def test_only_the_maps_last_opened_are_kept(folder):
    for day, name in enumerate("abcd"):
        known = set(folder.glob("*"))
        SurveyFolder(folder).save(name, small_arrays())
        [new] = set(folder.glob("*")) - known
        os.utime(new, (day, day))
    SurveyFolder(folder).load("a")
    SurveyFolder(folder).save("e", small_arrays())
    assert [name for name in "abcde" if SurveyFolder(folder).load(name).by_name] == list("acde")
