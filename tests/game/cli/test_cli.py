"""The command line: its grammar, each command, and every way of failing."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from game import __version__
from game.app import crash
from game.cli import commands
from game.cli.arguments import parse_arguments
from game.cli.main import main
from game.courses.reader import read_plan
from game.play.games import find_game
from game.replay.file import read_replay, write_replay
from tests.short_course import TEXT, write_course

RUN_PY = str(Path(__file__).parents[3] / "run.py")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def replies(self):
        assert (self.status, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]

    def is_refusal(self, status, words):
        lines = self.err.splitlines()
        return (self.status, self.out) == (status, "") and 1 <= len(lines) <= 2 and words in self.err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs `main` in this process, in a folder that holds stroll.toml."""
    monkeypatch.chdir(tmp_path)
    write_course(tmp_path)

    def run(line, *requests):
        lines = "\n".join(map(json.dumps, requests))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        return Outcome(main(line.split()), *capsys.readouterr())

    return run


def launch(*arguments, python=(), **options):
    """Runs run.py as a player with no display would."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", **options}
    done = subprocess.run(
        [sys.executable, *python, RUN_PY, *arguments], env=env, text=True, timeout=60, **options
    )
    return Outcome(done.returncode, done.stdout or "", done.stderr)


def test_options_go_anywhere_in_any_letter_case_and_paths_keep_theirs():
    options = "--Avatar NINJA --seed=-7 --difficulty Hard --SIZE 800X600 --quality Low --Data-Dir=My/Saves"
    options += " --fullscreen --touch --MUTE --time-trial --record Run.replay --ghost Pal.replay"
    lines = f"{options} HEADLESS My.toml", f"headless {options} My.toml", f"Headless My.toml {options}"
    args, *others = (parse_arguments(line.split()) for line in lines)
    assert others == [args, args]
    assert (args.command, args.words, args.avatar, args.seed) == ("headless", ["My.toml"], "ninja", -7)
    assert (args.difficulty, args.size, args.quality) == ("hard", (800, 600), "low")
    assert (args.data_dir, args.record, args.ghost) == tuple(
        map(Path, ("My/Saves", "Run.replay", "Pal.replay"))
    )
    assert args.fullscreen and args.touch and args.mute and args.time_trial


@pytest.mark.parametrize(("option", "words"), [("--VERSION", __version__), ("--help", "export GAME FILE")])
def test_version_and_help(option, words, capsys):
    with pytest.raises(SystemExit) as stop:
        parse_arguments(["lava", option])
    assert stop.value.code == 0 and words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--avatar pirate", "yellow, robot or ninja"),
        ("--avatar", "expected one argument"),
        ("lava --avtar ninja", "Did you mean --avatar?"),
        ("spiner", "Did you mean spinner?"),
        ("chek lava", "Did you mean check?"),
        ("lava check", "The command comes first"),
        ("my course.toml", "in quotes"),
        ("check", "check GAME"),
        ("check my course.toml", "in quotes"),
        ("check stroll", "Did you mean stroll.toml?"),
        ("export lava", "export GAME FILE"),
        ("--seed 1.5", "whole number"),
        ("--size 0x0", "1280x720"),
        ("--difficulty brutal", "easy, normal or hard"),
        ("--quality ultra", "low, medium or high"),
        ("bench lava --frames 0", "whole number"),
        ("check lava --budget nan", "seconds"),
        ("--fullscreen --windowed", "Give only one"),
        ("lava --verify", "Use it with replay."),
        ("replay run.replay --json", "Add --verify"),
        ("run.replay", "is a replay"),
        ("check missing.toml --json", "missing.toml"),
        ("check endless", "no finish"),
        ("headless endless --edit --language de", "no finish"),
        ("export endless out.toml", "no finish"),
        ("replay stroll.toml --verify", "not a Blockbound replay"),
        ("headless lava --ghost missing.replay", "missing.replay"),
        ("export lava stroll.toml/out.toml", "one of its folders is a file"),
        ("export lava new/", "not a file's name"),
        ("export lava -", "not a file's name"),
        ("export lava .", "not a plain file"),
        ("check lava --record stroll.toml", "left alone"),
        ("check lava --attempt stroll.toml", "left alone"),
        ("lava --fast", "check"),
        ("headless lava --record stroll.toml/run.replay", "Cannot write"),
    ],
)
def test_bad_arguments_get_a_line_or_two_and_status_2(cli, line, words):
    assert cli(line).is_refusal(2, words)
    assert Path("stroll.toml").read_text() == TEXT


def test_headless_takes_the_options_that_a_window_does(cli):
    assert len(cli("headless endless --data-dir elsewhere", {"click": "Red robot"}).replies) == 2
    assert Path("elsewhere/save.json").exists() and not Path("data").exists()
    line = "HEADLESS Random --seed 42 --difficulty hard --touch --time-trial"
    assert {"Seed 42 · Hard", "Jump", "0:00.00"} <= set(cli(line).replies[0]["texts"])


def test_endless_has_a_new_seed_each_run_unless_one_is_given(cli):
    def pieces(options=""):
        return cli(f"headless endless {options}", {"pieces": True}).replies[1]["pieces"]

    assert pieces("--seed 0") == pieces("--seed 0") != pieces("--seed 1")
    assert pieces() != pieces() or pieces() != pieces()


def test_check_proves_a_course_with_a_replay_that_verifies(cli):
    (report,) = cli("check stroll.toml --json --record proof.replay --avatar robot").replies
    (verdict,) = cli("replay proof.replay --verify --json").replies
    assert report["beatable"] and report["message"]
    assert [verdict[name] for name in ("valid", "finished", "ticks", "coins")] == [
        True,
        True,
        report["ticks"],
        1,
    ]
    assert read_replay(Path("proof.replay")).avatar == "robot"
    assert cli("check stroll.toml").out.startswith("Beatable")
    assert cli("replay proof.replay --verify").out.startswith("Verified")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEXT + '[[piece]]\nkind = "sweeper"\nposition = [2, 0.5, -8]', "piece 3 (checkpoint): at times"),
        (TEXT + '[[piece]]\nkind = "sweeper"\nposition = [2, 0.5, 0]\nyaw = 90', "respawn inside piece 5"),
        (TEXT + "[sky]\nfog = 20\n[camera]\ndistance = 24", "fog: it hides the way ahead"),
    ],
    ids=["checkpoint", "spawn", "fog"],
)
def test_check_warns_of_what_is_playable_but_doubtful(cli, tmp_path, text, words):
    assert cli("check stroll.toml --json").replies[0]["warnings"] == []
    write_course(tmp_path, text)
    (warning,) = cli("check stroll.toml --json").replies[0]["warnings"]
    assert words in warning and cli("check stroll.toml").out.endswith(f"Warning: {warning}.\n")


def test_check_export_and_the_game_all_say_when_a_file_is_not_utf_8(cli):
    Path("old.toml").write_bytes(TEXT.replace("Stroll", "Прогулка").encode("cp1251"))
    (warning,) = cli("check old.toml --json").replies[0]["warnings"]
    assert "Windows-1252" in warning and "UTF-8" in warning
    assert warning in cli("check old.toml").out and warning in cli("export old.toml new.toml").err
    assert f"{warning}." in cli("headless old.toml").replies[0]["texts"]


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no such names")
@pytest.mark.parametrize(
    "line",
    [
        "export lava NAME.toml",
        "export lava stroll.toml/NAME",
        "check NAME.toml",
        "check stroll.toml --record NAME",
        "NAME.replay",
        "--NAME",
        "headless lava --ghost NAME.run",
        "headless endless --data-dir NAME",
    ],
)
def test_control_characters_in_a_name_never_reach_the_terminal(cli, line):
    name = "a\x1b[2J\x07\x9b\u202eb"
    Path(name).write_text("in the way")
    cli(f"check stroll.toml --record {name}.run")
    _, out, err = cli(line.replace("NAME", name), {"click": "Red robot"})
    assert "a?[2" in out + err and (out + err).replace("\n", "").isprintable()


def test_no_route_is_status_1_and_records_nothing(cli, tmp_path):
    write_course(tmp_path, TEXT.replace("[0, 1, -16]", "[0, 40, -16]"))
    status, out, err = cli("check stroll.toml --json --budget 0.2 --record proof.replay")
    assert (status, json.loads(out)["beatable"], err) == (1, False, "")
    assert not Path("proof.replay").exists()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_check_names_a_blocker_by_its_line_and_writes_the_best_try(cli, tmp_path, ending):
    wall = '\n# No.\n[[piece]]\nkind = "hazard"\nid = "moat"\nposition = [0, 4, -12]\nsize = [40, 9, 1]\n'
    (tmp_path / "moat.toml").write_bytes((TEXT + wall).replace("\n", ending).encode())
    status, out, _ = cli("check moat.toml --budget 0.5 --attempt try.replay")
    line = TEXT.count("\n") + 3
    assert status == 1 and f'blocked by piece 5 (hazard, id "moat", line {line})' in out
    assert out.endswith("To watch the best try: blockbound replay try.replay\n")
    (verdict,) = cli("replay try.replay --verify --json").replies
    assert verdict["valid"] and not verdict["finished"] and verdict["ticks"] > 60


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["stroll.toml", "stroll.toml --fast", "lava --budget 0.000001"])
def test_there_is_no_best_try_where_a_run_won_or_none_was_begun(cli, flags):
    assert "best try" not in cli(f"check {flags} --attempt try.replay").out
    assert not Path("try.replay").exists()


def test_a_replay_that_does_not_verify_is_status_1(cli):
    cli("check stroll.toml --record proof.replay")
    honest = read_replay(Path("proof.replay"))
    honest.inputs[10:] = 0
    write_replay(honest, Path("forged.replay"))
    status, out, _ = cli("replay forged.replay --verify --json")
    assert (status, json.loads(out)["valid"], json.loads(out)["finished"]) == (1, False, False)


def test_a_ghost_brings_its_own_course_and_races_on_no_other(cli):
    cli("check stroll.toml --record pal.replay")
    for game in ("stroll.toml", ""):
        texts = cli(f"headless {game} --ghost pal.replay").replies[0]["texts"]
        assert "Stroll" in texts and any(text.startswith("To beat") for text in texts)
    assert cli("headless lava --ghost pal.replay").is_refusal(2, "another course")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spinner", "lava", "random", "daily"])
def test_an_exported_course_plays_identically(cli, name):
    assert cli(f"export {name} out.toml --seed 9 --difficulty easy").status == 0
    assert read_plan(Path("out.toml")) == find_game(name, 9, "easy").course.plan
    requests = {"keys": ["enter"]}, {"keys": ["w", "space"], "ticks": 150, "pieces": True}
    original = cli(f"headless {name} --seed 9 --difficulty easy", *requests).replies
    assert cli("headless out.toml", *requests).replies == original


def test_export_keeps_what_it_replaces(cli):
    assert "stroll.toml.1.bak" in cli("export lava stroll.toml").out
    assert Path("stroll.toml.1.bak").read_text() == TEXT


@pytest.mark.parametrize("data_dir", ["data", "stroll.toml/data"])
def test_an_unexpected_error_leaves_a_log_with_the_drivers_name(cli, monkeypatch, tmp_path, data_dir):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(crash, "driver", "Toy GL 3.3")
    monkeypatch.setitem(commands.COMMANDS, "play", lambda args: 1 // 0)
    outcome = cli(f"lava --data-dir {data_dir}")
    (log,) = tmp_path.rglob("*.log")
    assert outcome.is_refusal(1, str(log))
    assert all(words in log.read_text() for words in ("Toy GL 3.3", "ZeroDivisionError", __version__))


@pytest.mark.slow
def test_as_a_program_headless_prints_json_alone_from_any_folder(tmp_path):
    requests = '{"keys": ["w"], "ticks": 30}\noops\n{"screenshot": "frame.png"}\n'
    status, out, _ = launch("headless", "endless", "--size", "320x180", input=requests, cwd=tmp_path)
    assert [json.loads(line).get("tick") for line in out.splitlines()] == [0, 30, None, 31]
    assert status == 0 and (tmp_path / "frame.png").exists()


def test_a_missing_package_names_the_remedy_and_arguments_need_no_package():
    assert launch("lava", python=["-S"]).is_refusal(1, "pip install -r requirements.txt")
    assert launch("--avatar", "pirate", python=["-S"]).is_refusal(2, "yellow, robot or ninja")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test take the display away")
def test_no_display_points_to_headless():
    status, out, err = launch("lava")
    assert (status, out) == (1, "") and "headless" in err and "Traceback" not in err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_reported():
    with Path("/dev/full").open("w") as full:
        assert launch("headless", "lava", stdout=full).is_refusal(1, "the disk is full")
