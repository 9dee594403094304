"""The cards of the picker and the world map, and what their buttons start."""

from collections.abc import Callable
from functools import partial
from weakref import ref

from engine.color import Rgba, rgba
from engine.scene import Scene
from engine.ui.sprites import CLEAR
from engine.ui.widgets import Action, Anchor, Box, Button, Call, Picture, Skin, Text, Widget
from game.courses.course import Course
from game.courses.files import extra_suffix_advice
from game.hud.theme import (
    INK,
    PAPER,
    PILL,
    PLAIN,
    PRIMARY,
    SLATE,
    SOLID_NAVY,
    button,
    caption,
    centred,
    clock,
    column,
    heading,
    one_line,
    row,
    small_button,
    tile,
)
from game.play.bests import Bests
from game.play.campaign import Level, Medal, campaign, levels, world_of
from game.play.games import EARLIER_LAYOUTS, GAMES, Game, find_game
from game.play.library import KEPT_NAME, LibraryEntry
from game.play.trophies import Tally, Trophies
from game.screens.medals import METALS, coin_icon, counter, medal_icon
from game.screens.play import Play, watch
from game.screens.session import Session
from game.storage.saves import Saves
from game.storage.unsaved import Unsaved
from game.view.showcase import course_thumbnail, tower_thumbnail
from game.view.world_map import map_thumbnail

CARD = PAPER._replace(fill=rgba("#ffffff", 0.96), shadow=8)
BEST = rgba("#0d8a3c")
BROKEN = rgba("#c21f35")
FILE_WIDTH = 270
INSIDE = 204


def _thumbnail(shown: ref[Course], is_tower: bool = False) -> Scene:
    """A course's picture. The reference is weak because the renderer remembers every picture taken."""
    course = shown()
    assert course
    return tower_thumbnail(course) if is_tower else course_thumbnail(course)


def _note(text: str, color: Rgba = SLATE) -> Text:
    return one_line(text, 15, color)


def _has_best_run(saves: Saves, game: Game) -> bool:
    """Whether the player has a best at a game that they could watch: a time, or else a distance."""
    if not game.mode.saves_results:
        return False
    return saves.best_time(game.bests_key) is not None if game.course.has_finish else saves.best_distance > 0


def _best(saves: Saves, game: Game, otherwise: str) -> Text:
    """The player's best at a game, or `otherwise` if they have none."""
    ticks = saves.best_time(game.bests_key) if game.course.has_finish else None
    if not game.mode.saves_results:
        best = ""
    elif not game.course.has_finish:
        best = f"{saves.best_distance} m" if saves.best_distance else ""
    elif ticks is not None:
        best = clock(ticks)
    elif metres := saves.best_height(game.bests_key):
        best = f"{metres} m up"
    else:
        stage = saves.best_stage(game.key)
        best = f"stage {stage}" if stage > 1 else ""
    return _note(f"Best: {best}", BEST) if best else _note(otherwise)


def _chip(id_: str, text: str, action: Action, width: float = 58) -> Button:
    """A tiny button. Keys and pads pass it by, since the editor needs a mouse."""
    return Button(id_, tile(heading(text, 13), PLAIN._replace(radius=8), width, 24), action, focusable=False)


def tally_row(tally: Tally) -> Widget:
    """The campaign's finishes, coins, secrets and medals so far."""
    return row(
        counter(medal_icon(Medal.FINISHED, 24), f"{tally.finished}/{len(campaign())}"),
        counter(coin_icon(20), f"{tally.coins}/{sum(level.coins for level in levels().values())}"),
        counter(coin_icon(20, secret=True), str(tally.secrets)),
        *(counter(medal_icon(medal, 24), str(getattr(tally, medal.name.lower()))) for medal in METALS),
        gap=11,
        pad=(14, 6),
        skin=PILL,
    )


def page_header(title: str, shadow: Rgba, tally: Tally) -> Anchor:
    """A screen's name at the top left, over the player's tally."""
    return Anchor(column(caption(title, 50)._replace(shadow=shadow), tally_row(tally), gap=2, pad=(8, 0)))


def _card(
    title: str,
    scene: Callable[[], Scene],
    note: Text,
    action: Action,
    foot: list[Button],
    left: Widget | None = None,
    right: Widget | None = None,
) -> Box:
    """A picture that starts a game, over a foot of small buttons. `left` and `right` go in its corners."""
    half = partial(column, pad=(5, 0), width=INSIDE / 2)
    # The gap lays the corners over the foot of the picture.
    picture = column(
        Picture(scene, INSIDE, 108, 11), row(half(left), half(right, align="end"), height=42), gap=-42
    )
    words = column(caption(title, 21, INK), note, pad=(6, 0), width=INSIDE, height=48)
    strip = row(*foot, gap=5, pad=(3, 0), height=32)
    face = Button(title, column(picture, words, None if foot else strip, gap=2, skin=Skin(CLEAR, 11)), action)
    return column(face, strip if foot else None, gap=2, pad=(6, 6.5), skin=CARD)


def game_card(session: Session, name: str, game: Game, action: Action, more: list[Button]) -> Box:
    """The card of one of the built-in games, with `more` buttons after its usual ones."""
    entry = GAMES[name]
    title = entry.title
    saves = session.saves
    foot = []
    icon = None
    if _has_best_run(saves, game):
        foot.append(small_button(f"Watch {title}", Call(watch_best, session, game), text="Watch"))
    if game.level:
        foot.append(
            small_button(
                f"Race author {title}", Call(play_level, session, game.level, True), text="Race author"
            )
        )
        if medal := Trophies(saves).medal(game.level):
            icon = medal_icon(medal, 36)
    remix = _chip(f"Remix {title}", "Remix", Call(session.edit, game)) if game.course.has_finish else None
    scene = Call(_thumbnail, ref(game.course), game.is_tower)
    return _card(title, scene, _best(saves, game, entry.blurb), action, foot + more, icon, remix)


def campaign_card(session: Session) -> Box:
    """The card that opens the world map, with a button that plays the next course."""
    trophies = Trophies(session.saves)
    level = trophies.next
    done = trophies.finished
    total = len(campaign())
    note = _note(f"{done} of {total} finished", BEST) if done else _note(f"Four worlds, {total} courses")
    play = small_button(f"Play {level.id}", Call(play_level, session, level), PRIMARY)
    return _card(
        "Campaign", Call(map_thumbnail, world_of(level).number), note, Call(session.open_map, None), [play]
    )


def file_card(session: Session, entry: LibraryEntry, action: Action) -> Button:
    """A file's card. Its id is the course's name, or the file's for a replay or a file with a mistake."""
    path = entry.path
    game = entry.game
    id_ = path.name
    title = entry.unfinished
    picture = None
    chips = []
    if path.suffix.lower() == ".toml":
        chips.append(_chip(f"Edit {path}", "Edit", Call(session.edit, path), 42))
    if entry.unfinished:
        note = _note("Not finished: click to edit")
    elif entry.problem:
        note = _note(
            "Needs renaming: click to see" if extra_suffix_advice(path) else "Has a mistake: click to see",
            BROKEN,
        )
    elif not game:
        note = _note("Large: click to open")
    else:
        plan = game.course.plan
        picture = Picture(Call(_thumbnail, ref(game.course)), 72, 44, 10)
        if entry.replay:
            time = clock(entry.replay.end.race_ticks)
            note = _note(f"Replay, {time}")
            if path.stem in EARLIER_LAYOUTS:
                id_ = f"Old {plan.name}"
                note = _note(f"Your best, {time}")
            elif KEPT_NAME.search(path.stem):
                title = plan.name
        else:
            id_ = plan.name or id_
            note = _note(path.name)
            if not entry.partial:  # or its best is filed under the whole of it
                note = _best(session.saves, game, f"by {plan.author}" if plan.author else path.name)
                if _has_best_run(session.saves, game):
                    chips.append(_chip(f"Watch {path}", "Watch", Call(watch_best, session, game)))
            if game.warnings:
                note = _note("Save it as UTF-8", BROKEN)
    width = FILE_WIDTH - 12 - (76 if picture else 0) - (0, 46, 62)[len(chips)]
    words = column(caption(title or id_, 17, INK), note, pad=(4, 0), width=width)
    corner = column(*chips, gap=2, align="end") if chips else None
    return Button(
        id_, row(picture, words, corner, gap=4, pad=(6, 3), skin=CARD, width=FILE_WIDTH, height=56), action
    )


def unsaved_offer(work: Unsaved, restore: Action, discard: Action) -> Widget:
    """A panel that offers to restore or discard work that the editor never saved."""
    return centred(
        Text(f"“{work.name[:80]}” has changes that were never saved.", 17, centred=True, most_lines=3),
        row(button("Restore", restore, PRIMARY), button("Discard", discard), gap=8),
        gap=10,
        pad=(16, 12),
        skin=SOLID_NAVY,
        width=340,
    )


def play_level(session: Session, level: Level, against_author: bool = False) -> None:
    """Read a course that has medals, and play it, alone or against its author's ghost."""
    session.open(Play, find_game(level.id), level.author_run() if against_author else None)


def watch_best(session: Session, game: Game) -> None:
    """Watch the player's best run of a game, if it was recorded."""
    session.folder.flush()  # it may have been set a moment ago
    if replay := Bests(session.saves, game).fastest:
        session.open(watch, replay, game)
    else:
        session.toasts.say("That best has no recording. Your next one will.")
