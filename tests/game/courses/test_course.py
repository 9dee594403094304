"""Every kind of course can be sent to another process."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from game.play.games import GAMES, find_game
from game.sim.command import steer
from game.solver.solve import solve
from tests.bots import Trace


@pytest.mark.parametrize("name", GAMES)
def test_a_course_that_has_been_played_pickles_and_plays_the_same(name):
    course, leap = find_game(name, 3).course, steer(0.3, -1, jump=True)
    states = Trace(course).play(leap, 200).states
    copy, state = pickle.loads(pickle.dumps((course, states[100])))
    assert Trace(copy, state).play(leap, 100).states == states[100:]


@pytest.mark.slow
def test_a_course_is_solved_in_another_process():
    course = find_game("spinner").course
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        report = pool.submit(solve, course).result(timeout=60)
    assert report.beatable and report == solve(course)
