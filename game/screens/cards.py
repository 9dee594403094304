"""The cards of the picker and the world map."""

from collections.abc import Callable
from weakref import ref

from engine.color import rgba
from engine.scene import Scene
from engine.ui.sprites import CLEAR
from engine.ui.widgets import Box, Button, Call, Picture, Skin, Text, Widget
from game.courses.course import Course
from game.courses.files import extra_suffix_advice
from game.hud.theme import INK, PAPER, PILL, PLAIN, PRIMARY, SLATE, SOLID_NAVY, button, clock, column, row
from game.play.campaign import Medal, campaign, levels, world_of
from game.play.games import EARLIER_LAYOUTS, GAMES, Game
from game.play.library import KEPT_NAME, LibraryEntry
from game.play.trophies import Tally, Trophies
from game.screens.launching import race_author, watch_best
from game.screens.medals import METALS, coin_icon, counter, medal_icon
from game.screens.session import Session
from game.storage.saves import Saves
from game.storage.unsaved import Unsaved
from game.view.showcase import course_thumbnail, tower_thumbnail
from game.view.world_map import map_thumbnail

CARD = PAPER._replace(fill=rgba("#ffffff", 0.96), shadow=8)
BEST, BROKEN = rgba("#0d8a3c"), rgba("#c21f35")
FILE_WIDTH = 270
INSIDE = 204
CHIP_WIDTHS = {"Edit": 42, "Watch": 58, "Remix": 58}

Action = Callable[[], object]


def _postcard(shown: ref[Course], is_tower: bool = False) -> Scene:
    """The reference is weak because the renderer remembers every picture that it has taken."""
    course = shown()
    assert course
    return tower_thumbnail(course) if is_tower else course_thumbnail(course)


def _best(saves: Saves, game: Game, otherwise: str) -> Text:
    if not game.course.has_finish:
        best = f"{saves.best_distance} m" if saves.best_distance else ""
    elif (ticks := saves.best_time(game.fingerprint)) is not None:
        best = clock(ticks)
    elif metres := saves.best_height(game.fingerprint):
        best = f"{metres} m up"
    else:
        best = f"stage {saves.best_stage(game.key)}" if saves.best_stage(game.key) > 1 else ""
    return Text(f"Best: {best}" if best else otherwise, 15, BEST if best else SLATE, most_lines=1)


def _chip(verb: str, name: str, action: Callable[[], object]) -> Button:
    """The editor needs a mouse, so keys and pads pass it by."""
    words = Text(verb, 13, face="heading")
    face = column(words, skin=PLAIN._replace(radius=8), width=CHIP_WIDTHS[verb], height=24, align="centre")
    return Button(f"{verb} {name}", face, action, focusable=False)


def small_button(verb: str, name: str, action: Callable[[], object], skin: Skin = PLAIN) -> Button:
    face = column(Text(verb, 14, face="heading"), pad=(9, 0), skin=skin._replace(radius=9), height=30)
    return Button(f"{verb} {name}".strip(), face, action)


def tally_row(tally: Tally) -> Widget:
    counts = [
        counter(medal_icon(Medal.FINISHED, 24), f"{tally.finished}/{len(campaign())}"),
        counter(coin_icon(20), f"{tally.coins}/{sum(level.coins for level in levels().values())}"),
        counter(coin_icon(20, secret=True), str(tally.secrets)),
        *(counter(medal_icon(medal, 24), str(getattr(tally, medal.name.lower()))) for medal in METALS),
    ]
    return row(*counts, gap=11, pad=(14, 6), skin=PILL)


def card(
    title: str, scene: Callable[[], Scene], note: Text, action: Action, *foot: Widget, **corners: Widget
) -> Box:
    """A picture that starts a game, over small buttons. It may have a `left` and a `right` corner."""
    halves = (
        column(corners.get("left", column()), pad=(5, 0), width=INSIDE / 2),
        column(corners.get("right", column()), pad=(5, 0), width=INSIDE / 2, align="end"),
    )
    # The gap lays the corners over the foot of the picture.
    picture = column(Picture(scene, INSIDE, 108, 11), row(*halves, height=42), gap=-42)
    words = column(Text(title, 21, INK, "heading", most_lines=1), note, pad=(6, 0), width=INSIDE, height=48)
    strip = row(*foot, gap=5, pad=(3, 0), height=32)
    face = Button(title, column(picture, words, *[strip] * (not foot), gap=2, skin=Skin(CLEAR, 11)), action)
    return column(face, *[strip] * bool(foot), gap=2, pad=(6, 6.5), skin=CARD)


def game_card(session: Session, name: str, game: Game, action: Action, *more: Widget) -> Box:
    title, blurb = GAMES[name]
    note = _best(session.saves, game, blurb)
    foot = list[Widget]()
    corners = dict[str, Widget]()
    has_finish = game.course.has_finish
    saves = session.saves
    if saves.best_time(game.fingerprint) is not None if has_finish else saves.best_distance:
        foot.append(small_button("Watch", title, Call(watch_best, session, game)))
    if game.level:
        foot.append(small_button("Race author", title, Call(race_author, session, game)))
        if medal := Trophies(saves).medal(game.level):
            corners["left"] = medal_icon(medal, 36)
    if has_finish:
        corners["right"] = _chip("Remix", title, Call(session.edit, game))
    return card(
        title, Call(_postcard, ref(game.course), game.is_tower), note, action, *foot, *more, **corners
    )


def campaign_card(trophies: Trophies, open_map: Action, play: Callable[[str], object]) -> Box:
    level = trophies.next
    done = trophies.finished
    words = f"{done} of {len(campaign())} finished" if done else f"Four worlds, {len(campaign())} courses"
    note = Text(words, 15, BEST if done else SLATE, most_lines=1)
    carry_on = small_button(f"Play {level.id}", "", Call(play, level.id), PRIMARY)
    return card("Campaign", Call(map_thumbnail, world_of(level).number), note, open_map, carry_on)


def _course_note(saves: Saves, entry: LibraryEntry, game: Game) -> Text:
    if game.warnings:
        return Text("Save it as UTF-8", 15, BROKEN, most_lines=1)
    if entry.partial:  # its best is filed under the whole of it
        return Text(entry.path.name, 15, SLATE, most_lines=1)
    author = game.course.plan.author
    return _best(saves, game, f"by {author}" if author else entry.path.name)


def file_card(session: Session, entry: LibraryEntry, action: Action) -> Button:
    """Its label is the course's name, or the file's for a replay or a file with a mistake."""
    saves = session.saves
    label = entry.path.name
    parts = list[Widget]()
    chips = list[Widget]()
    if entry.path.suffix.lower() == ".toml":
        chips.append(_chip("Edit", str(entry.path), Call(session.edit, entry.path)))
    if entry.unfinished:
        note = Text("Not finished: click to edit", 15, SLATE, most_lines=1)
    elif entry.problem:
        words = (
            "Needs renaming: click to see"
            if extra_suffix_advice(entry.path)
            else "Has a mistake: click to see"
        )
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
            label = entry.game.course.plan.name or label
            note = _course_note(saves, entry, entry.game)
            if not entry.partial and saves.best_time(entry.game.fingerprint) is not None:
                chips.append(_chip("Watch", str(entry.path), Call(watch_best, session, entry.game)))
    is_kept = entry.replay and KEPT_NAME.search(entry.path.stem)
    title = Text(
        entry.game.course.plan.name if entry.game and is_kept else entry.unfinished or label,
        17,
        INK,
        "heading",
        most_lines=1,
    )
    width = FILE_WIDTH - 12 - 76 * len(parts) - (0, 46, 62)[len(chips)]
    parts += column(title, note, pad=(4, 0), width=width), *[column(*chips, gap=2, align="end")] * bool(chips)
    return Button(label, row(*parts, gap=4, pad=(6, 3), skin=CARD, width=FILE_WIDTH, height=56), action)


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
