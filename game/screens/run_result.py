"""What is said of a finished solo run: on its panel, and in a line to send to a friend."""

from engine.host import sdl
from engine.ui.widgets import Text, Widget
from game.hud.news import why_unrecorded
from game.hud.results import result_card, tally_of, untimed_card, verdict
from game.hud.theme import YELLOW, clock, muted
from game.i18n import tr, tr_n
from game.play.days import streak, was_on_time
from game.play.game_modes import PRACTICE
from game.play.games import Game
from game.play.solo import Solo
from game.screens.medals import awards
from game.screens.session import Session
from game.sim.state import State


def run_result(solo: Solo) -> Widget:
    """The card for a run that has finished."""
    game = solo.game
    run = solo.player.run
    bests = solo.score.bests
    days = streak(solo.score.saves) if game.day else 0
    days_in_a_row = tr_n("Daily streak: {count} day", "Daily streak: {count} days", days)
    streak_line = Text(days_in_a_row, 16, YELLOW) if days else None
    if run.is_assisted:
        return untimed_card(game.course, run.state, streak_line)
    why = why_unrecorded(run.recorder)
    lines: list[Widget | None] = [Text(why, 15, YELLOW) if why else None]
    to_beat = None
    if run.counts:
        rival = solo.trial.to_beat if solo.trial else None
        to_beat = bests.before if rival is None else rival
        lines.append(verdict(bests.is_new, bests.before) if game.mode.saves_results else None)
    elif game.mode == PRACTICE:
        lines.append(muted(tr("Practice: switch it off in the pause menu for a time that counts")))
    else:
        lines.append(muted(tr("Practice: restart for a time that counts")))
    lines.append(streak_line)
    if game.level and run.counts:
        lines += awards(
            game.level, game.level.medal_for(run.state.race_ticks), solo.score.rewards.medal_before
        )
    return result_card(game.course, run.state, to_beat, *lines)


def copy_result(session: Session, game: Game, end: State) -> None:
    """Put a Daily's result on the clipboard, as a line to send to a friend."""
    facts = [tr("Blockbound Daily {day}", day=game.day), clock(end.race_ticks), tally_of(game.course, end)]
    days = streak(session.saves)
    if days and game.day and was_on_time(session.saves, game.day):
        # Translators: how many days in a row the player has finished the Daily.
        facts.append(tr("streak {days}", days=days))
    text = " · ".join(facts)
    sdl.copy_text(text)
    session.toasts.say(tr("Copied: {text}", text=text))
