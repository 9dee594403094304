"""The game's sound effects: a wooden, chiming toy box. The tuneful ones are in C major."""

from engine.sound import Sound, Tone
from game.sim.state import EventKind

C4 = 261.63
E4 = 329.63
G4 = 392.0
C5 = 2 * C4
E5 = 2 * E4
G5 = 2 * G4
C6 = 2 * C5
E6 = 2 * E5
G6 = 2 * G5


def chime(hz: float, seconds: float, volume: float, delay_seconds: float = 0.0) -> Sound:
    """A struck bar: the note, and a brief glint two octaves up."""
    return (
        Tone("triangle", hz, hz, seconds, volume, delay_seconds),
        Tone("sine", 4 * hz, 4 * hz, 0.06, volume / 5, delay_seconds),
    )


STEP: Sound = (Tone("sine", 260, 150, 0.05, 0.1), Tone("noise", 1500, 700, 0.035, 0.07))
RUNG: Sound = (Tone("triangle", 620, 590, 0.05, 0.09), Tone("sine", 1650, 1600, 0.07, 0.03))
JUMP: Sound = (Tone("triangle", 290, 720, 0.17, 0.24), Tone("sine", 580, 1440, 0.11, 0.05))
LAND: Sound = (Tone("triangle", 200, 80, 0.12, 0.26), Tone("noise", 1000, 300, 0.08, 0.14))
CLICK: Sound = (Tone("sine", 760, 1050, 0.05, 0.2), Tone("noise", 3000, 2000, 0.015, 0.05))

# The abilities. Each rises or falls as the body does, and none starts on the jump's note.
DOUBLE_JUMP: Sound = (
    Tone("triangle", 440, 880, 0.08, 0.2),
    Tone("triangle", 660, 1480, 0.17, 0.2, 0.06),
    Tone("noise", 2000, 5000, 0.16, 0.06),
)
WALL_SLIDE: Sound = (Tone("sine", 330, 190, 0.06, 0.2), Tone("noise", 2600, 1500, 0.12, 0.12))
WALL_JUMP: Sound = (
    Tone("square", 190, 130, 0.05, 0.17),
    Tone("noise", 2400, 900, 0.04, 0.12),
    Tone("triangle", 390, 1040, 0.14, 0.22, 0.035),
)
DIVE: Sound = (Tone("noise", 4200, 900, 0.32, 0.22), Tone("triangle", 640, 330, 0.2, 0.15))
ROLL: Sound = tuple(
    Tone("triangle", hz, hz * 0.6, 0.09, 0.18, 0.05 + i * 0.08) for i, hz in enumerate((190, 230, 280))
)
THROW: Sound = (Tone("sine", 330, 1560, 0.55, 0.2, 0.03),)  # a whistle, over the launcher's own thump
# These are played at each beat of a slide, a roll, a flight or a ride, and overlap into one sound.
SCRAPE: Sound = (Tone("noise", 2100, 1900, 0.2, 0.075, held=True),)
TUMBLE: Sound = (Tone("noise", 600, 400, 0.11, 0.09),)
FLUTTER: Sound = (Tone("noise", 800, 950, 0.3, 0.07, held=True),)
WHIRR: Sound = (
    Tone("saw", 310, 322, 0.2, 0.045, held=True),
    Tone("noise", 3400, 3600, 0.2, 0.05, held=True),
    *(Tone("triangle", 1500, 1400, 0.02, 0.04, delay) for delay in (0.0, 0.0625)),
)

COIN: Sound = (*chime(C6, 0.1, 0.2), *chime(G6, 0.36, 0.2, 0.065))
CHECKPOINT: Sound = (
    *chime(G4, 0.2, 0.2),
    *chime(C5, 0.2, 0.2, 0.08),
    *chime(E5, 0.2, 0.2, 0.16),
    *chime(C6, 0.55, 0.2, 0.24),
)
WIN: Sound = (
    *(Tone("square", hz, hz, 0.17, 0.15, i * 0.1) for i, hz in enumerate((C5, E5, G5, C6))),
    Tone("square", G5, G5, 0.15, 0.15, 0.48),
    *(Tone("triangle", hz, hz, 1.0, 0.1, 0.6) for hz in (C4, E5, C6)),
    *chime(E6, 0.25, 0.08, 0.75),
    *chime(G6, 0.45, 0.08, 0.87),
)
LAP: Sound = (
    *(Tone("square", hz, hz, 0.11, 0.14, i * 0.09) for i, hz in enumerate((G5, G5, G5))),
    *chime(C6, 0.6, 0.2, 0.27),
    *chime(E6, 0.6, 0.12, 0.27),
)
POWER_UP: Sound = (
    *(Tone("square", hz, hz * 1.06, 0.08, 0.12, i * 0.045) for i, hz in enumerate((C4, G4, C5, E5, G5, C6))),
    *chime(E6, 0.3, 0.15, 0.27),
)
POWER_LOW: Sound = (Tone("sine", E6, E6, 0.06, 0.13), Tone("sine", C6, C6, 0.09, 0.13, 0.07))
POWER_DOWN: Sound = tuple(
    Tone("square", hz, hz * 0.92, 0.12, 0.12, i * 0.07) for i, hz in enumerate((G5, E5, C5, G4, C4))
)

TELEPORT: Sound = (
    Tone("sine", 300, 2400, 0.22, 0.18),
    Tone("noise", 1200, 6000, 0.2, 0.08),
    *chime(G5, 0.2, 0.13, 0.16),
    *chime(E6, 0.35, 0.13, 0.23),
)
READY: Sound = chime(G4, 0.3, 0.24)  # each second before a race
GO: Sound = (*chime(G5, 0.6, 0.2), *chime(C6, 0.6, 0.14))
TICK: Sound = (Tone("square", 1050, 1000, 0.03, 0.09),)  # of a countdown
RELEASE: Sound = (Tone("triangle", 784, 330, 0.2, 0.18), Tone("square", 147, 110, 0.1, 0.16, 0.14))
SIGNAL: Sound = (Tone("square", 110, 147, 0.08, 0.16), *chime(E5, 0.4, 0.2, 0.07))  # a delay ends
DOCK: Sound = (Tone("sine", 150, 70, 0.16, 0.24), Tone("noise", 700, 250, 0.09, 0.1))  # a path comes to rest
SWISH: Sound = (Tone("noise", 500, 1300, 0.3, 0.13),)  # a pendulum passes its middle

# Failing is routine in an obby, so these are comic and none is harsh.
OUT_OF_ORDER: Sound = (Tone("square", E4, E4, 0.14, 0.14), Tone("square", C4, C4 * 0.95, 0.28, 0.14, 0.15))
SHUT: Sound = tuple(  # two knocks on a locked door
    tone
    for delay in (0.0, 0.13)
    for tone in (Tone("square", 165, 140, 0.1, 0.2, delay), Tone("noise", 1200, 500, 0.05, 0.12, delay))
)
HURT: Sound = (
    Tone("square", 440, 110, 0.3, 0.18),
    Tone("sine", 170, 60, 0.2, 0.2),
    Tone("noise", 3200, 500, 0.25, 0.18),
)
FALL: Sound = (Tone("sine", 1000, 170, 0.6, 0.24), Tone("noise", 1400, 300, 0.45, 0.07))

# These events play the piece's own sound. RESPAWN has none, as it would cover the HURT or FALL before it.
OWN_SOUNDS = EventKind.STEP_ON, EventKind.GRAB, EventKind.PRESS
EVENT_SOUNDS: dict[EventKind, Sound] = {
    EventKind.JUMP: JUMP,
    EventKind.LAND: LAND,
    EventKind.COIN: COIN,
    EventKind.CHECKPOINT: CHECKPOINT,
    EventKind.OUT_OF_ORDER: OUT_OF_ORDER,
    EventKind.HURT: HURT,
    EventKind.FALL: FALL,
    EventKind.FINISH: WIN,
    EventKind.RELEASE: RELEASE,
    EventKind.TELEPORT: TELEPORT,
    EventKind.DOUBLE_JUMP: DOUBLE_JUMP,
    EventKind.WALL_SLIDE: WALL_SLIDE,
    EventKind.WALL_JUMP: WALL_JUMP,
    EventKind.DIVE: DIVE,
    EventKind.ROLL: ROLL,
    EventKind.THROW: THROW,
    EventKind.POWER_UP: POWER_UP,
    EventKind.POWER_DOWN: POWER_DOWN,
    EventKind.SIGNAL: SIGNAL,
    EventKind.SHUT: SHUT,
    EventKind.LAP: LAP,
}
