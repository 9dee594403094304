"""The panel at the right: the selection's commands and fields, the course's own, or the Repeat tool."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.ui.widgets import Call, Text, Widget
from game.courses.design import PrefabCopy, repeat_of
from game.courses.links import names_in
from game.editor.brushes import brush_of
from game.editor.fields import Field, fields_of, title
from game.editor.groups import with_riders
from game.editor.links import LinkType
from game.editor.repeat import MOST_COPIES, RepeatTool
from game.editor.scaling import is_lone_copy, is_whole
from game.editor.signal_links import needing_all, needing_any, shared_door, with_door
from game.editor.stages import with_stage_swapped
from game.editor.values import DOOR_FIELDS, field_targets
from game.editor.winches import is_winch, selected_doors
from game.editor.words import (
    kind_label,
    with_label,
)
from game.editor.workspace import Workspace
from game.hud.theme import MIST, PLAIN, PRIMARY, YELLOW, column, heading, row
from game.i18n import N_, NC_, tr, tr_in, tr_n
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.screens.editor.prefab_rows import copy_rows, prefab_commands
from game.screens.editor.rows import ROOM, WIDTH, field_rows, format_number, labelled, parse_number
from game.screens.editor.shape_rows import kind_choices, kind_command, scale_row
from game.screens.editor.widgets import big_chip, chip, flow, slider, text_width
from game.screens.fields import field

FIRST_FIELDS = "repeat", "colors", "position", "size", "scale", "stretch", "color"
NEXT_FIELDS = "yaw", "spin", "motion", "path", "turn"  # after the kind's own
COURSE_FIELDS = "name", "author", "abilities", "laps", "spawn", "forward", "colors", "physics", "sky"
SHAPES = {  # each with a rise and a turn
    # Translators: a shape in which the Repeat tool lays out copies.
    NC_("repeat", "Line"): (0.0, 0.0),
    NC_("repeat", "Stair"): (1.0, 0.0),
    NC_("repeat", "Spiral"): (1.0, 45.0),
}
REPEAT_LABELS = {
    # Translators: the Repeat tool's sliders: how many, and how far, how much higher, how much turned and
    # how much later in its cycle each copy is than the one before.
    "copies": NC_("repeat", "Copies"),
    "gap": NC_("repeat", "Gap"),
    "rise": NC_("repeat", "Rise"),
    "turn": NC_("repeat", "Turn"),
    "phase": NC_("repeat", "Phase"),
}
# The ends of each slider and its step.
REPEAT_SLIDERS = {
    "copies": (1, 30, 1),
    "gap": (0, 8, 0.25),
    "rise": (-3, 3, 0.25),
    "turn": (-90, 90, 5),
    "phase": (-0.5, 0.5, 0.05),
}
FURTHEST_REPEAT = 1000.0
TYPED_LIMITS = {"copies": (1, MOST_COPIES), "phase": (-1, 1)}


def inspector(workspace: Workspace) -> Widget:
    """The panel's content."""
    if workspace.repeat:
        rows = _repeat_rows(workspace, workspace.repeat)
    elif workspace.draft.selection:
        rows = _selection_rows(workspace)
    elif workspace.draft.outer:
        rows = _open_rows(workspace.draft.outer.prefab.name)
    else:
        rows = _course_rows(workspace)
    return column(*rows, gap=5, width=WIDTH)


def _open_rows(name: str) -> Iterator[Widget]:
    yield heading(title(name).capitalize(), 18)
    yield Text(tr("Click one of its pieces to change it, or add pieces from the palette."), 13, MIST)


def _course_rows(workspace: Workspace) -> Iterator[Widget]:
    plan = workspace.draft.plan
    yield _head(tr("The course"), _piece_count(len(plan.pieces)))
    design = workspace.draft.design
    yield from field_rows(workspace, [design], _in_order(fields_of(design).values(), *COURSE_FIELDS))


def _head(name: str, detail: str) -> Widget:
    """A heading, with a detail beside it or, if there is no room, under it."""
    words = heading(name, 18), Text(detail, 13, MIST)
    has_room = text_width(name, 18, "heading") + text_width(detail, 13) < WIDTH - 20
    return row(*words, gap=10) if has_room else column(*words)


def _piece_count(count: int) -> str:
    return tr_n("{count} piece", "{count} pieces", count)


def _selection_rows(workspace: Workspace) -> Iterator[Widget]:
    draft = workspace.draft
    pieces = draft.selected
    first = pieces[0]
    is_single = len(pieces) == 1
    riders = len(with_riders(draft)) - len(pieces)
    if is_single:
        span = draft.span(draft.selection[0])
        numbers = (
            tr("pieces {first} to {last}", first=span.start + 1, last=span.stop)
            if span[1:]
            else tr("piece {number}", number=span.stop)
        )
        # Translators: a heading, for a door that needs all of its buttons.
        yield _head(
            tr("Sliding door") if is_winch(first) and riders else kind_label(brush_of(first)), numbers
        )
        if isinstance(first, PrefabCopy):
            yield from copy_rows(workspace, first)
        if riders:
            yield Text(
                # Translators: {count} is how many pieces the group has.
                tr("It leads a group of {count}. Click a member to change that one.", count=riders + 1),
                13,
                YELLOW,
            )
    else:
        yield heading(_piece_count(len(draft.spans(draft.selection))), 18)
    yield from _door_rows(workspace)
    yield flow(_commands(workspace, pieces, riders), WIDTH)
    if workspace.shows_kinds:
        yield kind_choices(workspace, pieces)
    if is_whole(draft) and not is_lone_copy(draft):  # which has a Scale of its own
        yield scale_row(workspace)
    if is_single and isinstance(first, Checkpoint):
        stage = names_in(draft.plan.pieces).stages[draft.span(draft.selection[0]).start] - 1
        swap = Call(workspace.edit, with_stage_swapped)
        # Translators: a checkpoint's place in the order.
        number = tr("No. {number}", number=stage)
        order = (
            column(Text(number, 14), width=text_width(number, 14) + 4),
            chip(N_("Earlier"), Call(swap, -1)),
            chip(N_("Later"), Call(swap, 1)),
        )
        # Translators: of the checkpoints.
        yield labelled(tr("Order"), flow(order, ROOM))
    doors = [draft.pieces[index] for index in selected_doors(draft)]
    shared = _shared_fields(pieces)
    shared |= {name: each for name, each in _shared_fields(doors).items() if name in DOOR_FIELDS}
    common = fields_of(Piece(position=first.position))
    own = (name for name in shared if name not in common)
    applies = {
        "pivot": bool(first.turn),
        "repeat": all(map(repeat_of, pieces)),
        "id": is_single,
        "size": not all(piece.far_points for piece in pieces),  # a zip line's is only that of its hook
        "use": False,
    }
    if all(map(is_winch, pieces)):  # which is neither seen nor touched
        applies |= {"name": False, "hint": False} | dict.fromkeys(DOOR_FIELDS, not all(map(is_winch, doors)))
    for each in _in_order(shared.values(), *FIRST_FIELDS, *own, *NEXT_FIELDS):
        if applies.get(each.name, True):
            yield from field_rows(
                workspace, [draft.pieces[i] for i in field_targets(draft, each.name)], [each]
            )


def _commands(workspace: Workspace, pieces: list[Piece], riders: int) -> Iterator[Widget]:
    def link(id_: str, link_type: LinkType, tip: str, text: str = "") -> Widget:
        skin = PLAIN if link_type == "parent" else PRIMARY
        return chip(
            id_, Call(workspace.start_link, link_type), tip, text, workspace.link_type == link_type, skin=skin
        )

    if all(piece.turns_on for piece in pieces):
        tip = tr("Puts a wall just ahead, which this button opens.")
        if len({piece.turns_on for piece in pieces}) > 1:
            tip = tr("Puts a door just ahead, which opens once all of these buttons are down.")
        yield chip(N_("Add a door"), Call(_add_door, workspace), tip, skin=PRIMARY)
        yield link(N_("Link to a door"), "unless", tr("Then click the piece that this button takes away."))
        yield link(N_("Link to a bridge"), "when", tr("Then click the piece that this button makes appear."))
    if all(piece.leads_to for piece in pieces):
        yield link(N_("Link to an exit"), "to", tr("Then click the piece that it leads to."))
    yield from prefab_commands(workspace, pieces)
    yield chip(N_("Duplicate"), workspace.duplicate, tr("Makes a copy, one jump further on. Ctrl+D"))
    yield chip(
        # Translators: a verb: make a row of copies.
        N_("Repeat"),
        workspace.start_repeat,
        tr("Makes a line, a stair or a spiral of copies. Ctrl+R"),
    )
    yield chip(N_("Delete"), workspace.delete)
    if len(pieces) > 1:
        # Translators: a verb.
        yield chip(N_("Group"), workspace.group, tr("Makes the rest ride the largest. Ctrl+G"))
    # Translators: makes a piece move with another, its parent, which is clicked next.
    yield link("Ride", "parent", tr("Then click the piece that is to carry it."), tr("Ride…"))
    if riders or any(piece.parent for piece in pieces):
        yield chip(N_("Ungroup"), workspace.ungroup, tr("Ctrl+U"))
    yield from kind_command(workspace, pieces)
    tip = tr("Selects all that look like it. Press again for its whole kind. Ctrl+Shift+A")
    yield chip(N_("Select similar"), workspace.select_similar, tip)


def _door_rows(workspace: Workspace) -> Iterator[Widget]:
    """The choice of how a door opens, if the selection is one with several buttons, or works one."""
    door = shared_door(workspace.draft)
    if door is not None:
        needs_all = is_winch(workspace.draft.pieces[door])
        choices = (
            chip(
                N_("Any button"),
                Call(workspace.edit, needing_any, door),
                tr("The door is gone while any one of its buttons is down."),
                on=not needs_all,
            ),
            chip(
                N_("All buttons"),
                Call(workspace.edit, needing_all, door),
                tr("The door sinks once all of its buttons are down."),
                on=needs_all,
            ),
        )
        # Translators: “Any button” or “All buttons” follows.
        yield Text(tr("The door opens with"), 13, MIST)
        yield flow(choices, WIDTH)


def _add_door(workspace: Workspace) -> None:
    workspace.cancel_mode()
    workspace.edit(with_door, workspace.aligned_yaw)


def _shared_fields(pieces: list[Piece]) -> dict[str, Field]:
    """The fields that all of these pieces have, by name."""
    kinds = [fields_of(piece) for piece in {type(piece): piece for piece in pieces}.values()]
    return {
        name: each for name, each in kinds[0].items() if all(_alike(each, kind.get(name)) for kind in kinds)
    }


def _alike(a: Field, b: Field | None) -> bool:
    """Whether two kinds' fields take the same values."""
    return b is not None and a._replace(read=b.read) == b


def _in_order(fields: Iterable[Field], *first: str) -> list[Field]:
    """The fields with these names, and then the rest."""
    return sorted(fields, key=lambda each: first.index(each.name) if each.name in first else len(first))


def _repeat_rows(workspace: Workspace, repeat: RepeatTool) -> Iterator[Widget]:
    line, stair, spiral = SHAPES.values()
    now = spiral if repeat.turn else stair if repeat.rise else line
    yield heading(tr("Repeat"), 18)
    shapes = (
        big_chip(name, Call(_reshape, workspace, *shape), text=tr_in("repeat", name), on=shape == now)
        for name, shape in SHAPES.items()
    )
    yield flow(shapes, WIDTH)
    for name, (low, high, _) in REPEAT_SLIDERS.items():
        value = getattr(repeat, name)
        label = REPEAT_LABELS[name]
        slide = Call(_slide_repeat, workspace, name)
        track = slider(f"{label} slider", (value - low) / (high - low), slide, ROOM - 64)
        yield labelled(
            tr_in("repeat", label),
            field(label, format_number(value), Call(_type_repeat, workspace, name), 58),
            track,
        )
    aims = (
        chip(N_("Aim left"), Call(_set_heading, workspace, repeat.yaw + 90)),
        chip(N_("Aim right"), Call(_set_heading, workspace, repeat.yaw - 90)),
    )
    # Translators: the direction in which the copies go.
    yield labelled(tr_in("repeat", "Heading"), flow(aims, ROOM))
    add = big_chip(N_("Add copies"), workspace.finish_repeat, skin=PRIMARY)
    yield flow((add, big_chip(N_("Cancel"), workspace.cancel_mode)), WIDTH)


def _reshape(workspace: Workspace, rise: float, turn: float) -> None:
    _set_repeat(workspace, rise=rise, turn=turn)
    workspace.frame()


def _set_heading(workspace: Workspace, yaw: float) -> None:
    _set_repeat(workspace, yaw=yaw)
    workspace.frame()


def _slide_repeat(workspace: Workspace, name: str, share: float) -> None:
    low, high, step = REPEAT_SLIDERS[name]
    _set_repeat(workspace, **{name: round(round((low + share * (high - low)) / step) * step, 2)})


def _type_repeat(workspace: Workspace, name: str, text: str) -> None:
    low, high = TYPED_LIMITS.get(name, (-FURTHEST_REPEAT, FURTHEST_REPEAT))
    value = parse_number(text)
    if value is not None and low <= value <= high:
        _set_repeat(workspace, **{name: round(value) if name == "copies" else value})
    else:
        # Translators: follows a label and a colon.
        remedy = tr("use a number from {low} to {high}.", low=format(low, "g"), high=format(high, "g"))
        workspace.say(with_label(tr_in("repeat", REPEAT_LABELS[name]), remedy))


def _set_repeat(workspace: Workspace, **changes: Any) -> None:
    workspace.repeat = workspace.repeat and workspace.repeat._replace(**changes)
