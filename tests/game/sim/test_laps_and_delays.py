"""Lists of signals, delayed buttons, a finish that needs every checkpoint, and laps."""

from math import dist

import pytest

from game.courses.reader import parse_plan
from game.play.game_modes import along_route
from game.play.reload import migrate_state
from game.play.trail import Trail, resumed
from game.replay.file import decode, encode
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.abilities import has_power
from game.sim.command import IDLE, Command, steer
from game.sim.laps import lap_ticks, stage_of_run
from game.sim.piece_movement import Path
from game.sim.state import NEW_STAGES, EventKind
from tests.game.sim.moves import Play, course, piece

RESPAWN = Command(respawn=True)
HOME = 0, 0
FIRST = 0, -8
SECOND = 8, -8
LINE = 8, 0


def visit(run, *spots):
    for x, z in spots:
        while not run.state.finished and dist(run.position[::2], (x, z)) > 0.5:
            run.hold(steer(x - run.position[0], z - run.position[2]))
    return run


def at(kind, spot, **fields):
    return piece(kind, spot[0], 0.05, spot[1], size=(2, 0.1, 2), **fields)


def is_there(run, index):
    return run.course.under(run.state).is_there(index)


def ring(needs="nothing", **fields):
    return course(
        at("checkpoint", FIRST), at("checkpoint", SECOND), at("finish", LINE, needs=needs), **fields
    )


def test_when_needs_all_of_a_list_on_and_unless_needs_all_of_it_off():
    both = "a", "b"
    bridge = piece("platform", 30, 0, 0, when=both, path=Path(((0, 9, 0),), 3, repeat="once"))
    buttons = at("button", FIRST, signal="a"), at("button", SECOND, signal="b")
    run = Play(course(bridge, piece("platform", 40, 0, 0, unless=both), *buttons))
    assert (is_there(run, 1), is_there(run, 2)) == (False, True)
    assert (is_there(visit(run, FIRST), 1), is_there(run, 2)) == (False, False)
    run.until(steer(1, 0), lambda state: is_there(run, 1)).hold(IDLE, 60)
    assert run.course.under(run.state).piece(1).centre(run.state.tick)[1] == pytest.approx(3)


def test_a_list_of_signals_is_the_same_in_any_order_and_a_list_of_one_is_that_name():
    def plan(when):
        buttons = "".join(f'{{ kind = "button", position = [5, 0, 0], signal = "{name}" }},' for name in "ab")
        floor = '{ kind = "platform", position = [0, -1, 0] }'
        finish = f'{{ kind = "finish", position = [0, 1, -9], when = {when} }}'
        return parse_plan(f"format = 3\npiece = [{buttons} {floor}, {finish}]", "lists")

    assert plan('["b", "a", "b"]') == plan('["a", "b"]')
    assert plan('["a"]') == plan('"a"')


@pytest.mark.parametrize("lasts", [None, 0.5])
def test_a_delay_shifts_a_signal_by_just_so_long(lasts):
    def on_ticks(delay):
        button = at("button", FIRST, signal="go", delay=delay, lasts=lasts)
        run = Play(course(piece("platform", 30, 0, 0, when="go"), button)).hold(steer(0, -1), 240)
        return [state.tick for state in run.states if state.progress.signals]

    prompt = on_ticks(0)
    assert on_ticks(1) == [tick + 60 for tick in prompt if tick + 60 <= 240]
    assert (prompt[-1] == 240) == (lasts is None)


@pytest.mark.parametrize(("delay", "is_on"), [(0.2, True), (3, False)])
def test_a_respawn_starts_a_delay_over_only_if_it_was_still_running_at_the_checkpoint(delay, is_on):
    button = at("button", FIRST, signal="go", delay=delay)
    run = Play(course(piece("platform", 30, 0, 0, when="go"), button, at("checkpoint", SECOND)))
    visit(run, FIRST, SECOND).hold(IDLE, 200).hold(RESPAWN).hold(IDLE, 170)
    assert is_there(run, 1) == is_on
    assert is_there(run.hold(IDLE, 12), 1)


@pytest.mark.parametrize("fields", [{"needs": "checkpoints"}, {"laps": 2}])
@pytest.mark.parametrize("ordered", [True, False])
def test_a_ring_is_not_won_by_stepping_backwards_or_by_its_last_checkpoint_alone(fields, ordered):
    run = visit(Play(ring(ordered=ordered, **fields)), LINE, HOME, LINE, SECOND, LINE)
    assert (run.state.finished, run.state.progress.lap, run.kinds.count(EventKind.SHUT)) == (False, 1, 3)


def test_unordered_checkpoints_open_the_finish_in_any_order_and_the_latest_is_respawned_at():
    run = visit(Play(ring("checkpoints", ordered=False)), SECOND, FIRST, HOME).hold(RESPAWN)
    assert run.position[::2] == FIRST
    assert visit(run, LINE).state.finished


def test_a_finish_that_opens_round_the_player_wins():
    finish = piece("finish", 0, 1, -8, size=(6, 2, 6), needs="checkpoints")
    assert Play(course(at("checkpoint", FIRST), finish)).hold(steer(0, -1), 70).state.finished


def test_laps_are_counted_timed_ranked_and_replayed():
    run = Play(ring(laps=3))
    ranks = []
    for spot in (FIRST, SECOND, LINE) * 3:
        assert not run.state.finished
        ranks.append(along_route(run.course, visit(run, spot).state, run.position))
    assert (run.state.finished, run.state.progress.lap) == (True, 3)
    assert ranks[:-1] == sorted(ranks[:-1], reverse=True)
    assert len(lap_ticks(run.state)) == 3
    assert sum(lap_ticks(run.state)) == run.state.race_ticks
    assert sum(kind in NEW_STAGES for kind in run.kinds) + 1 == stage_of_run(run.course, run.state) == 9

    replay = decode(encode(record(run.course, run.commands)), "ring")
    assert verify(replay).valid
    assert lap_ticks(replay.end) == lap_ticks(run.state)
    assert (list(replay.splits), replay.splits[4]) == (list(range(2, 10)), lap_ticks(run.state)[0])


def test_a_step_back_crosses_into_the_lap_before_and_an_edit_keeps_the_lap():
    run = visit(Play(ring(laps=3)), FIRST, SECOND, LINE)
    trail = Trail()
    for state in run.states:
        trail = trail.after(state)
    back = resumed(run.course, run.state, trail.previous)
    assert (back.progress.lap, back.body.position[::2], lap_ticks(back)) == (1, SECOND, [])
    assert [migrate_state(run.state, run.course, ring(laps=laps)).progress.lap for laps in (5, 1)] == [2, 1]


def test_each_lap_begins_with_no_button_down_and_keeps_a_power_up():
    pieces = (
        at("checkpoint", FIRST),
        at("button", SECOND, signal="gone"),
        at("powerup", SECOND),
        at("finish", LINE),
    )
    run = visit(Play(course(piece("platform", 30, 0, 0, unless="gone"), *pieces, laps=2)), FIRST, SECOND)
    assert not is_there(run, 1)
    assert is_there(visit(run, LINE), 1)
    assert has_power(run.course, run.state, "double_jump")
    assert is_there(visit(run, FIRST).hold(RESPAWN), 1)
