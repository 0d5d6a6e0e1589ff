import pytest

from nappy.engine.words import capitalised, few, numbered, signed


def series(stem, *numbers):
    return [f"{stem} {number}" for number in numbers]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([], ""),
        (["Corps 1", "Fleet 1", "Guard"], "Corps 1, Fleet 1 and Guard"),
        (["Corps 1", "Corps 2", "Guard"], "Corps 1, Corps 2 and Guard"),
        (list("ABCDEF"), "A, B, C, D and 2 more"),
        (series("Infantry", 19, 20), "Infantry 19 and 20"),
        (series("Infantry", 24, *range(19, 24)), "Infantry 19–24"),
        (series("Infantry", 1, 2, 2, 4), "Infantry 1, 2, 2 and 4"),
        (series("Infantry", *range(1, 16, 2)), "Infantry 1, 3, 5, 7 and 4 more"),
        (["Corps 1", "Guard", "Corps 2", "Corps", "Guard"], "Corps 1 and 2; Guard; Corps; Guard"),
        ([*"ABCDE", *series("Corps", 1, 2, 3)], "A; B; C; D; and 4 more"),
    ],
)
def test_a_few_names_stand_for_many(names, words):
    assert few(names) == words


def test_numbered_names_are_all_given():
    assert numbered([*series("Corps", 1, 2, 3), "Corps", "Fleet 3"]) == "Corps 1, 2 and 3; Corps; Fleet 3"


def test_signs_and_capitals():
    assert [signed(number) for number in (3, 0, -2)] == ["+3", "0", "−2"]
    assert [capitalised(words) for words in ("the USA", "")] == ["The USA", ""]
