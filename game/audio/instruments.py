"""The band. An instrument is a sound at 1 Hz, whose held tones are lengthened by the note that it plays."""

from engine.sound import Sound, Tone, Waveform


def _struck(wave: Waveform, ratio: float, seconds: float, volume: float) -> Tone:
    """A tone that dies away, at `ratio` times the note's pitch."""
    return Tone(wave, ratio, ratio, seconds, volume)


def _held(wave: Waveform, ratio: float, volume: float) -> Tone:
    """A tone that lasts as long as the note, at `ratio` times its pitch."""
    return Tone(wave, ratio, ratio, 0.06, volume, held=True)


CHIMES = (_struck("triangle", 1, 0.95, 0.24), _struck("sine", 2, 0.25, 0.05))
MUSIC_BOX = (_struck("sine", 1, 1.2, 0.21), _struck("sine", 3, 0.4, 0.04), _struck("sine", 6.27, 0.08, 0.03))
BELL = (_struck("sine", 1, 1.3, 0.18), _struck("sine", 2, 0.8, 0.08), _struck("sine", 4.01, 0.3, 0.04))
MARIMBA = (_struck("sine", 1, 0.6, 0.29), _struck("sine", 4, 0.09, 0.07))
STEEL_DRUM = (_struck("sine", 1, 0.7, 0.22), _struck("sine", 2.006, 0.6, 0.14), _struck("saw", 3, 0.2, 0.05))
HARP = (_struck("sine", 1, 1.0, 0.19), _struck("saw", 1, 0.35, 0.09))
GUITAR = (_struck("saw", 1, 0.35, 0.2), _struck("triangle", 1, 0.55, 0.17))
PIZZICATO = (_struck("saw", 1, 0.18, 0.2), _struck("sine", 1, 0.4, 0.22))

# Two tones a shade apart beat against each other, as a player's vibrato does.
FLUTE = (_held("sine", 1, 0.14), _held("triangle", 1.007, 0.025), _struck("sine", 2, 0.15, 0.03))
CLARINET = (_held("square", 1, 0.115), _held("sine", 1.005, 0.02))
ACCORDION = (_held("saw", 0.998, 0.14), _held("square", 1.003, 0.05))
STRINGS = (_held("saw", 1.002, 0.16), _held("saw", 0.997, 0.06))
HORN = (_held("saw", 1, 0.16), _struck("square", 1, 0.14, 0.06))

PLUCKED_BASS = (_struck("triangle", 1, 0.9, 0.26), _struck("sine", 2, 0.45, 0.09))
ROUND_BASS = (_held("triangle", 1, 0.15), _struck("sine", 2, 0.25, 0.09))
GROWLING_BASS = (_held("saw", 1, 0.2), _struck("sine", 1, 0.15, 0.06))

DRUMS: dict[str, Sound] = {
    "k": (Tone("sine", 130, 45, 0.18, 0.2),),  # kick
    "s": (Tone("noise", 4500, 2500, 0.14, 0.22), Tone("triangle", 210, 160, 0.07, 0.07)),  # snare
    "h": (Tone("noise", 8000, 7000, 0.045, 0.1),),  # hi-hat or shaker
    "b": (Tone("noise", 5000, 4000, 0.09, 0.09),),  # brush
    "j": (Tone("noise", 9000, 9000, 0.12, 0.07), Tone("sine", 5270, 5270, 0.13, 0.012)),  # jingles
    "D": (Tone("sine", 115, 70, 0.32, 0.2), Tone("noise", 700, 300, 0.06, 0.08)),  # a big drum
    "d": (Tone("sine", 190, 135, 0.18, 0.14), Tone("noise", 1200, 600, 0.04, 0.06)),  # a smaller one
    "c": (Tone("sine", 370, 345, 0.1, 0.11),),  # conga
    "t": (Tone("sine", 2640, 2500, 0.025, 0.06),),  # a clock's tick
    "T": (Tone("sine", 1760, 1660, 0.03, 0.06),),  # and its tock
}


def pitch_hz(semitone: int) -> float:
    """The frequency of a MIDI note number."""
    return float(440 * 2 ** ((semitone - 69) / 12))


def sound_of(instrument: Sound, semitone: int, seconds: float) -> Sound:
    """An instrument playing one note for this long."""
    hz = pitch_hz(semitone)
    return tuple(
        tone._replace(
            start_hz=tone.start_hz * hz, end_hz=tone.end_hz * hz, seconds=tone.seconds + seconds * tone.held
        )
        for tone in instrument
    )
