"""One function for each command, named after it. Each returns the exit status.

A module that only one command needs is imported inside it, to keep start-up quick.
"""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.host.locales import preferred_locales
from engine.host.signals import on_stop_request
from engine.host.window import DEFAULT_SIZE
from game.app.app import App
from game.app.window_loop import run_in_window
from game.avatars import DEFAULT_AVATAR
from game.cli.console import alert, input_lines, print_error, say, show_progress
from game.courses.reader import read_locator
from game.errors import InputError
from game.i18n import ENGLISH, closest_language, tr
from game.play.games import Game, file_to_edit, find_game, game_on
from game.race.address import ALL_INTERFACES, LOOPBACK
from game.replay.file import MAGIC, SUFFIX, read_replay, write_replay
from game.replay.recorder import record
from game.replay.replay import Replay
from game.replay.verify import verify
from game.screens.session import Launch
from game.storage.outputs import check_replaceable, write_keeping_old

BENCH_FRAMES = 600


def play(args: Namespace) -> int:
    """Play in a window."""
    launch = _launch(args, ALL_INTERFACES)
    return _in_window(launch, _subject(args, launch))


def headless(args: Namespace) -> int:
    """Play from JSON lines on standard input."""
    from game.cli.headless import Headless

    launch = replace(_launch(args), mute=True)
    with _app(launch, _subject(args, launch)) as app, suppress(KeyboardInterrupt):
        Headless(app).serve(input_lines())
    return 0


def check(args: Namespace) -> int:
    """Validate a course and search for a winning run."""
    from game.courses.warnings import warnings
    from game.solver.report.records import SearchStatus
    from game.solver.solve import DEFAULT_BUDGET_SECONDS, solve

    def show(progress: SearchStatus) -> None:
        show_progress(f"{progress.share:4.0%} {progress.text}")

    game = _require_finish(_game(args), "check")
    course = game.course
    _check_replay_outputs(args)
    locator = read_locator(game.path) if game.path else None
    lines = locator.piece_lines(len(course.plan.pieces)) if locator else ()
    report = solve(course, args.budget or DEFAULT_BUDGET_SECONDS, show, args.fast, lines)
    show_progress("")
    path, commands = (args.record, report.commands) if report.beatable else (args.attempt, report.attempt)
    if path and commands:
        character = DEFAULT_AVATAR if course.plan.character == "chosen" else course.plan.character
        write_replay(record(course, commands, args.avatar or character), path)
    all_warnings = [*game.warnings, *warnings(course, locator)]
    if args.json:
        say(json.dumps({**report.as_json(), "warnings": all_warnings}))
    else:
        say(report.message, *report.details, *(f"Warning: {warning}." for warning in all_warnings))
        if args.attempt and report.attempt:
            say(f"To watch the best try: blockbound replay {args.attempt}")
    return 0 if report.beatable else 1


def replay(args: Namespace) -> int:
    """Show a replay, or verify it."""
    if args.json and not args.verify:
        raise InputError("--json reports on a verified replay. Add --verify.")
    run = read_replay(Path(args.words[0]))
    if not args.verify:
        return _in_window(_launch(args, ALL_INTERFACES), run)
    verdict = verify(run)
    say(json.dumps(verdict._asdict()) if args.json else verdict.message)
    return 0 if verdict.valid else 1


def export(args: Namespace) -> int:
    """Write the course of a game or a replay as a course file."""
    game = _require_finish(_game_or_replay(args), "export")
    name = args.words[1]
    path = Path(name)
    if name == "-" or name.endswith(("/", os.sep)):
        raise InputError(f"{name} is not a file's name. Give one, such as my.toml.")
    if path.suffix.lower() == SUFFIX:
        raise InputError(f"A name that ends in {SUFFIX} is for a replay. End a course file's with .toml.")
    kept = write_keeping_old(path, game.text.encode())
    print_error(*(f"Warning: {warning}." for warning in game.warnings))
    say(f"Wrote {path}." + (f" What it held before is now in {kept}." if kept else ""))
    return 0


def bench(args: Namespace) -> int:
    """Time whole frames in a window."""
    from game.cli.bench import bench_frames

    args.seed = 1 if args.seed is None else args.seed
    # Saving is part of the work that is timed, but a bot's bests are not the player's.
    with TemporaryDirectory() as folder:
        launch = replace(_launch(args), data_dir=Path(folder), size=args.size or DEFAULT_SIZE, mute=True)
        game = _game_to_play(args, launch)
        assert game is not None
        with _app(launch, game) as app:
            result = bench_frames(app, game, args.frames or BENCH_FRAMES)
    say(*[json.dumps(result._asdict())] if args.json else result.summary())
    return 0


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    command.__name__: command for command in (play, headless, check, replay, export, bench)
}


def _in_window(launch: Launch, subject: Game | Replay | Path | None) -> int:
    launch = replace(launch, system_language=closest_language(*preferred_locales()) or ENGLISH)
    with _app(launch, subject) as app:
        run_in_window(app)
    alert(*(tr("Not everything was saved. {reason}", reason=each) for each in app.session.folder.failures()))
    return 0


@contextmanager
def _app(launch: Launch, subject: Game | Replay | Path | None) -> Iterator[App]:
    app = App(launch, subject)
    try:
        yield app
    finally:
        on_stop_request(lambda: None)  # it is stopping already, and the saving must not be cut short
        print_error(*app.close())


def _check_replay_outputs(args: Namespace) -> None:
    for path in filter(None, (args.record, args.attempt)):
        check_replaceable(path, MAGIC, "replay")


def _launch(args: Namespace, bind: str = LOOPBACK) -> Launch:
    _check_replay_outputs(args)
    given = {field.name: getattr(args, field.name) for field in fields(Launch) if field.name in args}
    return Launch(**{**given, "ghost": args.ghost and read_replay(args.ghost), "bind": args.bind or bind})


def _game(args: Namespace) -> Game:
    return find_game(args.words[0], args.seed, args.difficulty or "normal")


def _game_or_replay(args: Namespace) -> Game:
    """The named game or, for a replay file, the course exactly as the replay holds it."""
    is_replay = args.words[0].lower().endswith(SUFFIX)
    return Game(read_replay(Path(args.words[0])).course) if is_replay else _game(args)


def _subject(args: Namespace, launch: Launch) -> Game | Path | None:
    """What the app opens first: a game, a file to edit, or None for the picker or a new course."""
    if args.join and args.words:
        raise InputError(f"The host chooses the course. Leave out {args.words[0]}.")
    if (args.host or args.players) and args.words:
        return _require_finish(_game(args), "race on")
    if not args.edit:
        return _game_to_play(args, launch)
    if not args.words:
        return None
    return file_to_edit(args.words[0]) or _require_finish(_game_or_replay(args), "edit")


def _game_to_play(args: Namespace, launch: Launch) -> Game | None:
    """The named game. With no GAME it is the ghost's course, or else None for the picker."""
    if launch.ghost is None:
        return _game(args) if args.words else None
    game = game_on(launch.ghost.course)
    if args.words and not (game.name and game.name == args.words[0].strip().lower()):
        game = _game(args)
    if not _require_finish(game, "race on").is_on(launch.ghost.course):
        raise InputError(
            f"{args.ghost} was recorded on another course, or another version of this one.",
            f"To race it on its own course, leave out {args.words[0]}.",
        )
    return game


def _require_finish(game: Game, purpose: str) -> Game:
    if not game.course.has_finish:
        name = game.course.plan.name[:60]
        raise InputError(f"{name} has no finish, so there is no course to {purpose}. Choose another game.")
    return game
