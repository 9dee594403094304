"""The picker's cards."""

from collections.abc import Callable
from weakref import ref

from engine.color import rgba
from engine.scene import Scene
from engine.ui.widgets import Button, Call, Picture, Text, Widget
from game.courses.course import Course
from game.courses.files import added_ending
from game.hud.theme import INK, PAPER, PLAIN, PRIMARY, SLATE, SOLID_NAVY, button, clock, column, row
from game.play.games import EARLIER_LAYOUTS, GAMES, Game
from game.play.library import KEPT_NAME, Entry
from game.screens.session import Subject
from game.storage.saves import Saves
from game.storage.unsaved import Unsaved
from game.view.showcase import postcard

CARD = PAPER._replace(fill=rgba("#ffffff", 0.96), shadow=8)
BEST, BROKEN = rgba("#0d8a3c"), rgba("#c21f35")
FILE_WIDTH = 270

Edit = Callable[[Subject], object]


def _postcard(shown: ref[Course]) -> Scene:
    """The reference is weak because the renderer remembers every picture that it has taken."""
    course = shown()
    assert course
    return postcard(course)


def _best(saves: Saves, game: Game, otherwise: str) -> Text:
    if not game.course.has_finish:
        best = f"{saves.best_distance} m" if saves.best_distance else ""
    elif (ticks := saves.best_time(game.fingerprint)) is not None:
        best = clock(ticks)
    else:
        best = f"stage {saves.best_stage(game.key)}" if saves.best_stage(game.key) > 1 else ""
    return Text(f"Best: {best}" if best else otherwise, 15, BEST if best else SLATE, most_lines=1)


def _chip(verb: str, name: str, action: Callable[[], object]) -> Button:
    """The editor needs a mouse, so keys and pads pass it by."""
    face = column(Text(verb, 13, face="heading"), pad=(7, 0), skin=PLAIN._replace(radius=8), height=24)
    return Button(f"{verb} {name}", face, action, focusable=False)


def game_card(saves: Saves, name: str, game: Game, action: Callable[[], object], edit: Edit) -> Button:
    title, blurb = GAMES[name]
    words = column(Text(title, 21, INK, "heading"), _best(saves, game, blurb), pad=(8, 0), width=204)
    chips = [_chip("Remix", title, Call(edit, game))] * game.course.has_finish
    corner = column(*chips, pad=(5, 0), width=204, height=34, align="end")
    # The gap lays the corner over the foot of the picture.
    picture = column(Picture(Call(_postcard, ref(game.course)), 204, 108, 11), corner, gap=-corner.height)
    return Button(title, column(picture, words, gap=5, pad=(6, 6), skin=CARD), action)


def _course_note(saves: Saves, entry: Entry, game: Game) -> Text:
    if game.warnings:
        return Text("Save it as UTF-8", 15, BROKEN, most_lines=1)
    if entry.partial:  # its best is filed under the whole of it
        return Text(entry.path.name, 15, SLATE, most_lines=1)
    author = game.course.plan.author
    return _best(saves, game, f"by {author}" if author else entry.path.name)


def file_card(saves: Saves, entry: Entry, action: Callable[[], object], edit: Edit) -> Button:
    """Its label is the course's name, or the file's for a replay or a file with a mistake."""
    label, parts = entry.path.name, list[Widget]()
    if entry.unfinished:
        note = Text("Not finished: click to edit", 15, SLATE, most_lines=1)
    elif entry.problem:
        words = "Needs renaming: click to see" if added_ending(entry.path) else "Has a mistake: click to see"
        note = Text(words, 15, BROKEN, most_lines=1)
    elif entry.game is None:
        note = Text("Large: click to open", 15, SLATE, most_lines=1)
    else:
        parts.append(Picture(Call(_postcard, ref(entry.game.course)), 72, 44, 10))
        if entry.replay and entry.path.stem in EARLIER_LAYOUTS:
            label = f"Old {entry.game.course.plan.name}"
            note = Text(f"Your best, {clock(entry.replay.end.race_ticks)}", 15, SLATE, most_lines=1)
        elif entry.replay:
            note = Text(f"Replay, {clock(entry.replay.end.race_ticks)}", 15, SLATE, most_lines=1)
        else:
            label, note = entry.game.course.plan.name or label, _course_note(saves, entry, entry.game)
    is_kept = entry.replay and KEPT_NAME.search(entry.path.stem)
    title = Text(
        entry.game.course.plan.name if entry.game and is_kept else entry.unfinished or label,
        17,
        INK,
        "heading",
        most_lines=1,
    )
    chips = [_chip("Edit", str(entry.path), Call(edit, entry.path))] * (entry.path.suffix.lower() == ".toml")
    parts.append(column(title, note, pad=(4, 0), width=FILE_WIDTH - 12 - 76 * len(parts) - 46 * len(chips)))
    return Button(
        label, row(*parts, *chips, gap=4, pad=(6, 6), skin=CARD, width=FILE_WIDTH, height=56), action
    )


def unsaved_offer(work: Unsaved, restore: Callable[[], object], discard: Callable[[], object]) -> Widget:
    return column(
        Text(f"“{work.name[:80]}” has changes that were never saved.", 17, centred=True, most_lines=3),
        row(button("Restore", restore, PRIMARY), button("Discard", discard), gap=8),
        gap=10,
        pad=(16, 12),
        skin=SOLID_NAVY,
        width=340,
        align="centre",
    )
