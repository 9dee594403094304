"""A row of the inspector for each sort of field. It knows no kind of piece."""

from collections.abc import Iterable, Iterator, Sequence
from math import copysign
from typing import Any, get_args

from engine.color import rgba
from engine.geometry import clamp
from engine.ui.widgets import Call, Text, Widget
from game.editor.fields import Field, FieldPath, fields_of
from game.editor.values import typed_signals
from game.editor.words import (
    choice_label,
    english,
    field_label,
)
from game.editor.workspace import Workspace
from game.hud.theme import MIST, YELLOW, column, row
from game.i18n import N_, tr, tr_in
from game.pieces import KINDS
from game.screens.editor.color_rows import color_picker, named_colors, naming_control, swapped_colors
from game.screens.editor.widgets import beside_label, chip, flow, slider, text_width
from game.screens.fields import WELL, field
from game.sim.limits import Degrees, Within, listed
from game.sim.piece_movement import MOST_POINTS, Motion, Path, Turn

WIDTH = 256
NAME_WIDTH = 68
ROOM = WIDTH - NAME_WIDTH
AXIS_WELLS = [WELL._replace(border=rgba(color)) for color in ("#ff6b61", "#3fdc5c", "#6b96ff")]
LISTED_POINTS = 24
# Where a field's own limits are far too wide.
SLIDER_LIMITS = {
    "count": Within(1, 30),
    "scale": Within(0.2, 4),
    "laps": Within(1, 10),
    "delay": Within(0, 20),
}
MIXED = object()  # the value of a field in which the selected pieces differ
# What "Add" gives a table that was left out.
FIRSTS = {Motion: Motion((3.0, 0.0, 0.0)), Path: Path(((6.0, 0.0, 0.0),)), Turn: Turn((0.0, 0.0, 1.0), 45.0)}
TIPS = {
    "position": N_("Its middle: across (X), up (Y) and along (Z), in metres."),
    "size": N_("Its width, height and depth, in metres."),
    "yaw": N_("How far it is turned, in degrees."),
    "pitch": N_("How far it is tipped forwards or back, in degrees."),
    "roll": N_("How far it is tipped to the side, in degrees."),
    "span": N_("How wide it is to touch, if that is more than its size."),
    "stage": N_(
        "Its number. Checkpoints with the same one are alternatives. Leave it empty to count in order."
    ),
    "signal": N_("The name by which doors know this button."),
    "fall_height": N_("Falling past this height respawns the player."),
    "place": N_("The distant scenery and the music."),
    "spin": N_("How fast it turns on the spot, in degrees a second."),
    "motion": N_("Swings it smoothly from side to side."),
    "path": N_("Moves it through points that you can drag."),
    "turn": N_("Turns it about any axis, or swings it as a pendulum."),
    "phase": N_("How far through its cycle it starts."),
    "period": N_("The seconds that one swing there and back takes."),
    "scale": N_("How large this copy is. At 1 it is the prefab's own size."),
    "stretch": N_("A further scale for its width, its height and its depth."),
    "count": N_("How many there are, with the first."),
    "bend": N_("How far the row curves at each step, in degrees."),
    "id": N_("A name by which other pieces know it."),
    "parent": N_("The id of the piece that it rides. Group sets it."),
    "when": N_("It is there only while all of these signals are on. Put commas between them."),
    "unless": N_("It is gone while any of these signals is on. Put commas between them."),
    "delay": N_("The seconds from a press until its signal comes on. It goes off as much later."),
    "one_way": N_("Whether it is solid only from above, so that a jump goes up through it."),
    "needs": N_("With “checkpoints”, it is shut until every stage has been reached."),
    "gives": N_("What the player gets, until its time runs out or they respawn."),
    "model": N_("What it looks like."),
    "end": N_("Where the ride ends, measured from its position. You can drag it, too."),
    "target": N_("Where the player lands, measured from its position. You can drag it, too."),
    "height": N_("How high it sends the player, in metres. A launcher counts from the higher end."),
    "laps": N_("How many times round. With more than one, the finish counts only after every checkpoint."),
    "abilities": N_("The moves that players have all through the course. A power-up lends one for a while."),
    "lasts": N_("For how many seconds it works. On a button, empty means for good."),
    "spawn": N_("Where the player starts. You can drag the character, too."),
    "forward": N_("The way that the player faces at the start, in degrees."),
    "ordered": N_("Whether a checkpoint counts only after the one before it."),
}
CHOICE_TIPS = {
    "double_jump": N_("A second jump, in mid-air."),
    "wall_jump": N_("A slide down a wall, and a kick off it."),
    "dive": N_("A long, flat leap that ends in a roll."),
    "low_gravity": N_("Higher and longer jumps."),
}


def parse_number(text: str) -> float | None:
    """The number that was typed, or None if it is not one."""
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None


def format_number(value: object, digits: int = 10) -> str:
    """A number in at most so many digits, or an empty string for any other value."""
    if not isinstance(value, float | int):
        return ""
    return f"{value:.0f}" if abs(value) >= 10**digits else f"{round(value, digits - 2) + 0.0:.{digits}g}"


def labelled(name: str, *controls: Widget) -> Widget:
    """A row of controls, with a name at their left."""
    return beside_label(name, NAME_WIDTH, row(*controls, gap=4))


def field_rows(
    workspace: Workspace, records: Sequence[Any], fields: Iterable[Field], above: FieldPath = ()
) -> Iterator[Widget]:
    """The rows for fields that all the records have. `above` is the path to the records."""
    for each in fields:
        path = *above, each.name
        values = [getattr(record, each.name) for record in records]
        name = field_label(each.name)
        tip = tr(TIPS.get(each.name, ""))
        if each.value_type == "table":
            title = column(
                Text(name, 15, YELLOW, "heading"), width=max(NAME_WIDTH, text_width(name, 15, "heading") + 8)
            )
            if each.optional and each.table in FIRSTS:
                verb, value = (N_("Remove"), None) if any(values) else (N_("Add"), FIRSTS[each.table])
                action = Call(workspace.set_field, path, value)
                title = flow((title, chip(f"{verb} {each.name}", action, tip, tr(verb))), WIDTH, 0)
            yield title
            if all(values):
                inner = fields_of(values[0])
                is_scatter = any(getattr(value, "places", ()) for value in values)
                # A sky's place changes the most, and would be far down, under four colour pickers.
                in_order = sorted(inner.values(), key=lambda field: field.name != "place")
                yield from field_rows(workspace, values, [inner["places"]] if is_scatter else in_order, path)
        elif each.value_type == "colors":
            is_copy = bool(workspace.draft.selection)
            table = swapped_colors(workspace, records, WIDTH) if is_copy else named_colors(workspace, WIDTH)
            if table:
                yield Text(field_label("colors") if is_copy else tr("Named colours"), 15, YELLOW, "heading")
                yield table
        elif each.value_type == "places":
            if any(values):
                yield Text(
                    tr("It is scattered over a list of places. To move one, click it and then Take one out."),
                    13,
                    MIST,
                )
        elif each.value_type == "points":
            yield from _points(workspace, path, name, _shared(values))
        elif each.value_type == "vector":
            yield labelled(name, *_vector(workspace, path, _id(path), values, ROOM, tip))
        else:
            yield labelled(name, *_controls(workspace, each, path, _shared(values), tip))


def _controls(workspace: Workspace, each: Field, path: FieldPath, value: Any, tip: str) -> Iterator[Widget]:
    id_ = _id(path)
    put = Call(workspace.set_field, path)
    # Translators: in a field of about 7 letters, where the selected pieces differ.
    empty = tr("mixed") if value is MIXED else tr_in("empty field", "none") * each.optional
    match each.value_type:
        case "number":
            use = Call(_type_number, workspace, path, each.optional)
            width = max(58, text_width(empty, 14) + 18)
            yield field(id_, format_number(value), use, width, empty=empty)._replace(tip=tip)
            limits = SLIDER_LIMITS.get(each.name, each.limits)
            if limits and limits.high <= 3600:
                share = _share(value, limits) if isinstance(value, float | int) else 0.0
                slide = Call(_slide, workspace, path, limits)
                yield slider(
                    f"{id_} slider", share, slide, ROOM - width - 6, workspace.document.end_stroke, tip
                )
        case "switch":
            text = tr("mixed") if value is MIXED else tr("yes") if value else tr("no")
            yield chip(id_, Call(put, value is not True), tip, text, value is True)
        case "choice" | "choices":
            yield flow((_choice(each, id_, put, value, choice, tip) for choice in each.choices), ROOM, 3)
        case "names":
            text = "" if value is MIXED else ", ".join(listed(value))
            use = Call(_type_signals, workspace, path)
            yield field(id_, text, use, ROOM, empty=empty)._replace(tip=tip)
        case "color":
            names = workspace.draft.design.colors
            naming = naming_control(workspace, value) if path == ("color",) and value is not MIXED else ()
            yield color_picker(id_, None if value is MIXED else value, put, names, *naming)
        case _:
            text = "" if value is MIXED else value.replace("\n", "\\n")
            yield field(id_, text, Call(_type_text, workspace, path), ROOM, empty=empty)._replace(tip=tip)


def _choice(each: Field, id_: str, put: Call, value: Any, choice: str, tip: str) -> Widget:
    """The button for one choice. Where a field holds several, it switches that one on or off."""
    is_on = choice == value
    chosen: object = choice
    if each.value_type == "choices":
        is_on = choice in value
        chosen = tuple(other for other in each.choices if (other in value) != (other == choice))
    tip = " ".join(filter(None, (tr(CHOICE_TIPS.get(choice, "")), tip)))
    return chip(
        f"{id_} {english(choice)}", Call(put, chosen), tip, choice_label(each.name, choice), is_on, 12
    )


def _vector(
    workspace: Workspace, path: FieldPath, id_: str, values: list[Any], room: float, tip: str = ""
) -> Iterator[Widget]:
    width = (room - 8) // 3
    for axis, well in enumerate(AXIS_WELLS):
        value = _shared([each[axis] for each in values])
        use = Call(_type_number, workspace, (*path, axis), False)
        text = format_number(value)
        cell = field(
            f"{id_} {'XYZ'[axis]}", text, use, width, 13, tr("mixed"), well, brief=format_number(value, 4)
        )
        yield cell._replace(tip=tip)


def _points(workspace: Workspace, path: FieldPath, name: str, points: Any) -> Iterator[Widget]:
    if points is MIXED:
        return
    for index, point in enumerate(points[:LISTED_POINTS]):
        cells = _vector(workspace, (*path, index), _id((*path, index + 1)), [point], ROOM - 30)
        remove = chip(
            _id(("remove", *path, index + 1)), Call(_remove_point, workspace, *path, index), text="×"
        )
        yield labelled(tr("Point {number}", number=index + 1), *cells, remove)
    if points and path[0] == "camera":
        yield labelled("", chip(N_("Show the route"), Call(workspace.select, (), (*path, 0))))
    if len(points) < MOST_POINTS:
        add = chip(_id(("add to", *path)), Call(_add_point, workspace, path), text=tr("Add a point"))
        yield labelled("" if points else name, add)


def _remove_point(workspace: Workspace, *path: str | int) -> None:
    workspace.point = path
    workspace.delete()


def _add_point(workspace: Workspace, path: FieldPath) -> None:
    points = workspace.draft.value(path)
    x, y, z = points[-1] if points else workspace.draft.design.spawn
    workspace.set_field(path, (*points, (x, y, z - 4.0 * bool(points))))
    workspace.point = *path, len(points)


def _type_number(workspace: Workspace, path: FieldPath, optional: bool, text: str) -> None:
    value = parse_number(text)
    if value is not None or (optional and not text.strip()):
        workspace.set_field(path, value)
    else:
        workspace.say(tr("“{text}” is not a number. Type one such as 2.5.", text=text[:40]))


def _type_text(workspace: Workspace, path: FieldPath, text: str) -> None:
    workspace.set_field(path, text.replace("\\n", "\n") if path[-1] == "text" else text)


def _type_signals(workspace: Workspace, path: FieldPath, text: str) -> None:
    workspace.set_field(path, typed_signals(workspace.draft, text))


def _slide(workspace: Workspace, path: FieldPath, limits: Within, share: float) -> None:
    """Set a field to the round number that is nearest to a share of its slider."""
    low, high, power = _scale(limits)
    value = _raised(low + share * (high - low), power)
    step = 5.0 if limits.low <= -360 else 1.0 if abs(value) >= 20 else 0.1 if high - low > 2 else 0.05
    step = 1.0 if path[-1] in ("count", "laps") else step
    value = clamp(round(round(value / step) * step, 2), limits.low, limits.high)
    workspace.set_field(path, value, stroke=path)


def _id(path: FieldPath) -> str:
    """The id of a field's control. A field that has a kind's name must not take the palette's id."""
    words = " ".join(map(str, path)).replace("_", " ")
    return (f"its {words}" if words in KINDS else words).capitalize()


def _shared(values: list[Any]) -> Any:
    return values[0] if values.count(values[0]) == len(values) else MIXED


def _scale(limits: Within) -> tuple[float, float, float]:
    """A slider's ends, and a power. Over a long range, it gives most of its length to small numbers."""
    if limits == get_args(Degrees)[1]:
        return -180.0, 180.0, 1.0
    low = max(limits.low, -360.0)
    high = limits.high if limits.high <= 400 else 360.0 if limits.low < 0 else 120.0
    power = 2.0 if high - low > 100 else 1.0
    return _raised(low, 1 / power), _raised(high, 1 / power), power


def _raised(number: float, power: float) -> float:
    return copysign(abs(number) ** power, number)


def _share(value: float, limits: Within) -> float:
    """How far along its slider a value is."""
    low, high, power = _scale(limits)
    return (_raised(value, 1 / power) - low) / (high - low)
