"""The panel at the right: the selection's commands and fields, the course's own, or the Repeat tool."""

from collections.abc import Iterator

from engine.ui.widgets import Call, Text, Widget
from game.courses.links import names_in
from game.editor import links
from game.editor.fields import Field, fields_of
from game.editor.groups import with_riders
from game.editor.repeat import MOST_COPIES
from game.editor.stages import with_stage_swapped
from game.editor.switches import with_door
from game.editor.values import holders
from game.editor.workspace import Workspace
from game.hud.theme import MIST, PRIMARY, YELLOW, column, counted, heading, row
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.screens.editor.parts import chip, flow, slider
from game.screens.editor.rows import ROOM, WIDTH, Rows, figure, named, number_in
from game.screens.fields import field

FIRST_FIELDS = ("position", "size", "color")
NEXT_FIELDS = ("yaw", "spin", "motion", "path", "turn")  # after the kind's own
COURSE_FIELDS = ("name", "author", "spawn", "forward", "physics", "sky")
SHAPES = {"Line": (0.0, 0.0), "Stair": (1.0, 0.0), "Spiral": (1.0, 45.0)}  # a rise and a turn
# The ends of each slider and its step.
REPEAT_DIALS = {"copies": (1, 30, 1), "gap": (0, 8, 0.25), "rise": (-3, 3, 0.25), "turn": (-90, 90, 5)}
FURTHEST_REPEAT = 1000.0


class Inspector:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._rows = Rows(workspace)

    def content(self) -> Widget:
        workspace = self._workspace
        rows = (
            self._repeat()
            if workspace.repeat
            else self._pieces()
            if workspace.draft.selection
            else self._course()
        )
        return column(*rows, gap=5, width=WIDTH)

    def _course(self) -> Iterator[Widget]:
        plan = self._workspace.draft.plan
        yield row(heading("The course", 18), Text(counted(len(plan.pieces), "piece"), 13, MIST), gap=10)
        yield from self._rows.of([plan], _in_order(list(fields_of(plan).values()), COURSE_FIELDS))

    def _pieces(self) -> Iterator[Widget]:
        draft = self._workspace.draft
        pieces = draft.selected
        first = draft.selected[0]
        one = len(pieces) == 1
        number = [Text(f"piece {draft.selection[0] + 1}", 13, MIST)] if one else []
        yield row(heading(first.kind.capitalize() if one else f"{len(pieces):,} pieces", 18), *number, gap=10)
        if one and (riders := len(with_riders(draft)) - 1):
            yield Text(f"It leads a group of {riders + 1}. Click a member to change that one.", 13, YELLOW)
        yield flow(list(self._commands(pieces)), WIDTH)
        if one and isinstance(first, Checkpoint):
            stage = names_in(draft.pieces).stages[draft.selection[0]] - 1
            earlier, later = (Call(Call(self._workspace.edit, with_stage_swapped), by) for by in (-1, 1))
            yield named("Order", Text(f"No. {stage} ", 14), chip("Earlier", earlier), chip("Later", later))
        others = [fields_of(piece) for piece in {piece.kind: piece for piece in pieces}.values()]
        shared = [f for f in fields_of(first).values() if all(_alike(f, o.get(f.name)) for o in others)]
        own = [f.name for f in shared if f.name not in fields_of(Piece(position=first.position))]
        shared = [f for f in shared if (f.name != "pivot" or first.turn) and (f.name != "id" or one)]
        for each in _in_order(shared, (*FIRST_FIELDS, *own, *NEXT_FIELDS)):
            yield from self._rows.of([draft.pieces[index] for index in holders(draft, each.name)], [each])

    def _commands(self, pieces: list[Piece]) -> Iterator[Widget]:
        workspace = self._workspace

        def link(label: str, bond: links.Bond, tip: str) -> Widget:
            return chip(
                label, Call(workspace.start_link, bond), workspace.bond == bond, tip=tip, skin=PRIMARY
            )

        if len({piece.turns_on for piece in pieces}) == 1 and pieces[0].turns_on:
            yield chip(
                "Add a door",
                self._add_door,
                tip="Puts a wall just ahead, which this button opens.",
                skin=PRIMARY,
            )
            yield link("Link to a door", "unless", "Then click the piece that this button takes away.")
            yield link("Link to a bridge", "when", "Then click the piece that this button makes appear.")
        if all(piece.leads_to for piece in pieces):
            yield link("Link to an exit", "to", "Then click the piece that it leads to.")
        yield chip("Duplicate", workspace.duplicate, tip="Makes a copy, one jump further on. Ctrl+D")
        yield chip(
            "Repeat", workspace.start_repeat, tip="Makes a line, a stair or a spiral of copies. Ctrl+R"
        )
        yield chip("Delete", workspace.delete)
        if len(pieces) > 1:
            yield chip("Group", workspace.group, tip="Makes the rest ride the largest. Ctrl+G")
        yield chip(
            "Ride",
            Call(workspace.start_link, "parent"),
            workspace.bond == "parent",
            "Ride…",
            "Then click the piece that is to carry it.",
        )
        if any(piece.parent for piece in pieces) or len(with_riders(workspace.draft)) > len(pieces):
            yield chip("Ungroup", workspace.ungroup, tip="Ctrl+U")

    def _add_door(self) -> None:
        self._workspace.put_down()
        self._workspace.edit(with_door, self._workspace.square_yaw)

    def _repeat(self) -> Iterator[Widget]:
        workspace = self._workspace
        repeat = self._workspace.repeat
        assert repeat
        now = "Spiral" if repeat.turn else "Stair" if repeat.rise else "Line"
        yield heading("Repeat", 18)
        yield row(*(chip(name, Call(self._shape, name), name == now, size=15) for name in SHAPES), gap=4)
        for name, (low, high, _) in REPEAT_DIALS.items():
            value = getattr(repeat, name)
            label = name.capitalize()
            track = slider(
                f"{label} slider", (value - low) / (high - low), Call(self._slide, name), ROOM - 64
            )
            yield named(label, field(label, figure(value), Call(self._type, name), 58), track)
        yield named("Heading", chip("Aim left", Call(self._aim, 90)), chip("Aim right", Call(self._aim, -90)))
        yield row(
            chip("Add copies", workspace.finish_repeat, size=15, skin=PRIMARY),
            chip("Cancel", workspace.put_down, size=15),
            gap=4,
        )

    def _shape(self, name: str) -> None:
        self._set(**dict(zip(("rise", "turn"), SHAPES[name], strict=True)))
        self._workspace.frame()

    def _aim(self, by: float) -> None:
        self._set(yaw=self._workspace.repeat.yaw + by if self._workspace.repeat else 0.0)
        self._workspace.frame()

    def _slide(self, name: str, share: float | None) -> None:
        low, high, step = REPEAT_DIALS[name]
        if share is not None:
            self._set(**{name: round((low + share * (high - low)) / step) * step})

    def _type(self, name: str, text: str) -> None:
        low, high = (1, MOST_COPIES) if name == "copies" else (-FURTHEST_REPEAT, FURTHEST_REPEAT)
        if isinstance(value := number_in(text), float) and low <= value <= high:
            self._set(**{name: round(value) if name == "copies" else value})
        else:
            self._workspace.say(f"{name.capitalize()}: use a number from {low:g} to {high:g}.")

    def _set(self, **changes: float) -> None:
        self._workspace.repeat = self._workspace.repeat and self._workspace.repeat._replace(**changes)  # type: ignore[arg-type]


def _alike(a: Field, b: Field | None) -> bool:
    return b is not None and a._replace(read=b.read) == b


def _in_order(fields: list[Field], first: tuple[str, ...]) -> list[Field]:
    return sorted(fields, key=lambda each: first.index(each.name) if each.name in first else len(first))
