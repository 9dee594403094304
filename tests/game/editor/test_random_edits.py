"""Over random edits, links and riders' places change only when asked to, and typed equals dragged."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.camera import Camera
from engine.geometry import add, scaled, subtract
from engine.tilted import turned
from game.courses.plan import Plan
from game.courses.writer import plan_text
from game.editor.brushes import aim_of, new_piece
from game.editor.drags import DRAGS
from game.editor.groups import selected_roots, with_riders
from game.editor.handles import handles
from game.editor.layout import Projection
from game.editor.piece_geometry import frame_of
from game.editor.placing import DropSpot
from game.editor.snapping import NO_SNAP
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.critter import Critter
from game.pieces.fan import Fan
from game.pieces.launcher import Launcher
from game.pieces.platform import Platform
from game.pieces.rope import Rope
from game.pieces.teleporter import Teleporter
from game.pieces.zipline import ZipLine
from game.sim.limits import listed
from game.sim.piece_movement import Motion, Path
from tests.game.editor.drafts import draft_of, workspace_for

PIECES = (
    Platform(position=(0.0, 2.0, -9.0), size=(10.0, 1.0, 6.0), id="deck", spin=20.0),
    Platform(position=(3.0, 3.0, -9.0), size=(2.0, 1.0, 2.0), id="crate", parent="deck"),
    Coin(position=(3.5, 4.6, -9.0), parent="crate"),
    Fan(position=(-3.0, 5.5, -8.0), push=(0.0, 2.0, 5.0), parent="deck"),
    Platform(position=(20.0, 0.0, 0.0), id="ferry", path=Path(((0.0, 0.0, -9.0),))),
    Checkpoint(position=(21.0, 0.55, 0.0), parent="ferry"),
    SignalButton(position=(19.0, 0.6, 1.0), signal="a", parent="ferry"),
    SignalButton(position=(-9.0, 0.0, 0.0), signal="a"),
    SignalButton(position=(-9.0, 0.0, 4.0), signal="b"),
    SignalButton(position=(-9.0, 0.0, 8.0), signal="spare"),
    Platform(position=(-20.0, 0.0, 0.0), unless="a"),
    Platform(position=(-20.0, 0.0, 9.0), when="b", motion=Motion((2.0, 0.0, 0.0))),
    Teleporter(position=(0.0, 0.0, 9.0), to="crate"),
    ZipLine(position=(2.0, 6.0, -9.0), end=(4.0, -2.0, -9.0), parent="deck", when=("a", "b")),
    Launcher(position=(20.0, 0.65, 1.0), target=(-6.0, 1.0, -8.0), parent="ferry", unless=("b", "spare")),
    Rope(position=(3.0, 9.0, -9.0), parent="crate", when="a", unless="b"),
    Critter(position=(-2.0, 3.05, -9.0), path=Path(((3.0, 0.0, 0.0),)), parent="deck"),
)
NAMES = ("deck", "crate", "ferry", "a", "b", "new", "")
PROJECTION = Projection(Camera((40.0, 60.0, 70.0), 30.0, 38.0), (1280, 720), 500.0)


def open_workspace(rng):
    """Each piece has a colour of its own, by which it is known from one edit to the next."""
    pieces = tuple(replace(piece, color=f"#{number:06x}") for number, piece in enumerate(PIECES))
    workspace, _ = workspace_for(None)
    workspace.document.draft = draft_of(plan_text(Plan(pieces=pieces)))
    workspace.tick = rng.choice((0, 50, 333))
    return workspace


def links_of(draft):
    """As (field, from, to). Cut pieces count, so a cut and its paste must change none."""
    ends = {"parent": ("parent", "id"), "to": ("leads_to", "id")}
    ends |= {"when": ("turns_on", "when"), "unless": ("turns_on", "unless")}
    return {
        (field, a.color, b.color)
        for field, (out, into) in ends.items()
        for a in draft.with_cut
        if getattr(a, out)
        for b in draft.with_cut
        if getattr(a, out) in listed(getattr(b, into))
    }


def places_of(draft):
    """Each rider's axes and place on its parent: a share of the way across, and metres beyond a face."""
    places = {}
    for rider in draft.pieces:
        for parent in (piece for piece in draft.pieces if piece.id and piece.id == rider.parent):
            frame, own = frame_of(parent), frame_of(rider)
            place = [number for axis in own[1:] for number in frame.local_vector(axis)]
            for at, size in zip(frame.local_point(own.origin), parent.size, strict=True):
                inside = max(-size / 2, min(at, size / 2))
                place += inside / size, at - inside
            places[rider.color, parent.color] = place
    return places


def aims_of(draft):
    """Each zip line's end, launcher's target and critter's path, along the piece's own axes."""
    aims = {}
    for piece in draft.with_cut:
        if aim_of(piece) or isinstance(piece, Critter):
            offset = getattr(piece, aim_of(piece)) if aim_of(piece) else piece.path.points[0]
            aims[piece.color] = frame_of(piece).local_vector(offset)
    return aims


def drag(rng, workspace, operation, amount, axes=(0, 1, 2)):
    """By a real handle, and so many metres or degrees."""
    found = handles(workspace.draft, workspace.space, operation, (), PROJECTION)
    handle = rng.choice([each for each in found if each.operation == operation and each.axis in axes])
    start = handle.points[0]
    end = add(start, scaled(handle.direction, amount))
    if operation == "rotate":
        end = turned(handle.direction, amount, handle.centre).point(start)
    held = DRAGS[operation](workspace.draft, workspace.space, handle, PROJECTION.ray(PROJECTION.pixel(start)))
    held.follow(PROJECTION, PROJECTION.pixel(end), NO_SNAP)
    workspace.edit(lambda _: held.draft)


def random_edit(rng, workspace):
    """Returns the pieces that it was asked to move on their parents, and a test for the links asked for."""
    draft = workspace.draft
    selected = {piece.color for piece in draft.selected}
    moved = {draft.pieces[index].color for index in selected_roots(draft)}
    axis = rng.randrange(3)
    target = rng.randrange(len(draft.pieces))
    signals = {piece.turns_on for piece in draft.selected}

    def no_link(field, source, end):
        return False

    match rng.randrange(14):
        case 0:
            workspace.set_field(("position", axis), rng.uniform(-20, 20))
        case 1:
            workspace.set_field((rng.choice(("yaw", "pitch", "roll")),), rng.choice((-90.0, 30.0, 200.0)))
        case 2:
            drag(rng, workspace, rng.choice(("move", "rotate")), rng.choice((3.0, -15.0)))
        case 3:
            rng.choice((workspace.quarter_turn, lambda: workspace.nudge(1, 0, 0)))()
        case 4:
            workspace.set_field(("size", rng.choice((0, 2))), rng.uniform(1, 9))
            return set(), no_link
        case 5:
            drag(rng, workspace, "resize", 1.5, axes=(0, 2))
            return selected, no_link
        case 6:
            workspace.set_field(("id",), rng.choice(NAMES))
            return set(), no_link
        case 7 if all(piece.turns_on for piece in draft.selected):
            workspace.set_field(("signal",), rng.choice(NAMES))
            return set(), lambda field, source, end: source in selected
        case 8 if all(piece.turns_on for piece in draft.selected):
            workspace.start_link(rng.choice(("when", "unless")))
            workspace.link(target)
            selected |= {p.color for p in draft.with_cut[len(draft.pieces) :] if p.turns_on in signals}
            return set(), lambda field, source, end: source in selected and end == draft.pieces[target].color
        case 9:
            workspace.start_link("parent")
            workspace.link(target)
            return set(), lambda field, source, end: field == "parent" and source in selected
        case 10 if not draft.cut and len(with_riders(draft)) < len(draft.pieces):
            workspace.cut()
            return set(), no_link
        case 11:
            at = rng.choice((None, (5.0, 0.0, 5.0)))
            workspace.paste(lambda piece: at and DropSpot(piece, None, at))
            return set(), no_link
        case 12:
            brush = rng.choice(("button", "coin", "zipline", "launcher", "powerup", "one_way"))
            rng.choice((workspace.duplicate, lambda: workspace.place(new_piece(brush))))()
            return set(), no_link
        case 13 if len(with_riders(draft)) < len(draft.pieces):
            workspace.delete()
            return set(), no_link
    return moved, no_link


@pytest.mark.slow
@given(seed=st.integers(0, 10**6))
def test_links_and_riders_places_change_only_when_that_was_the_edit(seed):
    rng = Random(seed)
    workspace = open_workspace(rng)
    colors = (f"#{number:06x}" for number in count(len(PIECES)))
    for _ in range(30):
        size = len(workspace.draft.pieces)
        workspace.select(rng.sample(range(size), min(size, rng.choice((1, 1, 2, 3)))))
        before = workspace.draft
        moved, was_asked = random_edit(rng, workspace)
        after = workspace.draft
        if len(after.with_cut) > len(before.with_cut):
            new = {index: replace(after.pieces[index], color=next(colors)) for index in after.selection}
            after = workspace.document.draft = after.with_pieces(new)

        both = {piece.color for piece in before.with_cut} & {piece.color for piece in after.with_cut}
        old_links = links_of(before)
        leading = {source for field, source, _ in old_links if field == "to"}
        for field, source, end in old_links ^ links_of(after):
            if field == "to" and source not in leading:
                continue  # a deleted exit may be mended, by pasting it or by typing its id
            if source in both and end in both:
                assert was_asked(field, source, end)
            elif (field, source, end) not in old_links:  # a copy keeps what it heeds, and only that
                assert (end if field in ("when", "unless") else source) not in both
        ids = [piece.id for piece in after.with_cut if piece.id]
        assert len(ids) == len(set(ids))
        places = places_of(after)
        for (rider, parent), place in places_of(before).items():
            if rider not in moved and (rider, parent) in places:
                assert places[rider, parent] == approx(place, abs=2e-3)
        aims = aims_of(after)
        for color, aim in aims_of(before).items():
            assert aims.get(color, aim) == approx(aim, abs=5e-3)

        if rng.random() < 0.1 and after.plan is not before.plan:
            workspace.undo()


@pytest.mark.slow
@given(seed=st.integers(0, 10**6), operation=st.sampled_from(("move", "rotate", "resize")))
def test_a_typed_value_gives_what_the_drag_to_it_gave(seed, operation):
    rng = Random(seed)
    workspace = open_workspace(rng)
    workspace.select([rng.choice((0, 1, 3, 4, 11, 13, 14))])
    for angle in rng.sample(("yaw", "pitch", "roll"), rng.randrange(3)):
        workspace.set_field((angle,), rng.choice((-20.0, 15.0)))
    if operation != "resize":
        riders = with_riders(workspace.draft)[1:]
        workspace.select([*workspace.draft.selection, *rng.sample(riders, rng.randrange(len(riders) + 1))])
    before = workspace.draft
    drag(rng, workspace, operation, 35.0 if operation == "rotate" else 2.5)
    dragged = workspace.draft
    assert dragged.pieces != before.pieces

    workspace.undo()
    for name in "size", "roll", "position", "yaw", "pitch":
        if dragged.value((name,)) != before.value((name,)):
            workspace.set_field((name,), dragged.value((name,)))
    for typed, expected in zip(workspace.draft.pieces, dragged.pieces, strict=True):
        for tick in 0, 100:
            for a, b in zip(typed.frame(tick), expected.frame(tick), strict=True):
                assert subtract(a, b) == approx((0, 0, 0), abs=2e-3)
        if aim := aim_of(typed):
            assert getattr(typed, aim) == approx(getattr(expected, aim), abs=5e-3)
        assert typed.size == expected.size and (typed.wind(0) or 0) == approx(expected.wind(0) or 0, abs=2e-3)
