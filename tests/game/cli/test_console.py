"""The program with no console, with a reader that goes, and in a terminal that is closed."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.replay.file import read_replay
from tests.short_course import write_course
from tests.xvfb import PATIENCE_SECONDS, running

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
MAIN = "import sys; from game.cli.main import main; sys.exit(main())"


def game(*arguments, first="pass", **options):
    command = [sys.executable, "-c", f"{first}\n{MAIN}", *map(str, arguments)]
    return running(command, cwd=ROOT, **PIPES | options)


def walk(process):
    print('{"keys": ["w"], "ticks": 25}', file=process.stdin, flush=True)
    return [json.loads(process.stdout.readline()) for _ in range(2)][-1]


@pytest.mark.parametrize(
    ("line", "status"),
    [("headless endless", 0), ("check COURSE", 0), ("check missing.toml", 2), ("--version", 0)],
)
def test_having_no_console_is_no_crash(tmp_path, line, status):
    words = [write_course(tmp_path) if word == "COURSE" else word for word in line.split()]
    with game(*words, first="import sys; sys.stdin = sys.stdout = sys.stderr = None") as process:
        assert process.communicate(timeout=PATIENCE_SECONDS) == ("", "")
    assert process.returncode == status and not list(tmp_path.rglob("*.log"))


def test_a_reader_that_goes_ends_the_game_quietly_with_everything_saved(tmp_path):
    with game("headless", "endless", "--record", tmp_path / "run.replay") as process:
        walk(process)
        process.stdout.close()
        print("{}", file=process.stdin, flush=True)
        assert (process.wait(PATIENCE_SECONDS), process.stderr.read()) == (0, "")
    assert read_replay(tmp_path / "run.replay").ticks == 26


@pytest.mark.skipif(os.name != "posix", reason="needs a Unix terminal")
def test_closing_the_terminal_saves(tmp_path):
    ours, theirs = os.openpty()
    take_terminal = "import fcntl, os, termios; os.setsid(); fcntl.ioctl(0, termios.TIOCSCTTY)"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with game(
        "headless", "endless", "--record", tmp_path / "r.replay", first=take_terminal, **streams
    ) as process:
        os.close(theirs)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            terminal.write(b'{"keys": ["w"], "ticks": 25}\n')
            assert any(b'"tick": 25' in line for line in terminal)
        assert process.wait(PATIENCE_SECONDS) == 0
    assert read_replay(tmp_path / "r.replay").ticks == 25 and not list(tmp_path.rglob("*.log"))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")
def test_under_nohup_it_plays_on():
    with game("headless", "endless", first="import signal; signal.signal(1, signal.SIG_IGN)") as process:
        walk(process)
        process.send_signal(signal.SIGHUP)
        assert json.loads(process.communicate("{}", PATIENCE_SECONDS)[0])["tick"] == 26


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_closing_a_windows_console_saves(tmp_path):
    # Windows tells a program by running CtrlRoutine in a new thread, and ends it once that returns.
    closer = (
        "import ctypes, os, threading, time\n"
        "def close():\n"
        f"    while not os.path.exists({str(tmp_path / 'close')!r}): time.sleep(0.02)\n"
        "    ctypes.windll.kernelbase.CtrlRoutine(2)\n"
        "    os._exit(9)\n"
        "threading.Thread(target=close, daemon=True).start()"
    )
    with game("headless", "endless", "--record", tmp_path / "run.replay", first=closer) as process:
        walk(process)
        print('{"ticks": 200000}', file=process.stdin, flush=True)
        (tmp_path / "close").touch()
        assert process.wait(PATIENCE_SECONDS) == 0
    assert 25 <= read_replay(tmp_path / "run.replay").ticks < 200_000


@pytest.mark.skipif(os.name != "posix", reason="on Windows a kill cannot be caught")
def test_a_kill_while_it_is_closing_does_not_cut_the_saving_short(tmp_path):
    kill_on_closing = (
        "import signal, sys\n"
        "def watch(frame, event, _):\n"
        "    if event == 'call' and frame.f_code.co_qualname == 'App.close': signal.raise_signal(15)\n"
        "sys.setprofile(watch)"
    )
    with game("headless", "endless", "--record", tmp_path / "run.replay", first=kill_on_closing) as process:
        walk(process)
        process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, read_replay(tmp_path / "run.replay").ticks) == (0, 25)
