"""Plays sounds and music through pygame's mixer, or stays silent where there is no device."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from engine.sound import Sound
from engine.synth import SAMPLE_HZ, Samples, peak, synthesise, synthesise_loop

BUFFER_SAMPLES = 1024
EFFECT_CHANNELS = 24

# The mixer only adds, so the music and all the effects together each keep to a share of full scale.
MUSIC_CEILING, EFFECTS_CEILING = 0.24, 0.75

PITCHES = (1.0, 1.02, 0.985, 1.01, 0.975)  # taken in turn, so that a repeat is not quite the same
CACHED_CLIPS = 256
MUSIC_FADE_IN_MS, FADE_OUT_MS = 1500, 60
COMPOSER_REST_SECONDS = 0.003  # between notes, leaving the processor to the frames


class Clip(NamedTuple):
    chunk: pygame.mixer.Sound
    peak: float


class Voice(NamedTuple):
    """An effect that is playing."""

    peak: float
    gain: float


class Audio:
    """There can be one at a time. Disabled, without a device or once closed, its methods do nothing."""

    def __init__(self, enabled: bool = True) -> None:
        self._open = enabled and _open_device()
        self._music_volume = self._effects_volume = 1.0
        self._clip = lru_cache(CACHED_CLIPS)(_make_clip)
        self._plays: dict[Sound, int] = {}
        self._voices: dict[int, Voice] = {}  # by channel
        self._music: pygame.mixer.Sound | None = None
        self._composer: threading.Thread | None = None
        self._stop_composer = threading.Event()
        self._music_lock = threading.Lock()  # the music may arrive just as its volume changes

    def play(self, sound: Sound, volume: float = 1.0) -> None:
        if not (self._open and sound and volume > 0 and self._effects_volume > 0):
            return
        self._voices = {n: voice for n, voice in self._voices.items() if pygame.mixer.Channel(n).get_busy()}
        channel = next((n for n in range(EFFECT_CHANNELS) if n not in self._voices), None)
        if channel is None:  # in such a din one more is not missed, and cutting one off would click
            return
        plays = self._plays.get(sound, 0)
        self._plays[sound] = plays + 1
        clip = self._clip(sound, PITCHES[plays % len(PITCHES)])
        self._voices[channel] = Voice(clip.peak, min(volume, 1.0))
        self._balance()
        pygame.mixer.Channel(channel).play(clip.chunk)

    def play_music(self, tones: Sound, seconds: float) -> None:
        """Loop `tones` every `seconds`, in place of any earlier music, once a thread has synthesised them."""
        if self._open:
            self._dismiss_composer()
            self._composer = threading.Thread(target=self._compose, args=(tones, seconds), daemon=True)
            self._composer.start()

    def set_volumes(self, music: float, effects: float) -> None:
        """Each from 0 to 1. They apply to what is already playing too."""
        volumes = min(max(music, 0.0), 1.0), min(max(effects, 0.0), 1.0)
        if self._open and volumes != (self._music_volume, self._effects_volume):
            with self._music_lock:
                self._music_volume, self._effects_volume = volumes
                if self._music is not None:
                    self._music.set_volume(self._music_volume)
            self._balance()

    def close(self) -> None:
        if self._open:
            self._open = False
            self._dismiss_composer()
            if pygame.mixer.get_busy():  # stopping in the middle of a wave would click
                pygame.mixer.fadeout(FADE_OUT_MS)
                time.sleep(FADE_OUT_MS / 1000 + BUFFER_SAMPLES / SAMPLE_HZ)
            self._clip.cache_clear()
            self._music = None
            pygame.mixer.quit()

    def _balance(self) -> None:
        """Set every effect's volume, turning them all down if their peaks together could clip."""
        worst = sum(voice.peak * voice.gain for voice in self._voices.values())
        duck = EFFECTS_CEILING / max(worst, EFFECTS_CEILING)
        for channel, voice in self._voices.items():
            pygame.mixer.Channel(channel).set_volume(voice.gain * duck * self._effects_volume)

    def _compose(self, tones: Sound, seconds: float) -> None:
        for loop in synthesise_loop(tones, seconds, MUSIC_CEILING):  # noqa: B007 (only the last is complete)
            if self._stop_composer.wait(COMPOSER_REST_SECONDS):
                return
        music = _make_chunk(loop)
        with self._music_lock:
            self._music = music
            music.set_volume(self._music_volume)
        pygame.mixer.Channel(EFFECT_CHANNELS).play(music, loops=-1, fade_ms=MUSIC_FADE_IN_MS)

    def _dismiss_composer(self) -> None:
        if self._composer is not None:
            self._stop_composer.set()
            self._composer.join()
            self._stop_composer.clear()


def _open_device() -> bool:
    try:
        # With no changes allowed, SDL converts our samples to whatever the device wants.
        with _alsa_hushed():
            pygame.mixer.init(SAMPLE_HZ, size=-16, channels=1, buffer=BUFFER_SAMPLES, allowedchanges=0)
    except pygame.error:
        return False
    pygame.mixer.set_num_channels(EFFECT_CHANNELS + 1)  # the last is the music's
    return True


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """Without a sound card, Linux's sound library prints a screenful that looks like a crash."""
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


def _make_clip(sound: Sound, pitch: float) -> Clip:
    samples = synthesise(sound, pitch, EFFECTS_CEILING)
    return Clip(_make_chunk(samples), peak(samples))


def _make_chunk(samples: Samples) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(samples * 32767).astype(np.int16).data)
