"""The "card" HUD, as on Spinner Island: a white card, stage pills, a hint and a win panel."""

from engine.ui.widgets import Pin, Text
from game.hud.readout import Hud, Readout
from game.hud.theme import CHOSEN, INK, PAPER, PRIMARY, SLATE, YELLOW, button, column, heading, pill, row
from game.hud.touch import joystick
from game.pieces.finish import Finish

ABOUT = "Reach the finish. {move} to move, {jump} to jump, drag to look."


def _pins(now: Readout) -> list[Pin]:
    plan, state, progress, (name, hint) = now.course.plan, now.state, now.state.progress, now.stage_words()
    label, hint = name or f"Stage {progress.checkpoint}", "" if state.finished else hint
    about = Text(now.with_keys(plan.about or ABOUT), 14.5, SLATE)
    card = column(
        heading(plan.title or plan.name, 27, INK), about, gap=4, pad=(18, 14), skin=PAPER, width=340
    )
    pills = [pill(label), pill(f"Checkpoint {progress.checkpoint}/{len(now.course.checkpoints)}")]
    if now.course.coins:
        pills.append(pill(f"Coins {len(progress.coins)}/{now.course.coins}", YELLOW))
    reset = button("Reset", now.actions.respawn, CHOSEN)
    words = column(Text(now.with_keys(hint), 15.5, INK), width=min(320, 9 * len(hint)))
    pins = [
        Pin(card, 0, 0),
        Pin(column(*pills, gap=8, align="end", width=330), 1, 0),
        Pin(row(words, reset, gap=14, pad=(16, 9), skin=PAPER), 0.5, 1) if hint else Pin(reset, 1, 1),
    ]
    if state.finished:
        flagged = any(isinstance(piece, Finish) and piece.marker == "flag" for piece in plan.pieces)
        panel = column(
            heading("You made it", 44, INK),
            Text("The flag is yours." if flagged else "The course is yours.", 19, SLATE),
            *now.result,
            row(
                button("Play again", now.actions.restart, PRIMARY),
                button("All games", now.actions.leave),
                gap=12,
            ),
            gap=14,
            pad=(40, 26),
            skin=PAPER._replace(fill=(*PAPER.fill[:3], 0.92)),
            align="centre",
        )
        pins.append(Pin(panel, 0.5, 0.5))
    return pins


CARD = Hud(_pins, joystick, again="Play again")
