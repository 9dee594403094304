"""A way through all of the editor: every tab, tool and dialog, each kind's inspector, and each verdict."""

from dataclasses import replace

from game.courses.problems import PieceRef, Problem
from game.editor.brushes import BRUSHES, new_piece
from game.editor.edits import added
from game.editor.piece_geometry import moved
from game.editor.stage_solver import Verdict
from game.screens.editor.hints import HINTS
from game.screens.editor.screen import Editor
from tests.screens import key, spot

PROBLEMS = (
    Problem("idle_button", piece=PieceRef(1, "button"), name="gate"),
    Problem("thick_fog", "sky", "fog"),
)


def whole_editor_tour(game):
    """Start a new course, and yield a name at each view of it."""
    game.app.session.screens.append(Editor(game.app.session, None))
    editor = game.app.screen
    editor.validation.solver.close()
    editor.validation.solver.follow = lambda plan: None  # or the verdict would change between two looks
    for part in _hints, _tabs, _inspectors, _guides, _doors, _prefabs, _verdicts, _dialogs:
        yield from part(game, editor)


def _press(game, *labels):
    """Click buttons of the inspector, wherever it is scrolled to."""
    for label in labels:
        for _ in _scrolled(game, "inspector"):
            if game.app.screen.ui.find(label):
                break
        game.send(click=label)


def _scrolled(game, panel):
    """Scroll a panel from its top to its end, yielding the number of each page."""
    ui = game.app.screen.ui
    for page in range(99):
        ui.offsets[panel] = offset = page * 400.0
        game.app.arrange()
        yield page + 1
        if not any(each.id == panel and each.furthest > offset for s in ui.page.sheets for each in s.scrolls):
            return


def _pages(game, panel, name):
    return (f"{name}, page {page}" for page in _scrolled(game, panel))


def _hints(game, editor):
    for hint in HINTS:
        yield f"hint {hint}"
        game.send(click="Next hint")


def _tabs(game, editor):
    yield from _pages(game, "inspector", "the course")
    for label in "Select", "Resize", "Rotate", "Move", "Play here", "kind platform":
        game.send(pointer=spot(game, label))
        yield f"pointing at {label}"
    game.send(click="Platform")
    game.send(pointer=editor.pixel_of((6, 0, -7.5)))
    yield "placing"
    key(game, "escape")
    game.send(click="Prefabs tab")
    yield from _pages(game, "prefabs", "library")
    game.send(click="Search prefabs")
    game.send(text="zzz")
    yield "no prefab found"
    key(game, "escape")
    game.send(click="List tab")
    game.send(click="Hide piece 2")
    game.send(click="Lock piece 3")
    yield "list"
    game.send(click="Search pieces")
    game.send(text="platform")
    yield "pieces found"
    game.send(text="zzz")
    yield "no piece found"
    key(game, "escape")
    for label in "Clear search", "Show all", "Unlock all":
        game.send(click=label)


def _inspectors(game, editor):
    workspace = editor.workspace
    for kind in BRUSHES:
        assert workspace.edit(added, [new_piece(kind)])
        yield from _pages(game, "inspector", kind)
        workspace.undo()
    workspace.select([1])
    _press(game, "Add motion", "Add path", "Add turn", "Change kind")
    yield from _pages(game, "inspector", "moving piece")
    _press(game, "Change kind", "Ride")
    yield "linking"
    key(game, "escape")
    _press(game, "Repeat")
    yield "repeating"
    _press(game, "Add copies")
    yield from _pages(game, "inspector", "repeated piece")
    workspace.select([2, 3])
    yield from _pages(game, "inspector", "two pieces")
    _press(game, "Group")
    yield "group"


def _guides(game, editor):
    """Each label that a launcher's guide can have."""
    workspace = editor.workspace
    launcher = moved(new_piece("launcher"), (0.0, 0.15, 2.0))
    wall = moved(replace(new_piece("platform"), size=(4.0, 20.0, 1.0)), (0.0, 0.0, -4.0))
    for name, pieces in {
        "lands": [replace(launcher, target=(0.0, 0.0, -9.0))],
        "lands off target": [replace(launcher, target=(0.0, -30.0, -17.0))],
        "lands on nothing": [replace(launcher, target=(-9.0, 0.0, -9.0))],
        "is blocked": [launcher, wall],
    }.items():
        workspace.edit(added, pieces)
        assert len(editor.mouse.guides()) == 1
        yield f"a launcher that {name}"
        workspace.undo()


def _doors(game, editor):
    workspace = editor.workspace
    start = workspace.draft
    game.send(click="Pieces tab")  # the list would show the signals, which are not translated
    workspace.edit(added, *([moved(new_piece("button"), (x, 0.1, -2.0))] for x in (-2.0, 2.0)))
    _press(game, "Add a door")
    yield "a door for all buttons"
    _press(game, "Any button")
    yield "a door for any button"
    workspace.document.push(start)
    game.send(click="List tab")


def _prefabs(game, editor):
    workspace = editor.workspace
    workspace.select([0])
    _press(game, "Make prefab")
    key(game, "enter")
    _press(game, "Duplicate", "Swap green")
    yield from _pages(game, "inspector", "copy")
    _press(game, "Name the color")
    game.send(text="lawn")
    key(game, "enter")
    _press(game, "Open prefab")
    yield "open prefab"
    game.send(click="Close prefab")
    workspace.select([])
    workspace.color = "lawn"
    yield "named colour"


def _verdicts(game, editor):
    solver = editor.validation.solver
    solver.verdict = Verdict("beatable", "Beatable in {seconds} s with coins", PROBLEMS, ease="very tight")
    yield "beatable"
    solver.verdict = Verdict("looking", "Each stage works. Trying it in one run")
    editor.document.conflict = True
    yield "changed on disk"
    editor.document.conflict = False


def _dialogs(game, editor):
    game.send(click="Keys")
    yield "keys"
    game.send(click="Close")
    game.send(click="Play")
    yield "playtest"
    game.send(click="Back to editor")
    game.send(click="Exit")
    yield "leaving"
