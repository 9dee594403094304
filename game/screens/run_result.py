"""What a finish panel says of a solo run: its time, and what it has won."""

from engine.ui.widgets import Text, Widget
from game.hud.news import why_unrecorded
from game.hud.results import result_card, untimed_card, verdict
from game.hud.theme import YELLOW, muted
from game.i18n import tr, tr_n
from game.play.days import streak
from game.play.game_modes import PRACTICE
from game.play.solo import Solo
from game.screens.medals import awards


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
