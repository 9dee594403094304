"""The words for each problem's code, for someone who is typing a course file."""

from string import Formatter
from typing import Any

from game.courses.problems import PieceRef, Problem
from game.courses.schema import shown

MESSAGES = {
    # The file as a whole.
    "empty_file": "it is empty; start from a copy of a course: blockbound export spinner FILE",
    "no_format": "it is missing; make the first line of the file: format = 3",
    "bad_format": "{value:quoted} is not a format; write format = 3, without quotes",
    "newer_format": "it needs a newer Blockbound, as this one reads up to format {most}, not {value:quoted}; "
    "update the game",
    "too_dense": "it holds more than a course file of 4 MB has room for",
    "too_many_pieces": "a course can have {most:,} pieces, and this has {count:,}; remove some",
    "too_many_values": "it holds more values than fit; a path can have {points} points, "
    "and a course {pieces:,} pieces and a route of as many points",
    "too_many_keys": "this is not a course file: it has thousands of different keys",
    "too_many_dots": "a key has far too many dots; a course needs only a few, as in motion.period",
    "too_deep": "its brackets are nested far too deeply; a course needs only a few levels",
    "long_word": 'the number or key "{word:.20}..." is far too long; shorten it',
    # Syntax.
    "bad_toml": "this is not valid TOML ({cause:.80}). It goes wrong at column {column}:",
    "typo": "this is not valid TOML: {detail}. It goes wrong here:",
    "not_plain_text": "it is rich text, or was pasted with lines of backticks; remove those, "
    "or save it as plain text (in TextEdit: Format, Make Plain Text)",
    "comment_mark": "a comment begins with #, not with // or any other mark",
    "lookalike": 'it has curly quotes, a long dash or an unusual space; retype that as a plain ", - or space',
    "bad_decimal": "a decimal is written with a point, and a digit on each side of it, as in 0.5",
    "bad_list": "a list goes in square brackets, with a comma between its values, as in [6, 1, 6]",
    "unquoted_text": 'text goes in quotes, as in color = "#ff8800", and true and false go in lower case',
    "spaced_name": "a name has no spaces; join its words with _, as in stilt_hut",
    "given_twice": "a key or table is given twice; remove one, or start a new piece with [[piece]]",
    # Keys and values.
    "unknown_key": "unknown key {key:quoted}; {detail}",
    "unknown_choice": "{value:quoted} is unknown; {detail}",
    "same_key": "{first:quoted} and {second:quoted} are the same key; keep one",
    "missing_key": "it is missing; add {name} = ...",
    "missing_kind": 'it is missing; add a line such as kind = "platform"',
    "not_pieces": "start each piece with a line [[piece]], in double brackets",
    "not_a_table": "expected a table, such as {{ key = value }}, not {value:quoted}",
    "not_a_list": "expected a list of up to {most:,} items, not {value:quoted}",
    "not_a_vector": "expected {count} numbers, such as {example}, not {value:quoted}",
    "long_vector": "expected {count} numbers, such as {example}, not {value:quoted}; "
    "write any decimal with a point, as in 0.5",
    "not_a_number": "expected a number, not {value:quoted}",
    "quoted_number": "expected a number, not {value:quoted}; drop the quotes",
    "out_of_range": "use a number from {limits.low:g} to {limits.high:g}, not {value:quoted}",
    "not_whole": "expected a whole number, not {value:quoted}",
    "not_a_boolean": "expected true or false, without quotes, not {value:quoted}",
    "not_text": "expected text in quotes, not {value:quoted}",
    "long_text": "it is {count:,} characters long; shorten it to {most}",
    "not_a_color": 'expected a colour in quotes, such as "red" or "#ff8800", not {value:quoted}',
    "bad_hex_color": '{value:quoted} is not a colour; write # and six hex digits, such as "#ff8800"',
    "unknown_color": "{value:quoted} is not a colour; {detail}",
    "piece_rule": "{text}",  # each kind of piece words its own rules
    # Named colours, prefabs and repeats.
    "empty_name": "a name cannot be empty",
    "too_many_names": "it can have {most} names, and this has {count:,}; remove some",
    "hex_name": "{name:quoted} cannot be a colour's name; call it a word, such as roof",
    "named_twice": "{value:quoted} is itself one of the course's names; give the colour that it stands for",
    "unknown_prefab": "there is no prefab {name:quoted}; {detail}",
    "add_prefab": "begin each of its pieces with a line [[prefab.{name}.piece]]",
    "empty_prefab": "it has no pieces; begin each with a line [[prefab.{name}.piece]]",
    "prefab_loop": "a prefab cannot hold itself: {names: holds }; remove one",
    "prefabs_too_deep": "prefabs can be {most} deep, one inside another, and these are deeper",
    "too_many_copies": "a course can have {most:,} pieces, and its copies make {count:,}; make fewer",
    "copies_too_large": "written out, its copies may pass {most} MB; make fewer, or shorten paths and texts",
    "too_many_entries": "a file can list {most:,} pieces and places, and this has {count:,}; remove some",
    "once_copied": "copying takes it past a limit: {detail}",
    "prefab_has_own": "a piece of {prefab:quoted} has a {name} of its own; remove one or the other",
    "unused_color": "no piece of {prefab:quoted} has the colour {name:quoted}; {detail}",
    "name_a_color": "give one a color first",
    "not_a_prefab": "begin each piece of a prefab with a line such as [[prefab.{name}.piece]]",
    "not_a_repeat": "expected a table, such as {{ count = 5, offset = [0, 0, -6] }}, not {value:quoted}",
    "repeat_of_path": "expected a table, such as {{ count = 5, offset = [0, 0, -6] }}, not {value:quoted}; "
    "a path's repeat goes inside the table path",
    "prefab_as_kind": '{value:quoted} is a prefab; write kind = "prefab", and under it use = {value:quoted}',
    "missing_copy_kind": 'it is missing; a copy of a prefab has kind = "prefab", and its name in use = "..."',
    "write_a_copy": 'a copy of a prefab has kind = "prefab", and its name in use = "..."',
    "uneven_scale": "it is one number; to scale each axis by its own, give the copy stretch = [1, 2, 1]",
    "scale_a_copy": "to resize a copy, write scale = 2, or stretch = [1, 2, 1]",
    "recolor_a_copy": 'a copy swaps the colours of its prefab, as in colors = {{ red = "blue" }}',
    "turn_a_copy": "a copy has only a yaw; give this to the pieces of its prefab",
    "inside_prefab": "a copy has none; give it to a piece of the prefab, whose other pieces can then use it",
    "private_id": "{name:quoted} is private to each copy of the prefab {prefab:quoted}; "
    "move this piece into the prefab, or that one out",
    "private_signal": "{name:quoted} is private to each copy of the prefab {prefab:quoted}; "
    "move this piece into the prefab, or the button out",
    # Abilities, lines, launchers and logic.
    "list_abilities": 'expected a list, not {value:quoted}; write one such as abilities = ["{example}"]',
    "one_to_a_string": 'give each its own quotes, as in abilities = ["double_jump", "dive"]',
    "gravity_is_lent": "only a powerup gives low_gravity; for the whole course, write gravity = -11 "
    "under a line [physics]",
    "grant_or_lend": 'write abilities = ["{name}"] at the top of the file, or gives = "{name}" on a powerup',
    "write_a_powerup": 'write kind = "powerup", and under it gives = "{name}"',
    "write_one_way": 'write kind = "platform", and under it one_way = true',
    "write_a_door": 'a door is a platform with unless = "gate", which a button with signal = "gate" opens',
    "only_one_kind": "only a {kind} has it",
    "size_a_rope": "a rope is as long as the second number of its size, as in size = [0.3, 8, 0.3]",
    "write_needs": 'expected text in quotes, not {value:quoted}; write needs = "checkpoints"',
    "one_to_a_piece": "it cannot be a list; for several, put a piece for each in the same place",
    "far_offset": "use a number from {limits.low:g} to {limits.high:g}, not {value:quoted}; "
    "it is an offset from the piece's position, and not a place in the course",
    # Remedies for an unknown key or kind.
    "did_you_mean": "did you mean {name:quoted}?",
    "use_one_of": "use one of: {names:, }",
    "goes_at_top": "if it is for the whole course, move it above the first line in [brackets]",
    "goes_in_table": "it goes inside the table {tables: or }",
    "goes_in_piece": 'each piece begins with a line [[piece]], and under it one such as kind = "platform"',
    # Links between pieces.
    "same_id": "{name:quoted} is the same as {other} has; rename one",
    "unknown_parent": "no piece has the id {name:quoted}; {detail}",
    "unknown_exit": "no piece has the id {name:quoted}; {detail}",
    "add_id": "give one id = {name:quoted}",
    "own_id": "{name:quoted} is its own id; name another piece",
    "lethal_exit": "{name:quoted} is lethal; name a piece that can be stood on",
    "parent_loop": "the parents go round in a loop: {ids: rides }; remove one",
    "too_many_parents": "a piece can have {most} parents above it, and this has more, or a loop",
    "rides_too_fast": "riding {name:quoted}, it moves faster than 120 m/s; slow them down",
    "dead_signal": "nothing turns the signal {name:quoted} on; {detail}",
    "add_button": "add a button with signal = {name:quoted}",
    "use_opposite": "for the opposite, write {opposite} = {name:quoted}",
    "list_signals": "for several, write {field} = {signals}",
    "hidden_buttons": "nothing turns the signal {name:quoted} on: its buttons are never there; remove this",
    "missing_stage": "it is missing; give a stage on all checkpoints or on none",
    "stage_gap": "no checkpoint has stage {stage}; the spawn is 1, and stages count on without gaps",
    # The start, the checkpoints and the finish.
    "no_finish": 'it has no finish; add a [[piece]] with kind = "finish" and a position',
    "lap_without_checkpoint": "stepping in and out of the finish would count as a lap; "
    "add a checkpoint on the far side of the ring",
    "nothing_needed": "there is no checkpoint beyond the spawn; add one, or remove this",
    "high_fall_height": "it must be below the spawn, which is at y = {y:g}; lower it",
    "unsafe_spawn": "the player would start {detail}",
    "unsafe_checkpoint": "the player would respawn {detail}",
    "in_hazard": "inside {other}; move them apart",
    "in_solid": "inside {other}; raise it to y = {y:g}, or move it aside",
    "over_nothing": "over nothing, at [{point[0]:g}, {point[1]:g}, {point[2]:g}]; "
    "put a platform under it, or move it",
    "over_hazard": "above {other}, and drop into it; move them apart",
    "below_fall_height": "on ground at y = {y:g}, which is below fall_height; lower fall_height",
    # Warnings.
    "idle_button": "it changes nothing; give a piece when or unless = {name:quoted}",
    "oval": "it is as deep as it is wide; for a log, make it tall and add pitch = 90",
    "buried": "it is buried in {other}; raise it",
    "sometimes_unsafe": "at times the player would respawn {detail}",
    "timed_floor": "its floor goes when a button's time runs out; move it",
    "already_granted": "the course grants {name} anyway; take it out of abilities, or give something else",
    "never_solid": "it does nothing with solid = false; remove one or the other",
    "no_floor": "it throws the player to {point}, where there is nothing to land on; "
    "move the target, or put a platform there",
    "not_an_offset": "it is an offset from the piece's position, so it leads to {point}, over nothing; "
    "for the place that is written, use {meant}",
    "carried_off": "{other} would carry the player off before they moved; move them apart",
    "there_and_back": "with one checkpoint, going to it and back the same way is a lap; add another",
    "thick_fog": "it hides the way ahead; make it at least twice the camera's distance",
}


class _BlankFormatter(Formatter):
    """Fills a sentence's blanks. `{x:quoted}` shows a value from the file, and `{x:, }` joins a tuple."""

    def format_field(self, value: Any, spec: str) -> str:
        if spec == "quoted":
            return shown(value)
        if isinstance(value, Problem):
            return sentence(value)
        if isinstance(value, PieceRef):
            return label(value)
        return spec.join(value) if isinstance(value, tuple) else format(value, spec)


def sentence(problem: Problem, template: str = "") -> str:
    """What is wrong, without its place. `template` stands in for the words in MESSAGES."""
    return _BlankFormatter().format(template or MESSAGES[problem.code], piece=problem.piece, **problem.values)


def place(problem: Problem) -> list[str]:
    """The steps that lead to a problem, such as ["piece 3 (coin)", "path", "points", "item 1"]."""
    steps = [f"item {step + 1}" if isinstance(step, int) else step for step in problem.field]
    return [label(problem.piece), *steps] if problem.piece else steps


def describe(problem: Problem) -> str:
    """A problem's place and what is wrong there."""
    return f"{', '.join(place(problem))}: {sentence(problem)}"


def label(piece: PieceRef) -> str:
    """Pieces are counted from 1 once they are expanded, so an entry as it is written has no number."""
    if piece.prefab is None:
        return f"piece {piece.index + 1} ({piece.kind})" if piece.kind else f"piece {piece.index + 1}"
    name = {"": "a piece", "prefab": "a copy"}.get(piece.kind, f"the {piece.kind}")
    return f"{name} in the prefab {shown(piece.prefab)}" if piece.prefab else name
