"""What reaches the sound card, captured through SDL's disk driver."""

import subprocess
import sys
import threading
from contextlib import suppress
from itertools import repeat
from uuid import uuid4

import numpy as np
import pygame
import pytest

from engine.host.audio import BUFFER_SAMPLES, Audio
from engine.sound import Bar, Note, Tone
from engine.synth import SAMPLE_HZ, synthesise
from tests.xvfb import wait_for

pytestmark = pytest.mark.slow

BEEP = (Tone("sine", 1000, 1000, 0.2, 0.5),)
TUNE = (Tone("sine", 220, 220, 0.7, 0.2), Tone("sine", 330, 330, 0.7, 0.2, 0.15))
BAR_SAMPLES = SAMPLE_HZ // 2


def looped(sound):
    return repeat((Bar(BAR_SAMPLES / SAMPLE_HZ, (Note(sound, 0, 1),)),))


def listen_on_pipe(name):
    """A function that returns all that has come down a Windows named pipe."""
    import _winapi

    heard = bytearray()
    pipe = _winapi.CreateNamedPipe(name, _winapi.PIPE_ACCESS_INBOUND, 0, 1, 0, 1 << 16, 0, _winapi.NULL)

    def listen():
        with suppress(OSError):  # SDL has connected already
            _winapi.ConnectNamedPipe(pipe, False)
        with suppress(BrokenPipeError):
            while True:
                heard.extend(_winapi.ReadFile(pipe, 1 << 16)[0])
        _winapi.CloseHandle(pipe)

    threading.Thread(target=listen, daemon=True).start()
    return lambda: bytes(heard)


@pytest.fixture
def tape(tmp_path, monkeypatch):
    """A function that returns all that has been played so far."""
    path = tmp_path / "played.raw"
    read = path.read_bytes
    if sys.platform == "win32":  # where SDL lets nobody else open its file
        path = rf"\\.\pipe\blockbound-{uuid4()}"
        read = listen_on_pipe(path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
    return lambda: np.frombuffer(data := read(), np.int16, len(data) // 2) / 32767


@pytest.fixture
def audio(tape):
    audio = Audio()
    yield audio
    audio.close()


def hear(audio, tape, *play_arguments):
    """Play one sound to its end and return it without the silence on either side."""
    start = len(tape())
    audio.play(*play_arguments)
    wait_for(lambda: not pygame.mixer.get_busy())
    end = len(tape()) + 4 * BUFFER_SAMPLES  # the file lags behind the mixer
    wait_for(lambda: len(tape()) >= end)
    return np.trim_zeros(tape()[start:])


def test_a_sound_arrives_as_synthesised_and_repeats_vary_slightly_in_pitch(audio, tape):
    first, second = hear(audio, tape, BEEP), hear(audio, tape, BEEP)
    expected = np.trim_zeros((synthesise(BEEP) * 32767).astype(np.int16)) / 32767
    assert np.array_equal(first, expected)
    second_hz = np.abs(np.fft.rfft(second, SAMPLE_HZ)).argmax()
    assert 5 < abs(second_hz - 1000) < 40


def test_volumes_multiply_and_zero_or_an_empty_sound_is_silent(audio, tape):
    audio.set_volumes(1, 0.5)
    assert hear(audio, tape, BEEP, 0.5).max() == pytest.approx(synthesise(BEEP).max() / 4, rel=0.05)
    assert len(hear(audio, tape, ())) == 0
    audio.set_volumes(1, 0)
    assert len(hear(audio, tape, BEEP)) == 0


def test_a_pile_of_loud_sounds_over_loud_music_does_not_clip(audio, tape):
    audio.set_volumes(1, 1)
    audio.play_music(looped((Tone("square", 100, 100, 0.5, 5, held=True),)))
    wait_for(lambda: tape().max(initial=0) > 0.59, "the music to fade in")
    for number in range(40):
        audio.play((Tone("square", 100, 100, 0.4, 1 + number),))  # all in tune, so that their peaks add up
    wait_for(lambda: tape().max() > 0.7, "the sounds")
    audio.close()
    assert np.abs(tape()).max() < 0.995


def test_music_fades_in_joins_its_bars_without_a_gap_and_fades_to_other_music_and_to_silence(audio, tape):
    tune = looped(TUNE)
    audio.set_volumes(0.5, 1)

    def repeating():
        audio.play_music(tune)  # as every frame does
        last = tape()[-2 * BAR_SAMPLES :]
        return last.max(initial=0) > 0.08 and np.array_equal(last[:BAR_SAMPLES], last[BAR_SAMPLES:])

    wait_for(repeating, "the bar to repeat exactly")
    played = np.trim_zeros(tape(), "f")
    assert played[: SAMPLE_HZ // 20].max() < played.max() / 2
    audio.play_music(looped((Tone("sine", 500, 500, 0.7, 0.2),)))
    wait_for(lambda: np.abs(np.fft.rfft(tape()[-BAR_SAMPLES:], SAMPLE_HZ)).argmax() == 500, "the other music")
    audio.set_volumes(0, 1)
    wait_for(lambda: not pygame.mixer.get_busy(), "the music to stop")
    assert np.abs(np.diff(tape())).max() < 0.02


def test_no_music_is_made_at_no_volume_or_once_closed(audio, tape):
    music = iter(["untouched"])
    audio.set_volumes(0, 1)
    audio.play_music(music)
    audio.close()
    audio.set_volumes(1, 1)
    audio.play_music(music)
    audio.play(BEEP)
    assert list(music) == ["untouched"]
    assert not tape().any()


@pytest.mark.parametrize(("enabled", "driver"), [(False, "dummy"), (True, "no such driver")])
def test_muted_or_without_a_device_nothing_happens(enabled, driver, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    audio = Audio(enabled)
    audio.set_volumes(0.5, 0.5)
    audio.play(BEEP)
    audio.play_music(looped(TUNE))
    assert pygame.mixer.get_init() is None
    audio.close()
    assert capfd.readouterr() == ("", "")


def test_a_program_that_ends_with_its_music_playing_does_not_crash():
    script = """
import atexit, itertools, time
atexit.register(time.sleep, 0.5)  # after pygame's own clean-up, so that the music's thread gets a turn
from engine.host.audio import Audio
from engine.sound import Bar, Note, Tone
audio = Audio()
audio.set_volumes(0.5, 1.0)
audio.play_music(itertools.repeat((Bar(0.5, (Note((Tone("sine", 220, 220, 0.05, 0.2),), 0, 1),)),)))
time.sleep(0.4)
"""
    ended = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", script], capture_output=True, timeout=60
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
