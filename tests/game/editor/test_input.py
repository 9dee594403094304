"""Building with the mouse and keys."""

from math import dist

import pytest
from pytest import approx

from engine.geometry import add, mix, scaled
from game.courses.link_checks import check_links
from game.courses.reader import parse_fields
from game.editor.piece_geometry import piece_bounds
from game.pieces import KINDS
from game.pieces.checkpoint import Checkpoint
from tests.driver import Driver

SKY = (330, 200)


def pull(maker, handle, metres, *keys):
    grip = mix(handle.points[0], handle.points[-1], 0.5)
    return maker.drag(grip, add(grip, scaled(handle.direction, metres)), *keys)


def test_click_shift_click_a_box_and_escape_select(maker):
    assert maker.click(2)["selection"] == [2]
    assert maker.click((2, 0, 2), "left shift")["selection"] == [1, 2]
    assert maker.click(2, "left shift")["selection"] == [1]
    assert maker.click(SKY)["selection"] == []
    (x, y), far = maker.at(2), maker.at(4)
    assert maker.drag((x - 150, y + 20), (far[0] + 99, far[1] - 40))["selection"] == [2, 3, 4]
    assert maker.press("escape")["selection"] == []
    assert maker.ctrl("a")["selection"] == [1, 2, 3, 4]
    assert not maker.editor.document.unsaved and not maker.editor.document.past


def test_with_the_select_tool_a_box_begins_on_any_piece_that_is_not_selected(maker):
    maker.press("1")
    x, y = maker.at(4)
    assert maker.drag((-1.5, 0, -6), (x + 99, y - 40))["selection"] == [2, 3, 4]
    assert not maker.editor.document.past


def test_a_click_on_a_panel_does_not_reach_what_is_behind_it(maker):
    maker.click(2)
    assert maker.click((985, 300))["selection"] == [2]


def test_dragging_moves_on_the_level_by_the_grid_and_is_one_step(maker):
    maker.drag((0, 0, -7.5), (-6.1, 0, -8.6))
    assert maker.pieces[1].position == (-6, -0.5, -8.5)
    maker.drag((-6, 0, -8.5), (-7.13, 0, -8.5), "left alt")
    assert maker.pieces[1].position == approx((-7.13, -0.5, -8.5), abs=0.011)
    maker.ctrl("z"), maker.ctrl("z")
    assert maker.pieces[1].position == (0, -0.5, -7.5)
    maker.ctrl("y")
    assert maker.pieces[1].position == (-6, -0.5, -8.5)


def test_the_flag_is_dragged_by_its_pole_onto_a_higher_floor(maker):
    maker.click(2)
    maker.type("Position X", "-8"), maker.type("Position Y", "1.3"), maker.press("escape")
    assert maker.drag((0.1, 3.6, -14.5), (-7.9, 5.4, -7.5))["selection"] == [4]
    assert maker.pieces[3].position == (-8, 3.3, -7.5)


def test_escape_calls_a_drag_off(maker):
    maker.drag((0, 0, -7.5), (-6, 0, -8), let_go=False)
    maker.send(keys=["escape"], mouse=["left"])
    maker.send()
    assert maker.pieces[1].position == (0, -0.5, -7.5) and not maker.editor.document.past


def test_tops_and_edges_snap_to_a_neighbours(maker):
    maker.click((2, 0, -12.5))
    maker.type("Position Y", "1,23")
    maker.type("Size X", "5.4")
    maker.click(2)
    pull(maker, maker.handle("move", 1), 1.65)
    pull(maker, maker.handle("move", 0), 4.75)
    box, other = (piece_bounds(maker.pieces[index]) for index in (1, 2))
    assert (box[4], box[0]) == approx((other[4], other[3]))


def test_a_knob_moves_one_face_of_a_turned_piece(maker):
    maker.click(2)
    maker.press("r"), maker.press("3")
    before, handle = piece_bounds(maker.pieces[1]), maker.handle("resize", 2, -1)
    pull(maker, handle, 3)
    assert maker.pieces[1].size == (4, 1, 7)
    assert piece_bounds(maker.pieces[1]) == approx((*before[:3], before[3] + 3, *before[4:]))
    pull(maker, maker.handle("resize", 2, -1), -9)
    assert maker.pieces[1].size[2] == 0.1


@pytest.mark.parametrize(("axis", "field"), [(0, "pitch"), (1, "yaw"), (2, "roll")])
def test_each_ring_turns_about_its_own_axis_by_whole_steps(maker, axis, field):
    maker.click(2)
    maker.press("4")
    ring = maker.handle("rotate", axis).points
    maker.drag(ring[3], ring[7])
    angles = {name: getattr(maker.pieces[1], name) for name in ("yaw", "pitch", "roll")}
    assert angles == {"yaw": 0, "pitch": 0, "roll": 0, field: 45}


def test_arrows_nudge_the_way_that_the_camera_faces(maker):
    maker.click(2)
    maker.press("up"), maker.press("right"), maker.press("page up")
    assert maker.pieces[1].position == (0.5, 0, -8)
    heading = maker.drag((400, 200), (850, 200), button="right")["heading"]
    assert heading[0] > 0.9
    maker.press("up")
    assert maker.pieces[1].position == (1, 0, -8)
    maker.send(keys=["up"], ticks=40)
    assert maker.pieces[1].position[0] > 3


def test_the_camera_flies_pans_zooms_and_frames(maker):
    fly_camera = maker.workspace.fly_camera
    first = fly_camera.eye
    maker.send(keys=["w", "e"], ticks=30)
    assert fly_camera.eye[1] == approx(first[1] + 8) and fly_camera.eye[2] < first[2] - 7
    maker.send(), maker.click(3), maker.press("f")
    assert maker.at(maker.state["selection"][0]) == approx((640, 360), abs=2)
    eye, before = fly_camera.eye, maker.at(2)
    maker.ctrl("s"), maker.ctrl("d"), maker.ctrl("a")
    assert fly_camera.eye == eye
    maker.drag((400, 300), (450, 300), button="middle")
    assert maker.at(2)[0] > before[0] + 30
    under, metres = maker.at((0, 0, -7.5)), dist(fly_camera.eye, (0, 0, -7.5))
    maker.send(pointer=under, wheel=3)
    assert dist(fly_camera.eye, (0, 0, -7.5)) < 0.7 * metres and maker.at((0, 0, -7.5)) == approx(
        under, abs=1
    )


def test_a_piece_lands_on_what_is_under_the_pointer_or_level_with_the_last(maker):
    maker.place("coin", (1, 0, -7))
    assert maker.pieces[-1].position == (1, 1.1, -7)
    maker.click((2, 0, -12.5))
    maker.type("Position Y", "2.5")
    maker.place("ice", (9, 3, -14.5))
    maker.place("bounce", (9, 3, -21))
    assert [piece.position for piece in maker.pieces[-2:]] == [(9, 2.5, -14.5), (9, 2.7, -21)]
    maker.place("platform", (3, -0.5, 0))
    assert maker.pieces[-1].position == (5, -0.5, 0)


@pytest.mark.slow
def test_every_kind_can_be_placed_shown_and_read_back(maker, tmp_path):
    for number, kind in enumerate(KINDS):
        maker.place(kind, (400 + number * 22, 180))
        assert maker.pieces[-1].kind == kind
    maker.send(screenshot=str(tmp_path / "frame.png"))
    draft = maker.workspace.draft
    assert len(draft.pieces) == 4 + len(KINDS) and parse_fields(draft.text(), "") == draft.plan


@pytest.mark.parametrize(("gap", "grade"), [(3, "easy"), (6, "hard"), (9, "out of reach")])
def test_an_arc_grades_the_jump_while_a_piece_is_placed(maker, gap, grade):
    maker.send(click="Platform")
    assert f"{grade}, {gap}.0 m" in maker.send(pointer=maker.at((-4.5 - gap, 0, -14.5)))["texts"]


def test_cut_paste_duplicate_and_delete(maker):
    maker.click(2)
    maker.ctrl("x")
    maker.send(pointer=maker.at((8, 0, -8)))
    assert maker.ctrl("v")["selection"] == [4] and maker.pieces[3].position == (8, -0.5, -8)
    assert maker.ctrl("d")["selection"] == [5] and maker.pieces[4].position == (8, -0.5, -14.5)
    maker.press("delete")
    assert len(maker.pieces) == 4


@pytest.mark.parametrize(("shape", "rise", "turn"), [("Line", 0, 0), ("Stair", 1, 0), ("Spiral", 1, 45)])
def test_repeat(maker, shape, rise, turn):
    maker.click(2)
    maker.send(click="Repeat"), maker.send(click=shape)
    maker.type("Copies", "3")
    assert maker.send(click="Add copies")["selection"] == [2, 3, 4, 5]
    row = maker.workspace.draft.plan.pieces[1:5]
    assert [(p.position[1] + 0.5, p.yaw) for p in row] == [(n * rise, n * turn) for n in range(4)]
    assert dist(row[2].position[::2], row[3].position[::2]) == approx(6.5, abs=1e-3)


def test_a_group_moves_turns_and_is_copied_as_one(maker):
    maker.place("coin", (1, 0, -7.5))
    maker.click((-1.5, 0, -6), "left shift")
    assert maker.ctrl("g")["selection"] == [2] and maker.pieces[4].parent == maker.pieces[1].id != ""
    maker.type("Position X", "8")
    maker.press("r")
    assert maker.pieces[4].position == (8, 1.1, -6.5)
    maker.ctrl("d")
    assert maker.pieces[6].parent == maker.pieces[5].id != maker.pieces[1].id
    maker.press("escape")
    assert [maker.click(5)["selection"] for _ in range(2)] == [[2], [5]]
    maker.click((6.5, 0, -8.5))
    maker.press("delete")
    assert [piece.kind for piece in maker.pieces].count("coin") == 1
    check_links(maker.pieces)


def test_a_picture_is_dragged_out_of_the_palette_and_a_button_gets_a_door(maker):
    maker.drag(maker.editor.ui.find("kind button")[1].middle, (0, 0, -1))
    maker.send(click="Add a door")
    assert [(p.position, p.turns_on, p.unless) for p in maker.pieces[4:]] == [
        ((0, 0.1, -1), "gate", ""),
        ((0, 2, -3), "", "gate"),
    ]


def test_a_button_is_linked_to_its_door_by_a_click_and_renaming_keeps_them_linked(maker):
    maker.send(click="Button")
    maker.click((2, 0, 1)), maker.tap("Link to a door"), maker.click(2)
    assert maker.pieces[1].unless == maker.pieces[4].signal == "gate"
    maker.type("Signal", "ворота")
    maker.tap("Link to a bridge"), maker.click((-2, 0, -13))
    assert (maker.pieces[1].unless, maker.pieces[2].when) == ("ворота", "ворота")
    maker.press("delete")
    check_links(maker.pieces)


def test_two_teleporters_make_a_pair(maker):
    maker.place("teleporter", (2, 0, 1), (0, 0, -7.5))
    first, second = maker.pieces[4:]
    assert (first.to, second.to) == (second.id, first.id)
    check_links(maker.pieces)


def test_a_checkpoint_takes_its_place_in_the_order(maker):
    maker.place("checkpoint", (-1.5, 0, -13), (0, 0, -7.5))
    assert [piece.position[2] for piece in maker.pieces[4:]] == [-7.5, -13]
    assert maker.tap("Later")["selection"] == [6]
    assert [piece.position[2] for piece in maker.pieces[4:]] == [-13, -7.5]


def test_checkpoints_that_are_placed_beyond_the_finish_count_outwards(maker):
    for z in -120, -190, -260, -150:
        maker.workspace.place(Checkpoint(position=(0, 0, z)))
    assert [piece.position[2] for piece in maker.pieces[4:]] == [-120, -150, -190, -260]


def test_a_paths_points_drag_and_the_time_slider_shows_it_moving(maker):
    maker.click(2)
    maker.tap("Add path")
    maker.drag((6, -0.5, -7.5), (9, -0.5, -7.5))
    pull(maker, maker.handle("move", 1), 2)
    assert maker.pieces[1].path.points == ((9, 2, 0),)
    reply = maker.send(click="Time", pieces=True)
    assert reply["tick"] > 0 and reply["pieces"][1]["position"] == maker.pieces[1].centre(reply["tick"])


def test_the_character_drags_the_spawn(maker):
    maker.drag((0, 1.1, 0), (2, 1.1, 1))
    assert maker.workspace.draft.plan.spawn == (2, 0, 1)


def test_the_inspector_sets_several_pieces_at_once(maker):
    maker.place("ice", (8, 0, -8))
    maker.click(2, "left shift")
    assert "Surface grass" not in maker.state["buttons"]
    maker.tap("Color pink")
    maker.type("Size Z", "2")
    assert [(p.color, p.size) for p in maker.workspace.draft.selected] == [("pink", (4, 1, 2))] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [("wide", "is not a number"), ("-1", "use a number from"), ("nan", "use a number from")],
)
def test_a_bad_number_is_explained_and_changes_nothing(maker, text, words):
    maker.click(2)
    assert any(words in each for each in maker.type("Size X", text)["texts"])
    assert not maker.editor.document.past


def test_a_slider_is_one_step_however_far_it_is_dragged(maker):
    maker.click(2)
    rect = maker.editor.ui.find("Yaw slider")[1]
    for x in range(rect.x + 5, rect.x + rect.width + 20, 20):
        maker.send(pointer=(x, rect.y + 9), mouse=["left"])
    maker.send()
    assert maker.pieces[1].yaw == 180 and len(maker.editor.document.past) == 1


@pytest.mark.parametrize("key", ["escape", "delete"])
def test_a_key_cannot_take_the_piece_from_under_a_held_slider(maker, key):
    maker.click(2)
    x, y = maker.editor.ui.find("Spin slider")[1].middle
    maker.send(pointer=(x + 9, y), mouse=["left"])
    assert maker.send(keys=[key], pointer=(x + 20, y), mouse=["left"])["selection"] == [2]


def test_typing_edits_a_line_and_leaves_the_camera_and_the_pieces_alone(maker):
    eye = maker.workspace.fly_camera.eye
    maker.send(click="Name")
    maker.send(text='空の "道" x', keys=["w"], ticks=5)
    for keys in ["backspace"], ["home"], ["left shift", "right"], ["delete"]:
        maker.press(*keys)
    maker.send(text="海")
    maker.press("tab")
    maker.send(text="Someone")
    maker.press("escape")
    maker.type("Physics jump", "14"), maker.tap("Sky color pink")
    plan = maker.workspace.draft.plan
    assert (plan.name, plan.author, plan.physics.jump, plan.sky.color) == ('海の "道" ', "", 14, "pink")
    assert maker.workspace.fly_camera.eye == eye


def test_hints_follow_the_first_minute_and_stay_away_once_hidden(no_solver):
    with Driver() as game:
        assert any("Click Platform" in text for text in game.send(click="Create")["texts"])
        game.send(click="Platform")
        assert any("drag the flag" in text for text in game.send(pointer=SKY, mouse=["left"])["texts"])
        game.send(click="Hide hints")
    with Driver() as game:
        game.send(click="Later")  # the platform was never saved
        assert "Restore" in game.send(click="Create")["buttons"]
        assert "Hide hints" not in game.send(click="New course")["buttons"]
        assert "Duplicate" in game.send(keys=["f1"])["texts"]
