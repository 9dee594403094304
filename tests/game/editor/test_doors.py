"""Lists of signals, and doors that need several buttons."""

from dataclasses import replace

import pytest

from engine.geometry import above
from game.courses.clip import Clip
from game.courses.fixed import FixedCourse
from game.courses.link_checks import check_links
from game.editor.piece_search import SearchIndex
from game.editor.signal_links import needing_all, needing_any, shared_door, with_door
from game.editor.values import typed_signals
from game.sim.command import IDLE, steer
from tests.game.editor.drafts import workspace_for
from tests.game.editor.test_links import link, paste, set_field
from tests.game.sim.moves import AHEAD, Play, piece
from tests.maker import Maker, course_file

FLOOR = piece("platform", 0.0, -0.5, 0.0, size=(60.0, 1.0, 60.0))
BUTTONS = tuple(
    piece("button", x, 0.1, -3.0, signal=name) for x, name in ((4.0, "a"), (0.0, "b"), (-4.0, "c, d"))
)
DOOR = piece("platform", 0.0, 2.0, -5.0, size=(6.0, 4.0, 0.5), unless=("a", "b"))


@pytest.fixture
def workspace(tmp_path):
    """A door across the way ahead, which the first two of three buttons open."""
    return workspace_for(course_file(tmp_path, FLOOR, *BUTTONS, DOOR))[0]


def gets_through(workspace, *stops):
    """Whether a run gets past the door, by way of the buttons at these x."""
    play = Play(FixedCourse(workspace.draft.plan))
    for x in *stops, 0.0:
        play.until(lambda s, x=x: steer(x - s.body.position[0], -3 - s.body.position[2]), is_at(x))
    return play.hold(IDLE, 40).hold(AHEAD, 40).position[2] < -6


def is_at(x):
    return lambda state: abs(state.body.position[0] - x) + abs(state.body.position[2] + 3) < 0.5


def test_a_door_that_is_added_to_two_buttons_needs_both_and_a_third_can_be_linked_to_it(tmp_path):
    workspace, said = workspace_for(course_file(tmp_path, FLOOR, *BUTTONS))
    workspace.select([1, 2])
    assert workspace.edit(with_door, 0.0)
    assert not gets_through(workspace) and gets_through(workspace, 4.0)
    link(workspace, [3], 4)
    assert not gets_through(workspace, 4.0) and gets_through(workspace, 4.0, -4.0) and not said


@pytest.mark.slow
def test_after_a_button_a_click_on_a_floor_places_another_and_one_on_a_wall_links_both(tmp_path, no_solver):
    with Maker(course_file(tmp_path, FLOOR, replace(DOOR, unless=""))) as maker:
        maker.send(click="Button")
        for point in (-2, 0, -2), (2, 0, -2), (0, 2, -4.75):
            maker.click(point)
        assert maker.pieces[:2] == (FLOOR, replace(DOOR, unless=("gate", "gate 2")))


@pytest.mark.parametrize(("length", "z"), [(60.0, -5.0), (9.0, -4.2)])
def test_a_door_for_two_buttons_stands_between_them_beyond_both_and_on_their_floor(tmp_path, length, z):
    floor = replace(FLOOR, size=(12.0, 1.0, length))
    nearer = replace(BUTTONS[1], position=(-2.0, 0.1, -1.0))
    workspace, _ = workspace_for(course_file(tmp_path, floor, BUTTONS[0], nearer))
    workspace.select([1, 2])
    workspace.edit(with_door, 0.0)
    assert workspace.draft.pieces[3].position == (1, 2, z)


@pytest.mark.slow
def test_a_sliding_door_is_resized_and_coloured_as_a_door_and_still_opens_fully(tmp_path, no_solver):
    with Maker(course_file(tmp_path, FLOOR, *BUTTONS, DOOR)) as maker:
        maker.workspace.select([4])
        maker.tap("All buttons")
        maker.type("Size X", "7")
        maker.type("Color", "teal")
        maker.send(click="Resize")
        knob = maker.handle("resize", 1).points[0]
        maker.drag(knob, above(knob, 2))
        door, winch = maker.pieces[4:]
        assert (door.size, door.color, door.position) == ((7, 6, 0.5), "teal", (0, 3, -5))
        assert (winch.size, winch.position) == ((0.1, 0.1, 0.1), door.position)
        assert not gets_through(maker.workspace) and gets_through(maker.workspace, 4.0)


@pytest.mark.parametrize("selected", [4, 5])
@pytest.mark.parametrize("command", ["delete", "cut"])
def test_a_sliding_door_leaves_no_zone_behind(workspace, selected, command):
    workspace.edit(needing_all, 4)
    workspace.select([selected])
    getattr(workspace, command)()
    assert workspace.draft.pieces == (FLOOR, *BUTTONS)


@pytest.mark.parametrize("selected", [1, 4])
def test_a_door_goes_from_any_button_to_all_and_back_from_itself_or_a_button(workspace, selected):
    before = workspace.draft.pieces
    workspace.select([selected])
    workspace.edit(needing_all, shared_door(workspace.draft))
    assert not gets_through(workspace)
    workspace.edit(needing_any, shared_door(workspace.draft))
    assert workspace.draft.pieces == before and workspace.draft.selection == (selected,)
    assert gets_through(workspace)


def test_a_sliding_door_stays_shut_once_its_last_button_is_deleted_unlinked_or_left_behind(tmp_path):
    clipboard = Clip()
    workspace, _ = workspace_for(course_file(tmp_path, FLOOR, *BUTTONS, DOOR), clipboard)
    workspace.edit(needing_all, 4)
    workspace.select([5])
    workspace.copy()
    (tmp_path / "other").mkdir()
    other, _ = workspace_for(course_file(tmp_path / "other", FLOOR), clipboard)
    paste(other)
    assert not gets_through(other)
    link(workspace, [1, 2], 4)
    assert len(workspace.draft.pieces) == 5 and not gets_through(workspace, 4.0)
    workspace.undo()
    workspace.select([1, 2])
    workspace.delete()
    assert not gets_through(workspace)


def test_a_list_is_typed_searched_renamed_and_loses_a_deleted_button(workspace):
    set_field(workspace, 4, "unless", typed_signals(workspace.draft, " b,c, d , a,, b"))
    assert workspace.draft.pieces[4].unless == ("a", "b", "c, d")
    set_field(workspace, 1, "signal", "zebra")
    assert SearchIndex().found(workspace.draft, "zeb") == [1, 4]
    workspace.select([2])
    workspace.delete()
    assert workspace.draft.pieces[3].unless == ("c, d", "zebra")
    assert 'unless = ["c, d", "zebra"]' in workspace.draft.text()


def test_a_copy_of_a_door_and_one_of_its_buttons_has_its_own_and_shares_the_other(workspace):
    workspace.select([1, 4])
    workspace.duplicate()
    assert workspace.draft.selected[1].unless == ("a 2", "b")


def test_a_prefab_keeps_its_own_signals_and_gives_its_copy_those_that_all_share(workspace):
    set_field(workspace, 1, "unless", "b")
    before = workspace.draft.pieces
    workspace.select([1, 4])
    workspace.make_prefab()
    assert workspace.draft.selected[0].unless == "b"
    check_links(workspace.draft.plan.pieces)
    workspace.unpack()
    assert set(workspace.draft.pieces) == set(before)
