"""The editor's words for a problem. Those for a file say what to type, and these say what to click.

A problem is only data until it is shown, so one from the solver's process is worded in the editor's language.
"""

from game.courses.messages import place, sentence
from game.courses.problems import PieceRef, Problem
from game.courses.schema import shown
from game.editor.words import choice_label, field_label, kind_label, piece_label, with_label
from game.i18n import N_, tr
from game.pieces.ramp import STEEPEST

# A key is a problem's code, or its code and its detail's. Any other problem is worded as it is for a file.
Messages = dict[str | tuple[str, str], str]

EDITOR_MESSAGES: Messages = {
    "no_finish": N_("Add a finish from the palette."),
    ("unsafe_spawn", "over_nothing"): N_("The character would start over nothing. Drag it onto a platform."),
    "empty_prefab": N_("A prefab needs a piece. To be rid of it, close it and delete its copies."),
    "prefab_loop": N_("A prefab cannot hold a copy of itself. Close it first."),
    # Translators: {most} is 8.
    "prefabs_too_deep": N_("Prefabs can be {most} deep, one inside another, and this would be deeper."),
    # Translators: {most} is 20000.
    "too_many_copies": N_("A course can have {most} pieces, and this would make {count}."),
    "copies_too_large": N_("These copies may pass {most} MB. Make fewer, or shorten their paths and texts."),
    "once_copied": N_("That would take a piece of a copy past a limit."),
    "prefab_has_own": N_("A piece of that prefab has “{field}” of its own, so a copy cannot have one."),
    # The solver's findings.
    "needs_respawns": N_(
        "Each stage can be won from its checkpoint, where timers start afresh, "
        "but no unbroken run was found. Win it yourself (F5), or make it easier."
    ),
    "dead_end": N_("Whoever respawns at this checkpoint cannot go on."),
    "missed_coin": N_("No way was found to piece {piece} (coin)."),
    "tight_jump": N_("The jump from piece {start} to {piece} is tight: {seconds} s to time it."),
    "very_tight_jump": N_("The jump from piece {start} to {piece} is very tight: {seconds} s to time it."),
    "tight_move": N_("Getting across piece {piece} is tight: {seconds} s to time it."),
    "very_tight_move": N_("Getting across piece {piece} is very tight: {seconds} s to time it."),
    "no_landing": N_("There is nowhere safe to land from the start."),
    "next_checkpoint": N_("Checkpoints count in order, so the solver must reach piece {piece} next."),
}

# Each of these follows a label and a colon. The label names a piece, a field or a jump.
LABELLED_MESSAGES: Messages = {
    # Translators: this and the messages after it that begin in lower case follow a label and a colon, such
    # as "Size: " or "Piece 3 (coin): ". Their "it" may be any piece or field, so let nothing agree with it.
    "out_of_range": N_("use a number from {low} to {high}, not {value}."),
    "not_whole": N_("use a whole number, not {value}."),
    "long_text": N_("it is too long, at {count} characters; shorten it to {most}."),
    "empty_name": N_("it cannot be empty."),
    "bad_hex_color": N_("{value} is not a colour; click one, or type # and six hex digits, such as #ff8800."),
    "unknown_color": N_("{value} is not a colour; click one, or type # and six hex digits, such as #ff8800."),
    "same_id": N_("piece {other} ({kind}) has the id “{name}” too; rename one."),
    "unknown_parent": N_("no piece has the id “{name}”."),
    "unknown_exit": N_("it leads nowhere yet. Place another, or use “Link to an exit”."),
    "own_id": N_("“{name}” is its own id; name another piece."),
    "lethal_exit": N_("“{name}” is lethal; name a piece that can be stood on."),
    "parent_loop": N_("the parents go round in a loop; remove one."),
    # Translators: {most} is 8.
    "too_many_parents": N_("a piece can have {most} parents above it, and this has more, or a loop."),
    "rides_too_fast": N_("it moves faster than 120 m/s; slow it down."),
    "dead_signal": N_("no button turns the signal “{name}” on."),
    "hidden_buttons": N_("the buttons that turn the signal “{name}” on are never there; remove this."),
    "missing_stage": N_("it is missing; give a stage on all checkpoints or on none."),
    "stage_gap": N_("no checkpoint has stage {stage}; the spawn is 1, and stages count on without gaps."),
    "high_fall_height": N_("it must be below the spawn, which is at y = {y}; lower it."),
    "lap_without_checkpoint": N_("laps need a checkpoint; add one on the far side of the ring."),
    # Why the spawn or a checkpoint is not safe.
    "over_nothing": N_("it needs a platform under it."),
    "in_hazard": N_("the player would appear inside piece {other} ({kind}); move them apart."),
    "in_solid": N_("the player would appear inside piece {other} ({kind}); raise it to y = {y}, or move it."),
    "over_hazard": N_("the player would drop into piece {other} ({kind}); move them apart."),
    "below_fall_height": N_("its ground, at y = {y}, is below the course's “Fall height”; lower that."),
    "carried_off": N_("piece {other} ({kind}) would carry the player off at once; move them apart."),
    # Warnings.
    "nothing_needed": N_("there is no checkpoint beyond the spawn to wait for; add one."),
    "already_granted": N_("the course has that under “Abilities” anyway; give something else."),
    "never_solid": N_("it does nothing while the platform is not solid."),
    "no_floor": N_("there is nothing to land on there; drag the white ball onto a platform."),
    "not_an_offset": N_("it is measured from the piece, and leads over nothing; drag it onto a platform."),
    "idle_button": N_("it opens nothing yet. Use “Add a door” or “Link to a door”."),
    "oval": N_("a round piece is as deep as it is wide; for a log, make it tall and set “Pitch” to 90."),
    "buried": N_("it is buried in piece {other} ({kind}); raise it."),
    "sometimes_unsafe": N_("at times the player would appear in or over piece {other} ({kind})."),
    ("sometimes_unsafe", "over_nothing"): N_("at times the player would appear over nothing."),
    ("sometimes_unsafe", "below_fall_height"): N_("at times the player would appear over nothing."),
    "timed_floor": N_("its floor goes when a button's time runs out; move it."),
    "thick_fog": N_("it hides the way ahead; make it at least twice the camera's distance."),
    # Why the solver missed a jump.
    "too_high": N_("it is too high, {rise} m up, and the jump rises {height} m."),
    "too_far": N_("the gap is {gap} m, the jump reaches {reach} m."),
    "never_landed": N_("the gap is {gap} m, the jump reaches {reach} m, but no try landed."),
    "blocked": N_("the way is blocked: {pieces}."),
    "blocked_in_time": N_("the way is blocked, and the timing never lines up: {pieces}."),
    "switched_off": N_("piece {piece} is switched off."),
    "bad_timing": N_("the timing never lines up."),
    "there_and_back": N_("with one checkpoint, going to it and back the same way is a lap; add another."),
}

# A sentence that is added for a problem's detail.
REMEDIES = {
    "did_you_mean": N_("Did you mean “{name}”?"),
    "private_id": N_("“{name}” is private to each copy of the prefab “{prefab}”."),
    "private_signal": N_("“{name}” is private to each copy of the prefab “{prefab}”."),
}

# A kind words its own rules, for a file. These stand in for them, by their codes.
RULES = {
    "empty": N_("it cannot be empty."),
    "zero": N_("it cannot be zero along every axis."),
    "zero_axis": N_("its axis cannot be zero."),
    "goes_nowhere": N_("it goes nowhere; move a point away from the piece."),
    "too_fast": N_("it moves faster than 120 m/s; slow it down."),
    "never_there": N_("it has a signal that “When” has too, so the piece would never be there."),
    # Translators: {steepest} is 1.5.
    "too_steep": N_("a ramp can be at most {steepest} times as high as it is long."),
    "speed_or_swing": N_("give it either a speed or a swing."),
    "needs_swing": N_("a period goes with a swing; give it a swing first."),
    "short_line": N_("a zip line must be 1 m long or more; drag its end further away."),
    "rope_length": N_("a rope is from 1 to 100 m long; drag the knob at its end."),
    "low_critter": N_("a critter must be 0.5 m tall or more; make it taller."),
}


def editor_text(problem: Problem) -> str:
    """A problem in words for someone who has never seen the course's file."""
    detail = problem.values.get("detail", problem)
    keys = (problem.code, detail.code), problem.code, detail.code
    values = _values(detail) | _values(problem)
    for key in keys:
        if key in EDITOR_MESSAGES:
            text = tr(EDITOR_MESSAGES[key], **values)
            return f"{text} {editor_text(detail)}" if key == "once_copied" else text
        if key in LABELLED_MESSAGES:
            text = with_label(_label(problem), tr(LABELLED_MESSAGES[key], **values))
            remedy = REMEDIES.get(detail.code)
            return f"{text} {tr(remedy, **_values(detail))}" if remedy else text
    if message := RULES.get(problem.values.get("rule", "")):
        return with_label(_label(problem), tr(message, steepest=STEEPEST))
    steps = (step for step in place(problem) if step != "position" or not problem.piece)
    text = f"{', '.join(steps)}: {sentence(problem)}."
    return text[0].upper() + text[1:]


def _label(problem: Problem) -> str:
    """The jump that a problem is about, or else its piece and its field."""
    if ends := problem.values.get("ends"):
        start, end = (_named(each) for each in ends)
        # Translators: a jump between two pieces, such as "Piece 3 (ramp)". A colon and a problem follow.
        return tr("{start} to {end}", start=start, end=end)
    steps = [step for step in problem.field if isinstance(step, str)]
    if "colors" in steps:  # what follows is a name of the maker's
        steps = ["colors"]
    if problem.piece and (steps == ["position"] or problem.code == "unknown_exit"):
        steps = []
    piece = [_named(problem.piece)] if problem.piece else []
    return ", ".join([*piece, *map(field_label, steps)])


def _named(piece: PieceRef) -> str:
    """Pieces are counted once they are expanded, so an entry as it is written has no number."""
    return piece_label(piece.index + 1, piece.kind) if piece.prefab is None else kind_label(piece.kind)


def _values(problem: Problem) -> dict[str, object]:
    """What fills the placeholders of a problem's message."""
    values: dict[str, object] = {"piece": problem.piece.index + 1} if problem.piece else {}
    for name, value in problem.values.items():
        match name:
            case "limits":
                values |= {"low": f"{value.low:g}", "high": f"{value.high:g}"}
            case "other":
                values |= {"other": value.index + 1, "kind": choice_label("kind", value.kind)}
            case "name" if problem.code == "prefab_has_own":
                values["field"] = field_label(value)
            case "blockers":
                values["pieces"] = ", ".join(map(_named, value))
            case "value":
                values[name] = shown(value)
            case _:
                values[name] = f"{value:g}" if isinstance(value, float) else value
    return values
