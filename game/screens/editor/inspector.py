"""The panel at the right: the selection's commands and fields, the course's own, or the Repeat tool."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.ui.widgets import Call, Text, Widget
from game.courses.design import PrefabCopy, repeat_of
from game.courses.links import names_in
from game.editor.fields import Field, fields_of, title
from game.editor.groups import with_riders
from game.editor.links import LinkType
from game.editor.repeat import MOST_COPIES, RepeatTool
from game.editor.scaling import is_lone_copy, is_whole
from game.editor.signal_links import with_door
from game.editor.stages import with_stage_swapped
from game.editor.values import field_targets
from game.editor.workspace import Workspace
from game.hud.theme import MIST, PLAIN, PRIMARY, YELLOW, column, counted, heading, row
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.screens.editor.prefab_rows import copy_rows, prefab_commands
from game.screens.editor.rows import ROOM, WIDTH, field_rows, format_number, labelled, parse_number
from game.screens.editor.shape_rows import kind_choices, kind_command, scale_row
from game.screens.editor.widgets import big_chip, chip, flow, slider
from game.screens.fields import field

FIRST_FIELDS = "repeat", "colors", "position", "size", "scale", "stretch", "color"
NEXT_FIELDS = "yaw", "spin", "motion", "path", "turn"  # after the kind's own
COURSE_FIELDS = "name", "author", "spawn", "forward", "colors", "physics", "sky"
SHAPES = {"Line": (0.0, 0.0), "Stair": (1.0, 0.0), "Spiral": (1.0, 45.0)}  # a rise and a turn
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
    yield Text("Click one of its pieces to change it, or add pieces from the palette.", 13, MIST)


def _course_rows(workspace: Workspace) -> Iterator[Widget]:
    plan = workspace.draft.plan
    yield row(heading("The course", 18), Text(counted(len(plan.pieces), "piece"), 13, MIST), gap=10)
    design = workspace.draft.design
    yield from field_rows(workspace, [design], _in_order(fields_of(design).values(), *COURSE_FIELDS))


def _selection_rows(workspace: Workspace) -> Iterator[Widget]:
    draft = workspace.draft
    pieces = draft.selected
    first = pieces[0]
    is_single = len(pieces) == 1
    riders = len(with_riders(draft)) - len(pieces)
    if is_single:
        span = draft.span(draft.selection[0])
        numbers = f"pieces {span.start + 1} to {span.stop}" if span[1:] else f"piece {span.stop}"
        yield row(heading(first.kind.capitalize(), 18), Text(numbers, 13, MIST), gap=10)
        if isinstance(first, PrefabCopy):
            yield from copy_rows(workspace, first)
        if riders:
            yield Text(f"It leads a group of {riders + 1}. Click a member to change that one.", 13, YELLOW)
    else:
        yield heading(f"{len(draft.spans(draft.selection)):,} pieces", 18)
    yield flow(_commands(workspace, pieces, riders), WIDTH)
    if workspace.shows_kinds:
        yield kind_choices(workspace, pieces)
    if is_whole(draft) and not is_lone_copy(draft):  # which has a Scale of its own
        yield scale_row(workspace)
    if is_single and isinstance(first, Checkpoint):
        stage = names_in(draft.plan.pieces).stages[draft.span(draft.selection[0]).start] - 1
        swap = Call(workspace.edit, with_stage_swapped)
        yield labelled(
            "Order", Text(f"No. {stage} ", 14), chip("Earlier", Call(swap, -1)), chip("Later", Call(swap, 1))
        )
    kinds = [fields_of(piece) for piece in {type(piece): piece for piece in pieces}.values()]
    shared = [
        each for each in fields_of(first).values() if all(_alike(each, kind.get(each.name)) for kind in kinds)
    ]
    common = fields_of(Piece(position=first.position))
    own = (each.name for each in shared if each.name not in common)
    applies = {
        "pivot": bool(first.turn),
        "repeat": all(map(repeat_of, pieces)),
        "id": is_single,
        "use": False,
    }
    for each in _in_order(shared, *FIRST_FIELDS, *own, *NEXT_FIELDS):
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

    if len({piece.turns_on for piece in pieces}) == 1 and pieces[0].turns_on:
        tip = "Puts a wall just ahead, which this button opens."
        yield chip("Add a door", Call(_add_door, workspace), tip, skin=PRIMARY)
        yield link("Link to a door", "unless", "Then click the piece that this button takes away.")
        yield link("Link to a bridge", "when", "Then click the piece that this button makes appear.")
    if all(piece.leads_to for piece in pieces):
        yield link("Link to an exit", "to", "Then click the piece that it leads to.")
    yield from prefab_commands(workspace, pieces)
    yield chip("Duplicate", workspace.duplicate, "Makes a copy, one jump further on. Ctrl+D")
    yield chip("Repeat", workspace.start_repeat, "Makes a line, a stair or a spiral of copies. Ctrl+R")
    yield chip("Delete", workspace.delete)
    if len(pieces) > 1:
        yield chip("Group", workspace.group, "Makes the rest ride the largest. Ctrl+G")
    yield link("Ride", "parent", "Then click the piece that is to carry it.", "Ride…")
    if riders or any(piece.parent for piece in pieces):
        yield chip("Ungroup", workspace.ungroup, "Ctrl+U")
    yield from kind_command(workspace, pieces)
    tip = "Selects all that look like it. Press again for its whole kind. Ctrl+Shift+A"
    yield chip("Select similar", workspace.select_similar, tip)


def _add_door(workspace: Workspace) -> None:
    workspace.cancel_mode()
    workspace.edit(with_door, workspace.aligned_yaw)


def _alike(a: Field, b: Field | None) -> bool:
    """Whether two kinds' fields take the same values."""
    return b is not None and a._replace(read=b.read) == b


def _in_order(fields: Iterable[Field], *first: str) -> list[Field]:
    """The fields with these names, and then the rest."""
    return sorted(fields, key=lambda each: first.index(each.name) if each.name in first else len(first))


def _repeat_rows(workspace: Workspace, repeat: RepeatTool) -> Iterator[Widget]:
    line, stair, spiral = SHAPES.values()
    now = spiral if repeat.turn else stair if repeat.rise else line
    yield heading("Repeat", 18)
    shapes = (
        big_chip(name, Call(_reshape, workspace, *shape), on=shape == now) for name, shape in SHAPES.items()
    )
    yield row(*shapes, gap=4)
    for name, (low, high, _) in REPEAT_SLIDERS.items():
        value = getattr(repeat, name)
        label = name.capitalize()
        slide = Call(_slide_repeat, workspace, name)
        track = slider(f"{label} slider", (value - low) / (high - low), slide, ROOM - 64)
        yield labelled(
            label, field(label, format_number(value), Call(_type_repeat, workspace, name), 58), track
        )
    yield labelled(
        "Heading",
        chip("Aim left", Call(_set_heading, workspace, repeat.yaw + 90)),
        chip("Aim right", Call(_set_heading, workspace, repeat.yaw - 90)),
    )
    add = big_chip("Add copies", workspace.finish_repeat, skin=PRIMARY)
    yield row(add, big_chip("Cancel", workspace.cancel_mode), gap=4)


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
        workspace.say(f"{name.capitalize()}: use a number from {low:g} to {high:g}.")


def _set_repeat(workspace: Workspace, **changes: Any) -> None:
    workspace.repeat = workspace.repeat and workspace.repeat._replace(**changes)
