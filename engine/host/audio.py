"""Plays sounds and music through pygame's mixer, or stays silent where there is no device."""

import atexit
import os
import sys
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from engine.geometry import clamp
from engine.sound import Music, Sound
from engine.synth import SAMPLE_HZ, Samples, peak, synthesise, synthesise_bars

BUFFER_SAMPLES = 1024
EFFECT_CHANNELS = 24

# The mixer only adds, so the effects together keep to what the music, at its volume, leaves of full scale.
MUSIC_CEILING = 0.6
EFFECTS_CEILING = 0.75
FULL_SCALE = 0.99

PITCHES = (1.0, 1.02, 0.985, 1.01, 0.975)  # taken in turn, so that a repeat is not quite the same
CACHED_EFFECTS = 256
FADE_OUT_MS = 60
MUSIC_FADE_STEP = 1 / 128  # the mixer has 128 volumes
MUSIC_FADE_STEP_SECONDS = 0.01
MUSIC_POLL_SECONDS = 0.2  # well under a bar


class Voice(NamedTuple):
    """An effect that is playing."""

    peak: float
    gain: float


class MusicPlayer:
    """A thread that keeps the next bar queued behind the one that is playing, and fades every change."""

    def __init__(self, music: Music, volume: float) -> None:
        self._wanted = music
        self._volume = volume
        self._channel = pygame.mixer.Channel(EFFECT_CHANNELS)
        # pygame can crash if it drops the last reference to a chunk itself, as it lets other threads in then.
        self._chunks: deque[pygame.mixer.Sound] = deque(maxlen=4)
        self._changed = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def switch_to(self, music: Music) -> None:
        if music is not self._wanted:
            self._wanted = music
            self._changed.set()

    def set_volume(self, volume: float) -> None:
        self._volume = volume
        self._changed.set()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        self._thread.join()
        self._channel.queue(self._chunk(np.zeros(1, np.float32)))  # or the next bar would follow a fade-out

    def _chunk(self, samples: Samples) -> pygame.mixer.Sound:
        self._chunks.append(_make_chunk(samples))
        return self._chunks[-1]

    def _run(self) -> None:
        while not self._closing:
            self._play(self._wanted)

    def _play(self, music: Music) -> None:
        """Play from the music's next passage, until other music is wanted and this has faded out."""
        bars = map(self._chunk, synthesise_bars(chain.from_iterable(music), MUSIC_CEILING))
        channel = self._channel
        level = 0.0
        begun = False
        while not self._closing and (level > 0 or music is self._wanted):
            target = self._volume if music is self._wanted else 0.0
            level = clamp(target, level - MUSIC_FADE_STEP, level + MUSIC_FADE_STEP)
            channel.set_volume(level)
            if level > 0 and (not begun or channel.get_sound() is None):
                channel.play(next(bars))
                begun = True
            elif level > 0 and channel.get_queue() is None:
                channel.queue(next(bars))
            self._changed.wait(MUSIC_POLL_SECONDS if level == target else MUSIC_FADE_STEP_SECONDS)
            self._changed.clear()


class Audio:
    """The sound output. Only one may exist. When disabled, closed or without a device, it does nothing."""

    def __init__(self, enabled: bool = True) -> None:
        self._open = enabled and _open_device()
        self._music_volume = 0.0
        self._effects_volume = 1.0
        self._pitches: dict[Sound, Iterator[float]] = defaultdict(lambda: cycle(PITCHES))
        self._voices: dict[int, Voice] = {}  # by channel
        self._music: MusicPlayer | None = None
        if self._open:  # pygame shuts the mixer at exit, and crashes if the music's thread then uses it
            atexit.register(self.close)

    def play(self, sound: Sound, volume: float = 1.0) -> None:
        """Start a sound effect."""
        if not (self._open and sound and volume > 0 and self._effects_volume > 0):
            return
        self._voices = {n: voice for n, voice in self._voices.items() if pygame.mixer.Channel(n).get_busy()}
        channel = next((n for n in range(EFFECT_CHANNELS) if n not in self._voices), None)
        if channel is None:  # in such a din one more is not missed, and cutting one off would click
            return
        chunk, loudest = _make_effect(sound, next(self._pitches[sound]))
        self._voices[channel] = Voice(loudest, min(volume, 1.0))
        self._balance()
        pygame.mixer.Channel(channel).play(chunk)

    def play_music(self, music: Music) -> None:
        """Fade over to `music`, unless it is playing already."""
        if self._music is not None:
            self._music.switch_to(music)
        elif self._open and self._music_volume > 0:
            self._music = MusicPlayer(music, self._music_volume)

    def set_volumes(self, music: float, effects: float) -> None:
        """Set both volumes, from 0 to 1. They also apply to what is already playing."""
        volumes = clamp(music, 0.0, 1.0), clamp(effects, 0.0, 1.0)
        if self._open and volumes != (self._music_volume, self._effects_volume):
            self._music_volume, self._effects_volume = volumes
            if self._music is not None:
                self._music.set_volume(self._music_volume)
            self._balance()

    def close(self) -> None:
        if self._open:
            self._open = False
            atexit.unregister(self.close)
            if self._music is not None:
                self._music.close()
            if pygame.mixer.get_busy():  # stopping in the middle of a wave would click
                pygame.mixer.fadeout(FADE_OUT_MS)
                time.sleep(FADE_OUT_MS / 1000 + BUFFER_SAMPLES / SAMPLE_HZ)
            while pygame.mixer.get_busy():  # a late fade, and what is queued behind it
                pygame.mixer.stop()
            pygame.mixer.quit()
            _make_effect.cache_clear()
            self._music = None

    def _balance(self) -> None:
        """Set every effect's volume, turning them all down if their peaks together could clip."""
        worst = sum(voice.peak * voice.gain for voice in self._voices.values())
        room = FULL_SCALE - MUSIC_CEILING * self._music_volume
        duck = EFFECTS_CEILING / max(worst, EFFECTS_CEILING)
        volume = min(duck * self._effects_volume, room / max(worst, room))
        for channel, voice in self._voices.items():
            pygame.mixer.Channel(channel).set_volume(voice.gain * volume)


def _open_device() -> bool:
    """Start the mixer. Returns whether there is a device to play on."""
    try:
        # With no changes allowed, SDL converts our samples to whatever the device wants.
        with _alsa_silenced():
            pygame.mixer.init(SAMPLE_HZ, size=-16, channels=1, buffer=BUFFER_SAMPLES, allowedchanges=0)
    except pygame.error:
        return False
    pygame.mixer.set_num_channels(EFFECT_CHANNELS + 1)  # the last is the music's
    return True


@contextmanager
def _alsa_silenced() -> Iterator[None]:
    """Discard standard error. With no sound card, Linux's ALSA prints a screenful that looks like a crash."""
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    real_stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(real_stderr, 2)
        os.close(real_stderr)


@lru_cache(CACHED_EFFECTS)
def _make_effect(sound: Sound, pitch: float) -> tuple[pygame.mixer.Sound, float]:
    """An effect that is ready for the mixer, and its peak."""
    samples = synthesise(sound, pitch, EFFECTS_CEILING)
    return _make_chunk(samples), peak(samples)


def _make_chunk(samples: Samples) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(samples * 32767).astype(np.int16).data)
