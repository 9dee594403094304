"""Placing, picking and shaping zip lines, ropes, launchers and critters. Guides are held to real runs."""

from dataclasses import replace

import pytest
from pytest import approx

from engine.geometry import above, add, level_distance, mix
from game.courses.plan import Plan
from game.editor.air_moves import CHAINS, longest_flight
from game.editor.brushes import new_piece
from game.editor.guides import guide
from game.editor.jump_arcs import arcs
from game.editor.layout import Layout, Ray
from game.editor.placing import drop_spot
from game.editor.scaling import scaled_selection
from game.editor.snapping import Snap
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Motion
from game.sim.state import EventKind
from tests.game.editor.drafts import workspace_for
from tests.game.sim.moves import AHEAD, ALL, Play, course, piece
from tests.maker import Maker, course_file

START = piece("platform", 0.0, -0.5, 0.0, size=(8.0, 1.0, 8.0))
FAR = piece("platform", 4.0, 1.5, -14.0, size=(6.0, 1.0, 6.0))
PAD = piece("launcher", 0.0, 0.15, 0.0, target=(3.0, 0.0, -16.0))
LINE = piece("zipline", 0.0, 2.4, 0.0, end=(2.0, 1.0, -12.0))


@pytest.fixture
def maker(tmp_path, no_solver):
    with Maker(course_file(tmp_path, START, FAR, piece("finish", 40.0, 1.5, 0.0))) as maker:
        yield maker


def guide_in(played, index=1):
    layout = Layout(played.plan)
    return guide(layout.pieces[index], layout, (), 0, 0.0)


def landing(played):
    play = Play(played).hold(IDLE, 30)
    return play.until(IDLE, lambda state: state.body.ground is not None and state.held is None).position


@pytest.mark.slow
@pytest.mark.parametrize("brush", ["Launcher", "Zip line"])
def test_a_click_and_a_drag_make_a_ride_that_lands_on_the_platform_under_the_pointer(maker, brush):
    maker.send(click=brush)
    maker.click((0, 0, -2))
    maker.drag(maker.handle("point", 0).centre, (4, 2, -14))
    assert any(text.startswith("lands 1") for text in maker.state["texts"])
    play = Play(course(*maker.pieces[1:])).hold(AHEAD, 10)
    if brush == "Zip line":
        play.jump(IDLE)
    play.until(AHEAD, lambda state: state.progress.mode).until(IDLE, lambda state: state.body.ground == 1)
    assert level_distance(play.position, (4, 2, -14)) < 0.5


@pytest.mark.slow
def test_the_diamonds_set_a_launchers_height_and_a_ropes_length_and_lines_are_easy_to_click(maker):
    maker.send(click="Launcher")
    maker.click((2, 0, -2))
    peak = maker.handle("height", 1).centre
    maker.drag(peak, above(peak, -2))
    assert maker.pieces[-1].height == 3
    maker.place("rope", (-6, 0, -8))
    top, end = maker.pieces[-1].line_at(0)
    maker.press("escape")
    x, y = maker.at(mix(top, end, 0.5))
    maker.click((x + 7, y))
    maker.drag(end, above(end, 7))
    assert maker.pieces[-1].line_at(0) == (top, approx(above(top, -1)))
    maker.place("zipline", (-3, 0, 2))
    before = maker.pieces[-1]
    on_line = mix(*before.line_at(0), 0.6)
    maker.drag(on_line, add(on_line, (-2, 0, 0)))
    assert maker.pieces[-1] == replace(before, position=(-5, 3.2, 2))


@pytest.mark.slow
def test_a_target_is_dropped_where_it_is_shown_when_the_launcher_and_its_deck_both_turn(tmp_path, no_solver):
    deck = replace(START, id="deck", spin=30.0)
    with Maker(
        course_file(tmp_path, deck, FAR, replace(PAD, parent="deck", spin=-20.0, target=(0.0, 0.0, -3.0)))
    ) as maker:
        maker.send(click="Time")
        maker.workspace.select([2])
        maker.send()
        maker.drag(maker.handle("point", 0).centre, (4, 2, -14))
        tick = maker.workspace.tick
        assert tick and maker.workspace.layout.pieces[2].target_at(tick) == approx((4, 2, -14), abs=0.36)


@pytest.mark.slow
def test_a_critter_stays_on_its_floor_and_the_palette_has_a_one_way_platform(maker):
    maker.place("critter", (2, 0, -2))
    assert maker.pieces[-1].position[1] == 0.55 and maker.pieces[-1].path.points == ((-4, 0, 0),)
    maker.place("one_way", (-7, 0, -8))
    assert maker.pieces[-1].is_one_way


def placed(brush, *pieces):
    """A new piece as a click on the middle of the start places it."""
    ray = Ray((0.0, 9.0, 0.0), (0.0, -1.0, 0.0), 99.0)
    return drop_spot(new_piece(brush), ray, Layout(Plan(pieces=(START, *pieces))), 0, 0.0, Snap()).piece


def test_a_one_way_platform_goes_a_jump_above_the_floor():
    play = Play(course(placed("one_way"))).jump(IDLE).hold(IDLE, 60)
    assert play.position[1] == approx(2)


@pytest.mark.parametrize("brush", ["launcher", "zipline"])
@pytest.mark.parametrize("position", [(0.0, -0.5, -11.0), (3.0, -3.5, -25.0)])
def test_a_new_ride_is_aimed_at_an_island_that_is_nearer_or_further_than_usual(brush, position):
    island = piece("platform", *position)
    ride = placed(brush, island, piece("platform", 9.0, -0.5, -16.0))
    shown = guide(ride, Layout(Plan(pieces=(START, island))), (), 0, 0.0)
    assert shown.outcome == "clear" and level_distance(shown.way[-1], position) < 1.1
    assert placed(brush) == replace(new_piece(brush), position=ride.position)


@pytest.mark.slow
def test_a_guides_label_covers_neither_the_ball_nor_the_diamond(maker):
    maker.send(click="Launcher")
    maker.click((0, 0, 0))
    for z in -3.0, -6.0, -9.0, -12.0:
        maker.workspace.set_field(("target",), (0.0, 3.0, z))
        maker.send(), maker.send()
        label = maker.editor.ui.page.sheets[-1].rect
        assert label.height < 30
        for handle in maker.handle("point", 0), maker.handle("height", 1):
            assert not label.grown(8).holds(*maker.at(handle.centre))


@pytest.mark.slow
def test_abilities_and_laps_are_set_by_clicks_and_a_test_run_dives_from_the_start_and_from_here(maker):
    maker.place("checkpoint", (4, 2, -14))
    maker.press("escape")
    for label in "Abilities dive", "Abilities wall jump", "Abilities double jump", "Abilities wall jump":
        maker.tap(label)
    maker.type("Laps", "3")
    draft = maker.workspace.draft
    assert (draft.plan.abilities, draft.plan.laps) == (("double_jump", "dive"), 3)
    for label in "Play", "Play here":
        maker.send(click=label)
        maker.send(ticks=5)
        assert maker.send(keys=["c"], ticks=3)["movement"] == "dive"
        maker.send(keys=["c"], click="Back to editor")
        assert maker.press("c") and maker.workspace.draft is draft


@pytest.mark.parametrize(("yaw", "way"), [(0, (0, -16)), (90, (-16, 0)), (180, (0, 16))])
def test_a_new_launcher_or_zip_line_points_away_from_the_camera(yaw, way):
    assert new_piece("launcher", yaw).target[::2] == new_piece("zipline", yaw).end[::2] == way


def test_ends_and_targets_follow_a_turn_a_scale_a_prefab_and_a_repeat(tmp_path):
    workspace, said = workspace_for(course_file(tmp_path, PAD, LINE))
    workspace.select([0, 1])
    workspace.quarter_turn()
    workspace.edit(scaled_selection, 2.0)
    workspace.make_prefab()
    workspace.quarter_turn()
    workspace.start_repeat()
    workspace.repeat = workspace.repeat._replace(copies=1, turn=90.0)
    workspace.finish_repeat()
    pieces = workspace.draft.plan.pieces
    assert [pad.target for pad in pieces[::2]] == [(-6, 0, 32), (32, 0, 6)] and not said
    assert [line.end for line in pieces[1::2]] == [(-4, 2, 24), (24, 2, 4)]


@pytest.mark.parametrize(
    "pieces",
    [
        [PAD],
        [PAD, piece("platform", 2.0, 3.0, -13.0, size=(6.0, 0.5, 6.0))],
        [PAD, piece("platform", 0.0, 3.0, -3.0, size=(6.0, 0.3, 3.0), one_way=True)],
        [
            replace(PAD, parent="deck"),
            piece("zone", 0.0, 50.0, 0.0, id="deck", motion=Motion((4.0, 0.0, 0.0))),
        ],
        [LINE],
        [replace(LINE, end=(2.0, -1.2, -12.0)), piece("platform", 0.0, -0.5, -10.0, size=(9.0, 1.0, 4.0))],
    ],
)
def test_a_guide_ends_where_the_ride_does(pieces):
    played = course(*pieces, spawn=(0.0, 0.3 if pieces[0].kind == "launcher" else 0.0, 0.0))
    shown = guide_in(played)
    assert shown.blocker is None and shown.way[-1] == approx(landing(played), abs=0.5)


@pytest.mark.parametrize("ride", [PAD, LINE])
@pytest.mark.parametrize("kind", ["platform", "hazard"])
def test_a_guide_names_what_blocks_it_and_says_if_there_is_nothing_to_land_on(ride, kind):
    blocked = guide_in(course(ride, piece(kind, 0.0, 5.0, -8.0, size=(9.0, 10.0, 1.0))))
    assert (blocked.blocker, blocked.words) == (2, "blocked by piece 3")
    assert blocked.way[-1][2] == approx(-7.1, abs=0.1)
    assert guide_in(course(ride, floor=8)).words == "nothing to land on"


@pytest.mark.slow
def test_a_ropes_ring_is_as_far_as_the_best_leap_from_a_full_swing():
    rope = new_piece("rope")
    played = course(replace(rope, position=(0.0, rope.rest_height + 0.6, 0.0)))
    swing = Play(played).jump(IDLE).until(IDLE, lambda state: state.held is not None)
    swing.hold(lambda state: steer(0, state.body.velocity[2] or -1), 900)
    furthest = 0.0
    for state in swing.states[-200::3]:
        if state.body.velocity[2] < 0 and state.body.position[2] < 0:
            leap = Play(played)
            leap.states = [state]
            leap.jump().until(
                AHEAD, lambda state: state.body.position[1] < 0.6 or state.body.ground is not None
            )
            furthest = max(furthest, -leap.position[2])
    assert guide_in(played).rings[0].radius == approx(furthest, rel=0.08)


@pytest.mark.parametrize("chain", CHAINS)
def test_the_longest_flight_is_what_its_timings_give_in_play(chain):
    played = course(floor=8, abilities=ALL)
    flight = longest_flight(played.physics, played.physics.jump, 0.0, chain)
    play = Play(played).hold(AHEAD, 30)
    start = play.position
    play.jump()
    for move, leg in zip(chain, flight.legs, strict=False):
        play.hold(AHEAD, round(leg.seconds * 60) - 1)
        play.dive() if move == "dive" else play.jump()
    play.rise().until(AHEAD, lambda state: state.body.position[1] < 0)
    assert level_distance(start, play.position) == approx(flight.metres, rel=0.04)
    assert (EventKind.DOUBLE_JUMP in play.kinds) == ("double_jump" in chain)


@pytest.mark.parametrize(
    ("gap", "abilities", "gives", "words"),
    [
        (3, ALL, None, "easy, 3.0 m"),
        (9, ("wall_jump",), None, "out of reach, 9.0 m"),
        (7, ALL, None, "double jump: easy, 7.0 m"),
        (9, ("dive",), None, "dive: hard, 9.0 m"),
        (15, ALL, None, "double jump and dive: hard, 15.0 m"),
        (6, (), "dive", "hard, 6.0 m"),
        (9, (), "low_gravity", "with a power-up: easy, 9.0 m"),
    ],
)
def test_a_jumps_arc_names_the_moves_that_make_it_easiest(gap, abilities, gives, words):
    lent = [piece("powerup", 0.0, 1.0, 0.0, gives=gives)] if gives else []
    layout = Layout(Plan(pieces=(START, *lent), abilities=abilities))
    target = replace(START, position=(0.0, -0.5, -8.0 - gap))
    assert [arc.words for arc in arcs(target, layout, (), [(0.0, 0.0, 0.0)])] == [words]
