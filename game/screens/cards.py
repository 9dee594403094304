"""The cards of the picker and the world map, and what their buttons start."""

from weakref import ref

from engine.color import Rgba, rgba
from engine.scene import Scene
from engine.ui.widgets import Action, Anchor, Box, Button, Call, Picture, Skin, Text, Widget
from game.courses.course import Course
from game.courses.words import our_words
from game.hud.theme import (
    INK,
    PAPER,
    PILL,
    PRIMARY,
    SLATE,
    caption,
    centred,
    clock,
    column,
    row,
    triangle,
)
from game.i18n import tr, tr_n
from game.play.bests import Bests
from game.play.campaign import Level, Medal, campaign, levels, world_of, worlds
from game.play.games import GAMES, Game, find_game
from game.play.trophies import Tally, Trophies
from game.screens.medals import METALS, coin_icon, counter, medal_icon
from game.screens.play import Play, watch
from game.screens.session import Session
from game.storage.saves import Saves
from game.view.showcase import course_thumbnail, tower_thumbnail
from game.view.world_map import map_thumbnail

CARD = PAPER._replace(fill=rgba("#ffffff"), shadow=8)
BEST = rgba("#0d8a3c")
EDGE = 6  # round a card's picture
PICTURE_RADIUS = 11
FINISHED = Skin(rgba("#2f78f0"), 3)
UNFINISHED = Skin(rgba("#17213f", 0.14), 3)


def _thumbnail(shown: ref[Course], is_tower: bool) -> Scene:
    """The reference is weak because the renderer remembers every picture taken."""
    course = shown()
    assert course
    return tower_thumbnail(course) if is_tower else course_thumbnail(course)


def game_picture(game: Game, width: float, height: float) -> Picture:
    return Picture(Call(_thumbnail, ref(game.course), game.is_tower), width, height, PICTURE_RADIUS)


def has_best_run(saves: Saves, game: Game) -> bool:
    """Whether the player has a best at a game that they could watch: a time, or else a distance."""
    if not game.mode.saves_results:
        return False
    return saves.best_time(game.bests_key) is not None if game.course.has_finish else saves.best_distance > 0


def best_text(saves: Saves, game: Game) -> str:
    """The player's best at a game, or an empty string if they have none."""
    if not game.mode.saves_results:
        return ""
    if not game.course.has_finish:
        return tr("Best: {metres} m", metres=saves.best_distance) if saves.best_distance else ""
    ticks = saves.best_time(game.bests_key)
    if ticks is not None:
        return tr("Best: {time}", time=clock(ticks))
    if metres := saves.best_height(game.bests_key):
        return tr("Best: {metres} m up", metres=metres)
    stage = saves.best_stage(game.key)
    return tr("Best: stage {stage}", stage=stage) if stage > 1 else ""


def tally_row(tally: Tally, with_zeros: bool = True) -> Widget:
    """The campaign's finishes, coins, secrets and medals so far."""
    counts = (
        (medal_icon(Medal.FINISHED, 24), tally.finished, f"/{len(campaign())}"),
        (coin_icon(20), tally.coins, f"/{sum(level.coins for level in levels().values())}"),
        (coin_icon(20, secret=True), tally.secrets, ""),
        *((medal_icon(medal, 24), getattr(tally, medal.name.lower()), "") for medal in METALS),
    )
    counters = (counter(icon, f"{count}{out_of}") for icon, count, out_of in counts if count or with_zeros)
    return row(*counters, gap=11, pad=(14, 6), skin=PILL)


def page_header(title: str, shadow: Rgba, tally: Tally) -> Anchor:
    """A screen's name at the top left, over the player's tally."""
    return Anchor(column(caption(title, 50)._replace(shadow=shadow), tally_row(tally), gap=2, pad=(8, 0)))


def play_plate(text: str, width: float) -> Box:
    """The large green face of the one obvious thing to do on a screen."""
    words = row(triangle((1, 0), 22), caption(text, 26), gap=10)
    return centred(words, pad=(8, 0), skin=PRIMARY._replace(radius=14, shadow=4), width=width, height=58)


def game_card(saves: Saves, name: str, game: Game, action: Action, width: float) -> Button:
    """A built-in game's card. One that starts at a click has a large picture, and any other a small one."""
    entry = GAMES[name]
    best = best_text(saves, game)
    note = Text(best or tr(entry.blurb), 15, BEST if best else SLATE, most_lines=2)
    inside = width - 2 * EDGE
    if entry.has_sheet:
        picture = game_picture(game, width // 4, 68)
        words = column(
            caption(tr(entry.title), 18, INK), note._replace(size=14), width=inside - picture.width - 8
        )
        face = row(picture, words, gap=8, pad=(EDGE, EDGE), skin=CARD, width=width)
        return Button(entry.title, face, action)
    medal = Trophies(saves).medal(game.level) if game.level else Medal.NONE
    words = column(
        caption(tr(entry.title), 21, INK), note._replace(most_lines=1), width=inside - 12 - 34 * bool(medal)
    )
    foot = row(words, medal_icon(medal, 34) if medal else None, pad=(6, 0), height=50)
    face = column(game_picture(game, inside, 104), foot, gap=1, pad=(EDGE, EDGE), skin=CARD, width=width)
    return Button(entry.title, face, action)


def campaign_card(saves: Saves, action: Action, width: float, upright: bool) -> Button:
    """The picker's largest card: the world that the player has reached, their progress, and what is next."""
    trophies = Trophies(saves)
    level = trophies.next
    world = world_of(level)
    done = trophies.finished
    total = len(campaign())
    inside = width - 2 * EDGE
    room = inside - 32 if upright else 316
    if done:
        progress = tr("{done} of {total} finished", done=done, total=total)
    else:
        progress = tr_n("Four worlds, {count} course", "Four worlds, {count} courses", total)
    up_next = tr("Next: {number} {name}", number=level.id, name=our_words(level.name))
    words = column(
        column(caption(tr("Campaign"), 44, INK), Text(progress, 17, SLATE, most_lines=1)),
        _progress(trophies, room),
        caption(up_next if done < total else tr("You beat Blockbound!"), 18, INK),
        play_plate(tr("Continue") if done else tr("Play"), room),
        gap=12,
        pad=(16, 10),
        width=room + 32,
    )
    size = (inside, 250) if upright else (inside - room - 32, 272)
    picture = Picture(Call(map_thumbnail, world.number), *size, PICTURE_RADIUS)
    return Button(
        "Campaign", (column if upright else row)(picture, words, pad=(EDGE, EDGE), skin=CARD), action
    )


def _progress(trophies: Trophies, width: float) -> Widget:
    """A block for each course, in a group for each world. A finished one is taller, and filled in."""
    side = (width - 6 * (len(worlds()) - 1)) // len(campaign()) - 2

    def block(level: Level) -> Box:
        if trophies.medal(level):
            return Box(skin=FINISHED, width=side, height=16)
        return Box(skin=UNFINISHED, width=side, height=10)

    return row(*(row(*map(block, world.levels), gap=2) for world in worlds()), gap=8, height=16)


def play_level(session: Session, level: Level, against_author: bool = False) -> None:
    """Read a course that has medals, and play it, alone or against its author's ghost."""
    session.open(Play, find_game(level.id), level.author_run() if against_author else None)


def watch_best(session: Session, game: Game) -> None:
    """Watch the player's best run of a game, if it was recorded."""
    session.folder.flush()  # it may have been set a moment ago
    if replay := Bests(session.saves, game).fastest:
        session.open(watch, replay, game)
    else:
        session.toasts.say(tr("That best has no recording. Your next one will."))
