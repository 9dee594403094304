"""How the character looks in each movement mode: as the player, a ghost, another racer and a statue."""

from itertools import pairwise
from math import dist

import pytest

from engine.geometry import above, mix, subtract
from engine.rotation import place, shortest_turn
from engine.tilted import UP, ZERO, unit
from game.replay.recorder import record
from game.sim.hanging import HANDS_METRES
from game.sim.state import ModeId
from game.view.actor import Actor
from game.view.avatar import is_limb, lowest_point
from game.view.characters import CHARACTERS
from game.view.statues import statue
from tests.game.view import move_runs as runs

RUNS = (
    *(runs.long_leap, runs.dive_from_somersault, runs.dive_at_wall, runs.slide_and_kick),
    *(runs.zip_ride, runs.rope_swing, runs.throw),
)
BODY, HEAD, LEFT_HAND, RIGHT_HAND = 0, 1, 8, 9  # among the yellow block's parts


def acted(play, mode=None, character="yellow"):
    """The actor after each tick of a run, or of those in a mode once it has taken up the stance."""
    actor = Actor(character, play.states[0], 0.0)
    for state in play.states[1:]:
        actor.follow(play.course, state)
        if mode is None or (state.progress.mode == mode and actor.pose.stance_weight > 0.99):
            yield actor


def spine(part):
    return place(ZERO, part.rotation, UP)


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS[:4])
def test_no_limb_leaps_as_one_stance_follows_another(run):
    shown = [
        [subtract(part.position, actor.feet(blend)) for part in actor.draw(blend)]
        for actor in acted(run())
        for blend in (0.5, 1.0)
    ]
    assert (
        max(dist(a, b) for before, after in pairwise(shown) for a, b in zip(before, after, strict=True)) < 0.5
    )


@pytest.mark.parametrize(("run", "turns"), [(runs.long_leap, 2), (runs.dive_from_somersault, 1)])
def test_a_double_jump_and_a_roll_each_turn_head_over_heels_unless_cut_short_early(run, turns):
    leans = [actor.pose.lean for actor in acted(run())]
    assert sum(shortest_turn(*pair) for pair in pairwise(leans)) == pytest.approx(-360 * turns, abs=1)


def test_a_dive_lies_flat_about_the_middle_of_the_body():
    bodies = [(actor.draw(1.0)[BODY], actor.feet(1.0)) for actor in acted(runs.long_leap(), ModeId.DIVE)]
    assert len(bodies) > 20
    for body, feet in bodies:
        assert spine(body)[2] < -0.9 and dist(body.position, above(feet, 0.65)) < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("character", CHARACTERS)
def test_nobody_dives_or_rolls_into_the_floor_or_far_into_a_wall(character):
    for actor in acted(runs.dive_at_wall(), character=character):
        if actor.state.progress.mode:
            parts = actor.draw(1.0, "wizard")
            parts.append(statue(character, "", actor.feet(1.0), actor.pose))
            assert min(map(lowest_point, parts)) > -1e-6
            assert min(part.position[2] for part in actor.draw(1.0) if is_limb(part)) > -4.15


def test_a_slide_has_its_hands_on_the_wall_and_a_kick_turns_away():
    play = runs.slide_and_kick()
    hands = [actor.draw(1.0)[LEFT_HAND].position[2] for actor in acted(play, ModeId.WALL)]
    assert hands == pytest.approx([-2.9] * len(hands), abs=0.1) and hands
    yaws = [actor.pose.yaw for actor in acted(play, ModeId.WALL_KICK)]
    assert abs(shortest_turn(yaws[-1], 180)) < 10


@pytest.mark.slow
@pytest.mark.parametrize(("run", "mode"), [(runs.zip_ride, ModeId.ZIPLINE), (runs.rope_swing, ModeId.ROPE)])
def test_the_hands_are_on_the_line(run, mode):
    gaps = []
    for actor in acted(run(), mode):
        parts = actor.draw(1.0)
        hands = mix(parts[LEFT_HAND].position, parts[RIGHT_HAND].position, 0.5)
        gaps.append(dist(hands, above(actor.feet(1.0), HANDS_METRES)))
    assert len(gaps) > 100 and max(gaps) < 0.06


def test_a_swing_lies_along_the_rope_and_never_turns_round():
    play = runs.rope_swing()
    top = play.course.piece(1).line_at(0)[0]
    widest = 0.0
    for actor in acted(play, ModeId.ROPE):
        rope = unit(subtract(top, above(actor.feet(1.0), HANDS_METRES)))
        assert dist(spine(actor.draw(1.0)[BODY]), rope) < 0.2 and abs(actor.pose.yaw) < 1
        widest = max(widest, rope[2])
    assert widest > 0.8


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS)
def test_a_ghost_and_a_statue_are_posed_as_the_player_was(run):
    play = run()
    replay = record(play.course, play.commands)
    ghost = Actor("yellow", play.states[0], 0.0)
    for actor in acted(play):
        ghost.follow(play.course, replay.track.state_at(actor.state.tick, actor.state.rules))
        if actor.state.tick % 5 == 0:
            body, head = actor.draw(1.0)[:2]
            assert dist(ghost.draw(1.0)[HEAD].position, head.position) < 0.06
            assert dist(spine(statue("yellow", "", actor.feet(1.0), actor.pose)), spine(body)) < 0.15


@pytest.mark.parametrize("mode", [ModeId.DOUBLE_JUMP, ModeId.DIVE, ModeId.ROLL])
def test_winding_a_replay_to_the_middle_of_a_move_shows_its_pose(mode):
    play = runs.long_leap()
    played = next(acted(play, mode))
    wound = Actor("yellow", played.state, 0.0)
    wound.settle(play.course)
    assert dist(wound.draw(1.0)[HEAD].position, played.draw(1.0)[HEAD].position) < 0.35


def test_a_double_jump_leaves_a_ring_where_it_began():
    view = next(
        v for v in runs.watched(runs.long_leap()) if v.actor.state.progress.mode == ModeId.DOUBLE_JUMP
    )
    start = view.actor.last_state.body.position
    specks = [speck.position for speck in view._particles.draw(view.actor.state.tick + 8)]
    assert len(specks) == 18 and all(abs(dist(speck, start) - 0.7) < 0.01 for speck in specks)


def test_a_slide_raises_dust_at_the_hands():
    view = next(
        v
        for v in runs.watched(runs.slide_and_kick())
        if v.actor.state.mode_ticks == 20 and v.actor.state.progress.mode
    )
    specks = view._particles.draw(view.actor.state.tick)
    assert len(specks) > 3 and all(speck.position[2] < -2.7 for speck in specks)
