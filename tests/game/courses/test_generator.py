"""The generator's promises, checked from the finished plan alone: none of its own measuring is used."""

import datetime
import math
from functools import cache
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES, daily, generate
from game.courses.generator.sections import CLIMBS, FINALES, IDEAS, OPENERS
from game.courses.generator.themes import THEMES
from game.courses.reader import parse_plan
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.palette import rgb
from game.sim.command import IDLE, steer
from game.sim.physics import BODY_HEIGHT, Physics
from game.sim.state import EventKind
from game.sim.step import start, step
from game.solver.solve import solve

SEEDS = range(10)
MOST_REACH = {"easy": 0.60, "normal": 0.75, "hard": 0.90}
SECTIONS = (*OPENERS, *CLIMBS, *IDEAS, *FINALES)
SECTION_NAMED = {name: section for section in SECTIONS for name in section.names}
FOOTINGS = {"platform", "ramp", "crumble", "blinker", "bounce", "conveyor", "speed", "ice", "turntable"}
OBSTACLES = FOOTINGS | {"hazard", "sweeper"}
JUMP_ROOM = Physics().jump_height + BODY_HEIGHT

each_difficulty = pytest.mark.parametrize("difficulty", DIFFICULTIES)


@cache
def plans(difficulty):
    return [generate(seed, difficulty) for seed in SEEDS]


def of_kind(plan, *kinds):
    return [piece for piece in plan.pieces if piece.kind in kinds]


def stages(plan):
    return [SECTION_NAMED[pad.name] for pad in of_kind(plan, "checkpoint")]


def corners(shape):
    return [
        shape.to_world(x * shape.half_x, z * shape.half_z) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


def apart(one, other):
    """The distance between two footprints, negative where they overlap."""
    # The middles are included for rectangles that cross with no corner of either inside the other.
    return min(
        far.clearance(*point)[0] - near.radius
        for near, far in ((one, other), (other, one))
        for point in (*corners(near), (near.x, near.z))
    )


def top(shape):
    return shape.y + shape.half_y


def ticks(*pieces):
    """Enough moments to see every way in which the pieces lie."""
    return range(0, max(round(p.motion.period * 60) if p.motion else 1 for p in pieces), 8)


def within(one, other, metres):
    return all(
        one.bounds[axis] - metres < other.bounds[axis + 3]
        and other.bounds[axis] - metres < one.bounds[axis + 3]
        for axis in (0, 2)
    )


def share_of_reach(take_off, landing):
    """The share of a full jump that is needed at the best moment."""
    physics = Physics()
    if take_off.kind == "bounce":
        physics = Physics(jump=math.sqrt(-2 * physics.gravity * take_off.height))
    if take_off.kind == "speed":
        physics = Physics(speed=physics.speed * take_off.boost)
    best = math.inf
    for tick in ticks(take_off, landing):
        here, there = take_off.shape_at(tick), landing.solid_at(tick, None) or landing.shape_at(tick)
        if reach := physics.reach(there.top(here.x, here.z) - top(here)):
            best = min(best, apart(here, there) / reach)
    return best


def reachable(plan, most_reach):
    """Every footing that can be reached from the spawn by jumps of at most that share."""
    left = of_kind(plan, *FOOTINGS)
    found = [next(piece for piece in left if piece.shape_at(0).clearance(0, 0)[0] < 0)]
    left.remove(found[0])
    for here in found:
        new = [p for p in left if within(here, p, 13) and share_of_reach(here, p) <= most_reach]
        left = [piece for piece in left if all(piece is not other for other in new)]
        found += new
    return found


def off_route(plan, piece):
    x, _, z = piece.position
    return min(math.hypot(x - point[0], z - point[2]) for point in plan.camera.route)


def is_islet(plan, piece):
    return piece.kind == "platform" and piece.surface == "grass" and off_route(plan, piece) > 1


@pytest.mark.slow
@each_difficulty
def test_the_finish_and_every_coin_need_no_more_than_the_difficultys_share_of_a_jump(difficulty):
    for plan in plans(difficulty):
        found = reachable(plan, MOST_REACH[difficulty])
        for goal in of_kind(plan, "finish", "checkpoint", "coin"):
            x, y, z = goal.position
            assert any(
                shape.clearance(x, z)[0] < 1 and 0 < y - top(shape) < JUMP_ROOM + getattr(piece, "height", 0)
                for piece in found
                if within(piece, goal, 1)
                for shape in map(piece.shape_at, ticks(piece))
            ), (plan.about, goal)


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_the_solver_wins_with_every_coin_in_one_to_three_minutes(difficulty):
    """`python -m tests.benchmarks.seeds` solves hundreds of seeds, at every difficulty."""
    report = solve(FixedCourse(generate(1, difficulty)))
    assert report.beatable, report.message
    assert not report.missed_coins
    assert 60 < report.ticks / 60 < 180


def test_hard_courses_have_jumps_that_normal_ones_may_not():
    assert any(len(reachable(plan, 0.75)) < len(reachable(plan, 0.90)) for plan in plans("hard"))


@each_difficulty
def test_footings_never_cut_into_each_other_or_into_the_room_for_a_jump(difficulty):
    for plan in plans(difficulty):
        for one, other in combinations(of_kind(plan, *FOOTINGS), 2):
            stacked = one.position[::2] == other.position[::2]  # the storeys of a tower
            if stacked or not within(one, other, 0):
                continue
            for tick in ticks(one, other):
                low, high = sorted((one.shape_at(tick), other.shape_at(tick)), key=top)
                headroom = high.y - high.half_y - top(low)
                assert apart(low, high) > -0.01 or headroom > JUMP_ROOM, (plan.about, one, other)


@each_difficulty
def test_nothing_comes_between_the_camera_and_a_player_on_the_route(difficulty):
    for plan in plans(difficulty):
        course, view = FixedCourse(plan), plan.camera
        back, up = (view.distance * f(math.radians(view.pitch)) for f in (math.cos, math.sin))
        for (x, y, z), (next_x, _, next_z) in pairwise(view.route):
            scale = back / math.hypot(next_x - x, next_z - z)
            head, eye = (x, y + 1.5, z), (x - (next_x - x) * scale, y + 1.5 + up, z - (next_z - z) * scale)
            for _, piece in course.within((x - 9, y + 1, z - 9, x + 9, y + 6, z + 9)):
                if piece.kind in FOOTINGS and piece.kind != "ramp" and not piece.motion:
                    assert not piece.shape_at(0).crosses(head, eye, 0.25), (plan.about, piece)


@each_difficulty
def test_the_route_turns_gently_and_climbs_but_a_fall_is_short(difficulty):
    for plan in plans(difficulty):
        route = plan.camera.route
        headings = [math.degrees(math.atan2(b[0] - a[0], b[2] - a[2])) for a, b in pairwise(route)]
        turns = [abs((after - before + 180) % 360 - 180) for before, after in pairwise(headings)]
        assert max(turns) < 40
        assert sum(turns) > 120
        assert route[-1][1] - route[0][1] > 8
        drop = max(y for _, y, _ in route) - plan.fall_height
        assert math.sqrt(2 * drop / -plan.physics.gravity) < 1.65
        assert 55 < sum(math.dist(a, b) for a, b in pairwise(route)) / plan.physics.speed < 100
        assert 150 <= len(plan.pieces) <= 350


@each_difficulty
def test_islets_are_beyond_any_jump(difficulty):
    for plan in plans(difficulty):
        islets = [piece for piece in plan.pieces if is_islet(plan, piece)]
        assert len(islets) >= 10
        for footing in of_kind(plan, *FOOTINGS):
            if not any(footing is islet for islet in islets):
                assert all(share_of_reach(footing, i) > 1.1 for i in islets if within(footing, i, 20))


@each_difficulty
def test_a_respawn_is_on_firm_ground_away_from_danger_and_faces_along_the_route(difficulty):
    for plan in plans(difficulty):
        course, route = FixedCourse(plan), plan.camera.route
        assert None not in course.checkpoints  # the first pad is under the spawn
        for number, pad in enumerate(of_kind(plan, "checkpoint"), 1):
            body = course.respawn(start(course).with_progress(checkpoint=number))
            assert course.piece(body.ground).surface == "grass"
            island = course.piece(body.ground).shape_at(0)
            for danger in of_kind(plan, "hazard", "sweeper"):
                assert not within(pad, danger, 5) or apart(island, danger.shape_at(0)) > 3
            here = min(range(len(route)), key=lambda i: math.dist(route[i], body.position))
            (x, _, z), (next_x, _, next_z) = route[here : here + 2]
            assert abs(math.degrees(math.atan2(x - next_x, z - next_z)) - pad.yaw) < 12
            assert pad.name and pad.hint


def test_running_straight_across_a_rest_island_takes_its_checkpoint():
    course = FixedCourse(generate(3, "hard"))
    for number, index in enumerate(course.checkpoints[1:], 2):
        pad = course.piece(index).shape_at(0)
        x, z = pad.to_world(2.5, 4.0)  # well off the middle
        state = start(course)
        state = state._replace(body=state.body._replace(position=(x, pad.y, z), ground=None))
        happened = []
        for command in (IDLE, *[steer(-pad.sin, -pad.cos)] * 50):
            state, events = step(course, state, command)
            happened += [event.kind for event in events]
        assert EventKind.CHECKPOINT in happened
        assert state.progress.checkpoint == number


@each_difficulty
def test_a_course_starts_plain_and_combines_only_ideas_already_met(difficulty):
    for plan in plans(difficulty):
        first, *middle, last = stages(plan)
        assert first in OPENERS
        assert all(section in IDEAS + CLIMBS for section in middle)
        assert len(set(middle)) == len(middle)
        assert last in FINALES
        assert len(last.builds_on) == 2
        assert set(last.builds_on) <= set(middle)
        assert len(of_kind(plan, "coin")) >= len(middle) + 2


def test_the_sample_has_every_section_obstacle_and_sky():
    sample = [plan for difficulty in DIFFICULTIES for plan in plans(difficulty)]
    assert {section for plan in sample for section in stages(plan)} == set(SECTIONS)
    assert {piece.kind for plan in sample for piece in plan.pieces} >= OBSTACLES
    assert len({plan.sky for plan in sample}) == len(THEMES)


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.words[0])
def test_blocks_are_never_red_and_stand_out_against_their_sky(theme):
    for color in (*theme.blocks, theme.grass, theme.detour, theme.crumbling):
        assert math.dist(rgb(color), rgb("red")) > 0.3
        assert math.dist(rgb(color), rgb(theme.sky.below)) > 0.3  # what the camera sees behind them


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(-(10**60), 10**60), st.sampled_from(DIFFICULTIES))
def test_any_seed_gives_a_course_that_comes_back_from_its_file_unchanged(seed, difficulty):
    plan = generate(seed, difficulty)
    assert parse_plan(plan_text(plan), "exported.toml") == plan
    assert len(plan.about) < 40


def test_a_seed_of_over_64_bits_gives_the_same_course_on_every_machine():
    assert fingerprint(generate(10**20, "normal")) == "6090780345515638"


def test_the_seed_and_difficulty_are_in_the_words_on_screen():
    assert generate(-42, "normal").about == "Seed -42 · Normal"


def test_an_unknown_difficulty_names_the_choices():
    with pytest.raises(InputError, match="easy, normal, hard"):
        generate(1, "brutal")


def test_each_day_has_its_own_course_which_its_seed_gives_again():
    plan = daily(datetime.date(2027, 3, 9))
    assert "2027-03-09" in plan.name
    assert "Seed 20270309 · Normal" in plan.about
    assert plan.pieces == generate(20270309, "normal").pieces
    assert plan.pieces != daily(datetime.date(2027, 3, 10)).pieces
