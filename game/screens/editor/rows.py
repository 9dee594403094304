"""A row of the inspector for each sort of field. It knows no kind of piece."""

from collections.abc import Callable, Iterator, Sequence
from math import copysign
from typing import Any, get_args

from engine.color import rgba
from engine.ui.widgets import Box, Button, Call, Skin, Text, Widget
from game.editor.fields import Field, FieldPath, fields_of
from game.editor.workspace import Workspace
from game.hud.theme import MIST, WHITE, YELLOW, column, row
from game.palette import PALETTE
from game.pieces import KINDS
from game.screens.editor.parts import chip, flow, slider
from game.screens.fields import WELL, field
from game.sim.limits import Degrees, Within
from game.sim.piece_movement import MOST_POINTS, Motion, Path, Turn

WIDTH = 256
NAME_WIDTH = 68
ROOM = WIDTH - NAME_WIDTH
AXIS_WELLS = [WELL._replace(border=rgba(color)) for color in ("#ff6b61", "#3fdc5c", "#6b96ff")]
LISTED_POINTS = 24
MIXED = object()  # the value of a field in which the selected pieces differ
# What "Add" gives a table that was left out.
FIRSTS = {Motion: Motion((3.0, 0.0, 0.0)), Path: Path(((6.0, 0.0, 0.0),)), Turn: Turn((0.0, 0.0, 1.0), 45.0)}
TIPS = {
    "position": "Its middle: across (X), up (Y) and along (Z), in metres.",
    "size": "Its width, height and depth, in metres.",
    "yaw": "How far it is turned, in degrees.",
    "pitch": "How far it is tipped forwards or back, in degrees.",
    "roll": "How far it is tipped to the side, in degrees.",
    "span": "How wide it is to touch, if that is more than its size.",
    "stage": "Its number. Checkpoints with the same one are alternatives. Leave it empty to count in order.",
    "signal": "The name by which doors know this button.",
    "fall_height": "Falling past this height respawns the player.",
    "spin": "How fast it turns on the spot, in degrees a second.",
    "motion": "Swings it smoothly from side to side.",
    "path": "Moves it through points that you can drag.",
    "turn": "Turns it about any axis, or swings it as a pendulum.",
    "phase": "How far through its cycle it starts.",
    "period": "The seconds that one swing there and back takes.",
    "id": "A name by which other pieces know it.",
    "parent": "The id of the piece that it rides. Group sets it.",
    "when": "It is there only while this signal is on.",
    "unless": "It is gone while this signal is on.",
    "lasts": "For how many seconds it works. On a button, empty means for good.",
    "spawn": "Where the player starts. You can drag the character, too.",
    "forward": "The way that the player faces at the start, in degrees.",
    "ordered": "Whether a checkpoint counts only after the one before it.",
}


def number_in(text: str) -> float | str:
    """Text that is no number stays text, for the field's reader to refuse."""
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return text


def figure(value: object, digits: int = 10) -> str:
    if not isinstance(value, float | int):
        return ""
    return f"{value:.0f}" if abs(value) >= 10**digits else f"{round(value, digits - 2) + 0.0:.{digits}g}"


def named(name: str, *controls: Widget) -> Widget:
    return row(column(Text(name, 13, MIST, most_lines=2), width=NAME_WIDTH), row(*controls, gap=4))


class Rows:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def of(self, records: Sequence[Any], fields: Sequence[Field], above: FieldPath = ()) -> Iterator[Widget]:
        """For fields that all the records have."""
        for each in fields:
            address = (*above, each.name)
            values = [getattr(record, each.name) for record in records]
            words = " ".join(map(str, address)).replace("_", " ")
            label = (f"its {words}" if words in KINDS else words).capitalize()
            name = each.name.replace("_", " ").capitalize()
            tip = TIPS.get(each.name, "")
            if each.sort == "table":
                yield from self._table(each, address, label, values)
            elif each.sort == "points":
                yield from self._points(address, label, _shared(values))
            elif each.sort == "vector":
                yield named(name, *self._vector(address, label, values, ROOM, tip))
            else:
                controls = self._controls(each, address, label, _shared(values))
                yield named(name, *(c._replace(tip=tip) if isinstance(c, Button) else c for c in controls))

    def _controls(self, each: Field, address: FieldPath, label: str, value: Any) -> Iterator[Widget]:
        put = Call(self._workspace.set_field, address)
        empty = "mixed" if value is MIXED else "none" * each.optional
        match each.sort:
            case "number":
                slides = each.limits is not None and each.limits.high <= 3600
                yield field(label, figure(value), Call(self._type, (address, each.optional)), 58, empty=empty)
                if each.limits and slides:
                    share = _share(value, each.limits) if isinstance(value, float | int) else 0.0
                    yield slider(
                        f"{label} slider", share, Call(self._slide, (address, each.limits)), ROOM - 64
                    )
            case "switch":
                text = "mixed" if value is MIXED else "yes" if value else "no"
                yield chip(label, Call(put, value is not True), value is True, text)
            case "choice":
                yield flow(
                    [chip(f"{label} {c}", Call(put, c), c == value, c, size=12) for c in each.choices],
                    ROOM,
                    3,
                )
            case "color":
                swatches = [_swatch(f"{label} {name}", name, name == value, put) for name in PALETTE]
                typed = field(label, "" if value is MIXED else value, put, ROOM, empty=empty)
                yield column(flow(swatches, ROOM + 1, 1), typed, gap=3)
            case _:
                text = "" if value is MIXED else value.replace("\n", "\\n")
                yield field(label, text, Call(self._write, address), ROOM, empty=empty)

    def _vector(
        self, address: FieldPath, label: str, values: list[Any], room: float, tip: str
    ) -> Iterator[Widget]:
        for axis, well in enumerate(AXIS_WELLS):
            value = _shared([each[axis] for each in values])
            use = Call(self._type, ((*address, axis), False))
            name = f"{label} {'XYZ'[axis]}"
            width = (room - 8) // 3
            cell = field(name, figure(value), use, width, 13, "mixed", well, brief=figure(value, 4))
            yield cell._replace(tip=tip)

    def _table(self, each: Field, address: FieldPath, label: str, values: list[Any]) -> Iterator[Widget]:
        title = column(Text(label, 15, YELLOW, "heading"), width=NAME_WIDTH)
        there = all(values)
        if each.optional and each.table in FIRSTS:
            verb, value = ("Remove", None) if any(values) else ("Add", FIRSTS[each.table])
            action = Call(Call(self._workspace.set_field, address), value)
            yield row(title, chip(f"{verb} {each.name}", action, text=verb, tip=TIPS.get(each.name, "")))
        else:
            yield title
        if there:
            yield from self.of(values, list(fields_of(values[0]).values()), address)

    def _points(self, address: FieldPath, label: str, points: Any) -> Iterator[Widget]:
        if points is MIXED:
            return
        for number, point in enumerate(points[:LISTED_POINTS]):
            drop = Call(self._drop, (*address, number))
            cells = self._vector((*address, number), f"{label} {number + 1}", [point], ROOM - 30, "")
            yield named(
                f"Point {number + 1}", *cells, chip(f"Remove {label.lower()} {number + 1}", drop, text="×")
            )
        if points and address[0] == "camera":
            yield named("", chip("Show the route", Call(Call(self._workspace.select, ()), (*address, 0))))
        if len(points) < MOST_POINTS:
            yield named(
                "" if points else str(address[-1]).capitalize(),
                chip(f"Add to {label.lower()}", Call(self._extend, address), text="Add a point"),
            )

    def _drop(self, point: FieldPath) -> None:
        self._workspace.point = point
        self._workspace.delete()

    def _extend(self, address: FieldPath) -> None:
        draft = self._workspace.draft
        points = draft.value(address)
        x, y, z = points[-1] if points else draft.plan.spawn
        self._workspace.set_field(address, (*points, (x, y, z - 4.0 * bool(points))))
        self._workspace.point = *address, len(points)

    def _type(self, where: tuple[FieldPath, bool], text: str) -> None:
        address, optional = where
        value = number_in(text)
        if isinstance(value, float):
            self._workspace.set_field(address, value)
        elif optional and not text.strip():
            self._workspace.set_field(address, None)
        else:
            self._workspace.say(f"“{text[:40]}” is not a number. Type one such as 2.5.")

    def _write(self, address: FieldPath, text: str) -> None:
        self._workspace.set_field(address, text.replace("\\n", "\n") if address[-1] == "text" else text)

    def _slide(self, where: tuple[FieldPath, Within], share: float | None) -> None:
        if share is None:
            self._workspace.document.end_stroke()
        else:
            self._workspace.set_field(where[0], _at_share(share, where[1]), stroke=where[0])


def _shared(values: list[Any]) -> Any:
    return values[0] if values.count(values[0]) == len(values) else MIXED


def _swatch(label: str, name: str, chosen: bool, put: Callable[[str], object]) -> Button:
    skin = Skin(rgba(PALETTE[name]), 4, WHITE, 3 * chosen)
    return Button(
        label, Box(skin=skin, width=17.5, height=20), Call(put, name), focusable=False, tip=name.capitalize()
    )


def _scale(limits: Within) -> tuple[float, float, float]:
    """A slider's ends, and a power. Over a long range, it gives most of its length to small numbers."""
    if limits == get_args(Degrees)[1]:
        return -180.0, 180.0, 1.0
    low, high = (
        max(limits.low, -360.0),
        limits.high if limits.high <= 400 else 360.0 if limits.low < 0 else 120.0,
    )
    power = 2.0 if high - low > 100 else 1.0
    return _raised(low, 1 / power), _raised(high, 1 / power), power


def _raised(number: float, power: float) -> float:
    return copysign(abs(number) ** power, number)


def _share(value: float, limits: Within) -> float:
    low, high, power = _scale(limits)
    return (_raised(value, 1 / power) - low) / (high - low)


def _at_share(share: float, limits: Within) -> float:
    """A round number."""
    low, high, power = _scale(limits)
    value = _raised(low + share * (high - low), power)
    step = 5.0 if limits.low <= -360 else 1.0 if abs(value) >= 20 else 0.1 if high - low > 2 else 0.05
    return min(max(round(round(value / step) * step, 2), limits.low), limits.high)
