"""Course texts as people type them, and random edits to make to them."""

from game.courses.clip import Clip
from game.courses.reader import parse_design
from game.editor import edits, links, piece_geometry, signal_links, transforms, values
from game.editor.brushes import BRUSHES, new_piece
from game.editor.document import CourseDocument
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.editor.workspace import Workspace
from game.errors import InputError
from game.screens.editor.rows import FIRSTS
from game.storage.folder import DataFolder
from tests.screens import SAMPLES

TYPED = """# My course
Format = 1   # keep this
name = 'Quirks'
physics = { jump = 11.0 }

# Stage 1
[[piece]]
Kind = "Platform"  # the start
position = [ 0,-0.50,  0 ]
colour = "GREY"

[[ piece ]]
kind = "platform"
position = [
    0,     # across
    -0.5,
    -7e0,
]
[piece.motion]
offset = [1, 0, 0]  # gently

[Sky]
fog = 1_00

[[piece]]
kind = "prop"
model = "rock"
position = [1, 1, 1]

# The end
[[piece]]
kind = "finish"
position = [0, 1.5, -7]"""
INLINE = """format = 1
piece = [
  { kind = "platform", position = [0, -0.5, 0] },  # the start
  # between
  {kind="platform", position=[0,-0.5,-7], motion={offset=[1,0,0]}}, { kind = "coin", position = [0, 1, -7] },
  { kind = "finish", position = [0, 1.5, -7] }  # no comma
]
sky.fog = 99
name = "Inline"
"""
TEXTS = (
    TYPED,
    INLINE,
    "format = 1",
    "format = 2\npiece = [\n  # none yet\n]\n",
    'format=1\npiece=[ # x\n{kind="ice",position=[0,0,0]} # a\n,{kind="coin",position=[0,0,0]} # b\n,\n]\n',
    'format=1\n[[Piece]]\nkind="ice"\nposition=[0,0,0]\n[piece.path]\npoints=[[1,0,0]]\n["sky"]\nfog=50\n',
    (SAMPLES / "course-2.toml").read_text("utf-8"),
)


def draft_of(text, *selection):
    return Draft.of(text, parse_design(text, ""))._replace(selection=selection)


def written(document):
    """Wait for what the document has started to write."""
    document._folder.tasks.finish()


def workspace_for(subject, clipboard=None):
    """With the list of what the maker is told."""
    said = []
    clipboard = clipboard or Clip()
    return Workspace(
        CourseDocument.open(DataFolder(), subject, said.append), clipboard, said.append, 60
    ), said


def random_value(rng, field):
    number = rng.choice((0.0, 0.5, 1.0, 2.0, 45.0))
    return {
        "number": number,
        "vector": (number, 1.0, 2.5),
        "points": ((1.0, number, 0.0),) * rng.randrange(3),
        "text": rng.choice(("", "gate", 'a "b" \\ # [[piece]] {', "道\nשלום")),
        "names": rng.choice(("", "gate", ("gate", "gate 2"), ('a "b", #', "道"))),
        "choices": tuple(choice for choice in field.choices if rng.random() < 0.5),
        "color": rng.choice(("green", "blue", "#123456")),
        "choice": rng.choice(field.choices or [""]),
        "switch": rng.random() < 0.5,
        "colors": {},
        "places": (),
        "table": rng.choice((None, FIRSTS.get(field.table))),
    }[field.value_type]


def other_way_to_open(draft):
    door = signal_links.shared_door(draft)
    if door is None:
        return draft
    return (signal_links.needing_all if draft.pieces[door].unless else signal_links.needing_any)(draft, door)


def random_edit(rng, draft):
    count = len(draft.pieces)
    draft = draft._replace(selection=tuple(rng.sample(range(count), min(count, rng.choice((0, 1, 1, 1, 2))))))
    record, address = draft.selected[0] if draft.selection else draft.design, ()
    field = rng.choice(list(fields_of(record).values()))
    if field.table and (inner := getattr(record, field.name)) and (not field.optional or rng.random() < 0.7):
        address, field = (field.name,), rng.choice(list(fields_of(inner).values()))
    alone = draft._replace(selection=draft.selection[:1])
    choices = [
        *[lambda: values.with_field(alone, (*address, field.name), random_value(rng, field))] * 5,
        lambda: edits.added(
            draft, [piece_geometry.moved(new_piece(rng.choice(BRUSHES)), (0, 0, rng.uniform(-30, 0)))]
        ),
        lambda: edits.added(draft, draft.selected),
        lambda: edits.removed(draft),
        lambda: transforms.translated(draft, (0.5, 0, 0), 0),
        lambda: transforms.rotated_selection(
            draft, rng.choice(((1, 0, 0), (0, 1, 0))), rng.choice((15, 90)), 0
        ),
        lambda: links.grouped(draft, 0),
        lambda: other_way_to_open(draft),
        lambda: draft.in_order(rng.sample(range(count), count)),
    ]
    try:
        return rng.choice(choices)()
    except InputError:
        return draft
