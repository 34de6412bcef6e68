"""Each setting has its effect, and a wrong one is refused with the way out."""

import inspect
import math
import re
from collections import Counter
from itertools import islice

import numpy
import pytest

from queenly import QueenlyError, compare, steps
from queenly.lessons.algorithms import ALGORITHMS


def on_three(algorithm, **settings):
    """No search solves 3×3, so each runs to its limit."""
    return list(steps(3, algorithm=algorithm, seed=1, settings=settings))


@pytest.mark.parametrize(
    "algorithm, settings, kind, times",
    [
        ("random-restart", {"restarts": 4}, "restart", 4),
        ("random-restart", {"restarts": numpy.int8(0)}, "stuck", 1),
        ("min-conflicts", {"picks": 2.0}, "pick", 6),
        ("genetic", {"generations": 7}, "generation", 7),
    ],
)
def test_a_limit_is_reached_and_the_search_gives_up(algorithm, settings, kind, times):
    told = on_three(algorithm, **settings)
    assert (Counter(step.kind for step in told)[kind], told[-1].kind) == (times, "give up")


@pytest.mark.parametrize("algorithm, more", [("sideways", {}), ("random-restart", {"restarts": 0})])
def test_sideways_is_the_most_equal_moves(algorithm, more):
    none, five = (len(on_three(algorithm, sideways=limit, **more)) for limit in (0, 5))
    assert five == none + 2 * 5  # Each is weighed, and then made.


def test_annealing_follows_its_schedule():
    told = on_three("annealing", temperature=2, cooling=0.5, cold=0.2)
    assert [step.temperature for step in told] == [2, 2, 1, 0.5, 0.25, None]


def test_a_population_breeds_as_it_is_told():
    start, bred, _ = on_three("genetic", population=5, tournament=5, mutation=0, generations=1)
    assert bred.population == (start.board,) * 5  # The fittest is both parents of every child.
    settings = {"population": 5, "generations": 3}
    assert compare(3, algorithms="genetic", settings=settings)[0]["failed_steps"] == 4 * 3


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if ALGORITHMS[name].settings])
def test_a_search_declares_just_its_arguments_and_runs_at_the_ends_of_their_ranges(name):
    declared = ALGORITHMS[name].settings
    _, _, *arguments = inspect.signature(ALGORITHMS[name].source[0]).parameters
    assert [setting.name for setting in declared] == arguments
    for end in ("least", "most"):
        settings = {setting.name: getattr(setting, end) for setting in declared}
        assert list(
            islice(steps(4, algorithm=name, settings=settings), 1 if name == "genetic" else 9)
        )


def test_compare_gives_each_setting_to_the_searches_that_have_it():
    names = ["backtracking", "sideways", "random-restart"]
    records = compare(4, algorithms=names, settings={"sideways": 0, "restarts": 3})
    changed = [record.get("settings") for record in records]
    assert changed == [None, {"sideways": 0}, {"restarts": 3}]


def test_without_settings_a_record_is_a_name_and_numbers_that_pandas_can_average():
    (record,) = compare(4, algorithms="sideways", seed=1)
    assert [key for key in record if not isinstance(record[key], int | float | None)] == [
        "algorithm"
    ]


@pytest.mark.parametrize(
    "algorithm, settings, words",
    [
        ("annealing", {"heat": 2}, "no setting 'heat'. The settings are: temperature, cooling, c"),
        ("hill-climbing", {"sideways": 2}, "a setting of sideways and random-restart."),
        ("genetic", {"mutation": 80}, "mutation must be a number from 0 to 1, not 80."),
        ("genetic", {"population": 9.5}, "a whole number from 2 to 1,000, not 9.5."),
        ("genetic", {"population": 2}, "tournament is 3, but must be no more than population"),
        ("annealing", {"temperature": 0.01}, "cold is 0.05, but must be no more than temperature"),
        ("annealing", {"cooling": math.nan}, "not nan."),
        ("sideways", {"sideways": 10**5000}, "not about 10**5000."),
    ],
)
def test_a_wrong_setting_is_refused_at_the_call(algorithm, settings, words):
    with pytest.raises(QueenlyError, match=re.escape(words)):
        steps(8, algorithm=algorithm, settings=settings)


@pytest.mark.parametrize("settings", [{"sideways": "5"}, {"sideways": True}, "sideways=5"])
def test_settings_are_a_dictionary_of_numbers(settings):
    with pytest.raises(TypeError, match="must be a"):
        steps(8, algorithm="sideways", settings=settings)
