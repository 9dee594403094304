"""Starting a game, a race or a replay from a menu."""

from game.play.bests import Bests
from game.play.games import Game
from game.screens.play import Play, watch
from game.screens.session import Session


def play(session: Session, game: Game) -> None:
    session.screens.append(Play(session, game))


def race_author(session: Session, game: Game) -> None:
    assert game.level
    session.screens.append(Play(session, game, game.level.author_run()))


def watch_best(session: Session, game: Game) -> None:
    session.folder.flush()  # it may have been set a moment ago
    if replay := Bests(session.saves, game).fastest:
        session.screens.append(watch(session, replay, game))
    else:
        session.toasts.say("That best has no recording. Your next one will.")
