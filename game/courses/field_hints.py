"""What to write instead, for the slips that no likeness of spelling would explain."""

PATH = "path = { points = [[0, 5, 0]], speed = 3 }"
TURN = "turn = { axis = [0, 0, 1], speed = 90 }"

KIND_ADVICE = {
    "door": 'a door is a "platform" with a line such as unless = "gate", and a button for that signal',
    "key": 'a key is a "button" with marker = "key"',
    "switch": 'did you mean "button"?',
    "glass": 'use a "platform" with surface = "glass"',
    "cylinder": 'use a "platform" with shape = "round"',
    "lift": f'use a "platform" with {PATH}',
    "elevator": f'use a "platform" with {PATH}',
    "pendulum": 'use a "platform" with a pivot, and turn = { axis = [0, 0, 1], swing = 45 }',
}

# An unknown key's advice, each with a key that the table must know for the advice to apply.
KEY_ADVICE = {
    **dict.fromkeys(
        ("points", "pause", "repeat"), (("kind", "it goes inside the braces of path = { ... }"),)
    ),
    **dict.fromkeys(("axis", "swing"), (("kind", "it goes inside the braces of turn = { ... }"),)),
    "speed": (
        ("push", "a fan's speed is its push, as in push = [0, 8, 0]"),
        ("boost", 'did you mean "boost"?'),
        ("kind", "it goes inside the braces of path or turn; to turn about the upright, use spin"),
    ),
    "signal": (
        ("kind", 'only a button has one; to switch this piece, write when = "..." or unless = "..."'),
    ),
    "transparent": (("surface", 'write surface = "glass"'),),
    "tilt": (("pitch", "use pitch or roll, in degrees"),),
    "wait": (("pause", 'did you mean "pause"?'),),
    "name": (("text", 'did you mean "text"?'),),
}

# For a value of the wrong shape.
EXAMPLES = {
    "path": f"expected a table, as in {PATH}",
    "turn": f"expected a table, as in {TURN}",
    "points": "expected a list of points, in double brackets, as in points = [[0, 5, 0]]",
    "axis": "expected a direction, as in axis = [0, 0, 1]",
    "to": 'expected the id of a piece, in quotes, as in to = "roof"',
}
