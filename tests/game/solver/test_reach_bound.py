"""The reach bound allows wherever play gets, with every ability and piece, and still rules out the rest."""

from dataclasses import replace

import pytest

from engine.geometry import facing
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rng import Rng
from game.sim.attempt import attempt
from game.sim.command import IDLE, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Turn
from game.sim.step import start
from game.solver.graph.goals import NavCache, required_goals
from game.solver.graph.survey import Inventory
from game.solver.search.moves import is_fatal
from game.solver.work import run_to_end
from tests.game.sim.moves import AHEAD, ALL, Play, piece
from tests.game.solver.layouts import START, course, island, slab, wall
from tests.game.solver.new_moves import NEW_MOVES

PHYSICS = Physics(), Physics(), Physics(5.4, 18.4, -65.5), Physics(12, 8, -12)
ROLES = "platform", "wall", "wall", "zipline", "rope", "launcher", "critter", "powerup", "one way"
OLD_ROLES = "bounce", "conveyor", "speed", "fan", "ladder", "ice"


def is_ruled_out(world, state=None):
    nav = NavCache(Inventory(world), start(world))
    run_to_end(nav.inventory.scan())
    return run_to_end(nav.rules_out(required_goals(nav.inventory, nav.start)[-1], state or nav.start))


def with_finish_at(world, feet):
    """The course with a speck of a finish, which a body with its feet there touches with its head."""
    x, y, z = feet
    finish = piece("finish", x, y + 1.8, z, size=(0.1, 0.1, 0.1))
    return FixedCourse(replace(world.plan, pieces=(*world.plan.pieces, finish)))


def toy(rng, role):
    """A piece that is within a jump of the start."""
    between = rng.between
    dx, dz = facing(between(0, 360))
    away = between(2.5, 4.5)
    offset = between(-20, 20), between(-8, 8), between(-20, 20)
    kind, y, fields = {
        "wall": ("platform", between(-2, 5), {"size": (between(1, 25), between(1, 14), 1)}),
        "one way": ("platform", between(0.5, 2), {"one_way": True}),
        "zipline": ("zipline", 3.2, {"end": offset, "speed": between(4, 40)}),
        "rope": ("rope", 4, {"size": (0.3, between(3, 9), 0.3)}),
        "launcher": ("launcher", 0, {"target": offset, "height": rng.pick((0.5, 3, 12, 90))}),
        "powerup": ("powerup", 1, {"gives": rng.pick((*ALL, "low_gravity", "low_gravity")), "lasts": 3}),
        "conveyor": ("conveyor", -0.5, {"speed": between(2, 14)}),
        "fan": ("fan", 2, {"push": (offset[0], between(0, 9), offset[2])}),
        "ladder": ("ladder", 2, {}),
    }.get(role, (role, -0.5, {}))
    fields |= rng.pick(
        (
            {},
            {},
            {"parent": "ship"},
            {"motion": Motion((between(-3, 3), between(-2, 2), between(-3, 3)), between(1.5, 4))},
        )
    )
    return piece(kind, dx * away, y, dz * away, yaw=rng.pick((0, 90, between(0, 360))), **fields)


def toy_box(rng):
    """A small start with a few pieces round it, so that nothing else can excuse a bound that is too short."""
    movement = rng.pick(({"spin": 70}, {"motion": Motion((5, 2, 0), 3)}, {"turn": Turn((1, 0, 0), 25)}))
    roles = [rng.pick(ROLES), *(rng.pick(ROLES + OLD_ROLES) for _ in range(rng.integer(0, 2)))]
    toys = [toy(rng, role) for role in roles]
    ship = piece("prop", 0, 0, 0, id="ship", **movement)
    abilities = tuple(ability for ability in ALL if rng.chance(0.5))
    plan = Plan(pieces=(START, ship, *toys), abilities=abilities, physics=rng.pick(PHYSICS), fall_height=-25)
    return FixedCourse(plan)


def furthest_runs(world, rng, moves):
    """The runs of random play that got highest, and furthest at each of several heights."""
    first = start(world)
    records = {"start": (0.0, [first])}
    for _ in range(moves):
        run = rng.pick(list(records.values()))[1]
        run = run[: rng.integer(1, len(run))]
        x, _, z = rng.pick((*(each.position for each in world.plan.pieces[2:]), None)) or (0, 0, 0)
        now_x, _, now_z = run[-1].body.position
        way = rng.pick((steer(x - now_x, z - now_z), steer(now_x * 9, now_z * 9), IDLE))
        for _ in range(150):
            if rng.chance(0.01):
                way = rng.pick((IDLE, steer(*facing(rng.between(0, 360)))))
            command = way._replace(jump=rng.chance(0.04), dive=rng.chance(0.012))
            state, events = attempt(world, run[-1], command)
            if is_fatal(events):
                break
            run.append(state)
            x, y, z = state.body.position
            for key, score in ("height", y), (y // 8, x * x + z * z):
                if score > records.get(key, (0.0,))[0]:
                    records[key] = score, run, len(run)
    return [run[:length] for _, run, length in list(records.values())[1:]]


def wrongly_ruled_out(seed, moves):
    """The states of random play from which the bound rules out a place that the play then got to."""
    rng = Rng("bound", seed)
    world = toy_box(rng)
    for run in furthest_runs(world, rng, moves):
        there = with_finish_at(world, run[-1].body.position)
        for state in run[0], rng.pick(run), rng.pick(run[-60:]):
            if is_ruled_out(there, state):
                yield state, run[-1]


@pytest.mark.slow
def test_wherever_random_play_gets_the_bound_allows():
    assert not [seed for seed in range(16) if any(wrongly_ruled_out(seed, moves=10))]


@pytest.mark.slow
@pytest.mark.parametrize("abilities", [("double_jump",), ("dive",), ("double_jump", "dive")])
def test_it_allows_a_chain_of_air_moves_whenever_they_are_pressed(abilities):
    world = course(START, abilities=abilities, fall_height=-12)
    for second, third in (25, 25), (50, 40), (65, 45), (65, 20):
        play = Play(world).until(AHEAD, lambda state: state.body.coyote_ticks == 1).jump()
        play.hold(AHEAD, second).jump().hold(AHEAD, third).dive()
        play.until(AHEAD, lambda state: state.progress.respawns)
        assert not any(
            is_ruled_out(with_finish_at(world, state.body.position)) for state in play.states[::12]
        )


def test_it_allows_a_jump_from_the_very_top_of_a_ladder():
    world = course(START, piece("ladder", 0, 2, -2), physics=PHYSICS[2])
    play = Play(world).until(AHEAD, lambda state: state.body.ground == 1)
    play.until(AHEAD, lambda state: state.held == 1).jump(IDLE).rise(IDLE)
    assert not is_ruled_out(with_finish_at(world, play.position))


def test_no_course_that_a_new_move_wins_is_ruled_out():
    assert not [name for name, world in NEW_MOVES.items() if is_ruled_out(world())]


def test_a_chimney_leads_to_its_top_and_a_lone_pillar_does_not():
    pillar = wall(0, -4, 4, 2, 30)
    goal = piece("finish", 0, 31, -4)
    assert is_ruled_out(course(START, pillar, goal, abilities=ALL))
    assert not is_ruled_out(course(START, pillar, wall(0, 3, 4, 2, 30), goal, abilities=("wall_jump",)))
    assert is_ruled_out(course(START, pillar, wall(0, 3, 4, 2, 30), goal, abilities=("double_jump", "dive")))


def test_one_long_wall_leads_along_itself():
    pieces = START, slab(3, 8, -30, 1, 60, thick=16), *island(0, 0, -62)
    assert not is_ruled_out(course(*pieces, abilities=("wall_jump",)))
    assert is_ruled_out(course(*pieces, abilities=("double_jump", "dive")))


def test_a_one_way_floor_hides_nothing_that_is_on_it():
    def lidded(one_way):
        return course(START, slab(0, 3.5, 0, thick=0.2, one_way=one_way), piece("finish", 0, 5, 0))

    assert is_ruled_out(lidded(False)) and not is_ruled_out(lidded(True))


@pytest.mark.parametrize(
    ("pieces", "abilities", "within", "beyond"),
    [
        ((), ("double_jump",), 11, 15),
        ((), ("dive",), 11, 16),
        ((), ("wall_jump",), 8, 15),
        ((), ALL, 16, 28),
        ((piece("powerup", 0, 1, 0, gives="low_gravity"),), (), 14, 17),
        ((piece("critter", 0, 0, -5),), (), 11, 15),
        ((piece("launcher", 0, 0, -1, target=(0, 0, -30)),), (), 28, 38),
        ((piece("zipline", 0, 3, -2, end=(0, 0, -30)),), (), 34, 55),
        ((piece("rope", 0, 5, -6),), (), 14, 150),
    ],
)
def test_a_gap_well_beyond_each_way_of_moving_is_still_ruled_out(pieces, abilities, within, beyond):
    near, far = (
        course(START, *pieces, *island(0, 0, -4 - gap), abilities=abilities) for gap in (within, beyond)
    )
    assert not is_ruled_out(near) and is_ruled_out(far)
