"""The picker's cards."""

from collections.abc import Callable

from engine.color import rgba
from engine.ui.widgets import Button, Call, Picture, Text, Widget
from game.app.library import Entry
from game.app.session import Session
from game.modes.games import Game
from game.view.showcase import postcard
from game.view.theme import INK, PAPER, SLATE, clock, column, row

TITLES = {
    "endless": "Endless",
    "spinner": "Spinner Island",
    "lava": "Lava Climb",
    "random": "Random",
    "daily": "Daily",
}
BLURBS = {
    "endless": "How far can you go?",
    "spinner": "Dodge the sweepers",
    "lava": "Six coins, one summit",
    "random": "A new obby each seed",
    "daily": "One obby for everyone",
}
CARD = PAPER._replace(fill=rgba("#ffffff", 0.96), shadow=8)
BEST, BROKEN = rgba("#0d8a3c"), rgba("#c21f35")


def _best(session: Session, game: Game, otherwise: str) -> Text:
    ticks = session.saves.best_time(game.fingerprint) if game.goal else None
    best = game.mode.describe_best(session.saves, game.key) if ticks is None else f"Best: {clock(ticks)}"
    return Text(best or otherwise, 15, BEST if best else SLATE, most_lines=1)


def game_card(session: Session, name: str, game: Game, action: Callable[[], object]) -> Button:
    words = column(
        Text(TITLES[name], 21, INK, "heading"), _best(session, game, BLURBS[name]), pad=(8, 0), width=204
    )
    picture = Picture(Call(postcard, game.course), 204, 108, 11)
    return Button(TITLES[name], column(picture, words, gap=5, pad=(6, 6), skin=CARD), action)


def file_card(session: Session, entry: Entry, action: Callable[[], object]) -> Button:
    """Its label is the course's name, or the file's for a replay or a file with a mistake."""
    label, parts = entry.path.name, list[Widget]()
    if entry.game is None:
        note = Text("Has a mistake: click to see", 15, BROKEN, most_lines=1)
    else:
        parts.append(Picture(Call(postcard, entry.game.course), 72, 44, 10))
        if entry.replay:
            note = Text(f"Replay, {clock(entry.replay.race_ticks)}", 15, SLATE, most_lines=1)
        else:
            label, note = entry.game.course.plan.name or label, _best(session, entry.game, entry.path.name)
    title = Text(label, 17, INK, "heading", most_lines=1)
    parts.append(column(title, note, pad=(4, 0)))
    return Button(label, row(*parts, gap=4, pad=(6, 6), skin=CARD, width=246, height=56), action)
