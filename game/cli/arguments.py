"""Parsing the command line."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, NoReturn

from engine.geometry import PixelSize
from game import GAME_NAMES, __version__
from game.avatars import AVATARS
from game.errors import InputError
from game.i18n import languages, named_language
from game.names import MOST_NAME_LETTERS, clean_text
from game.race.address import LOOPBACK, parse_address
from game.race.names import MOST_PASSWORD_LETTERS
from game.spelling import did_you_mean

USAGE = f"""%(prog)s [GAME]             play; with no GAME, open the picker
       %(prog)s headless [GAME]    play from JSON lines, with no window
       %(prog)s check GAME         validate a course and search for a winning run
       %(prog)s replay FILE        show a replay, or --verify it
       %(prog)s export GAME FILE   write a course file, from a game or a replay
       %(prog)s bench GAME         time whole frames in a window

GAME is {", ".join(GAME_NAMES)}, a campaign course from 1-1 to 4-5,
or the path of a course file."""

# The words that follow each command; those in brackets may be left out.
COMMANDS = {
    "play": "[GAME]",
    "headless": "[GAME]",
    "check": "GAME",
    "replay": "FILE",
    "export": "GAME FILE",
    "bench": "GAME",
}
PLAYING = ("play", "headless")
FOR_SCRIPTS = frozenset(("headless", "check", "export", "bench", "--verify", "--json"))
CLASHES = {
    "edit": ("ghost", "players", "host", "join"),
    "ghost": ("players", "host", "join"),
    "join": ("players", "host"),
}
SIDE_PIXELS = range(64, 8193)
SEE_HELP = "See --help for the commands and options."


class CliOption(NamedTuple):
    """An option. With no `read` it is a flag, and with no `commands` it goes with every command."""

    name: str
    help: str
    metavar: str = ""
    read: Callable[[str], object] | None = None
    commands: tuple[str, ...] = ()


class _Parser(argparse.ArgumentParser):
    """A parser that raises InputError, where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:300]}", SEE_HELP)


def _listed(names: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _one_of(*names: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        name = text.strip().lower()
        if name not in names:
            raise argparse.ArgumentTypeError(f"there is no {text[:40]!r}; choose {_listed(names)}")
        return name

    return read


def _language(text: str) -> str:
    if code := named_language(text):
        return code
    raise argparse.ArgumentTypeError(f"there is no {text[:40]!r}; choose {_listed(languages())}")


def _integer(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\s*[-+]?[0-9]{1,40}\s*", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text[:50]!r} is not a whole number from {low} to {high}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1e9:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above zero")


def _size(text: str) -> PixelSize:
    match = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", text)
    if not match or not all(int(side) in SIDE_PIXELS for side in match.groups()):
        limits = f"{SIDE_PIXELS[0]} to {SIDE_PIXELS[-1]}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x720, with sides from {limits}")
    return int(match[1]), int(match[2])


def _address(text: str) -> str:
    parse_address(text)
    return text


def _own_address(text: str) -> str:
    with suppress(ValueError):
        return LOOPBACK if text.strip().lower() == "localhost" else str(ip_address(text.strip()))
    raise argparse.ArgumentTypeError(f"{text[:60]!r} is not an address such as 192.168.1.20, with no port")


def _name(text: str) -> str:
    if not 1 <= len(clean_text(text, len(text))) <= MOST_NAME_LETTERS:
        raise argparse.ArgumentTypeError(f"a name is 1 to {MOST_NAME_LETTERS} letters")
    return clean_text(text)


def _password(text: str) -> str:
    password = clean_text(text, len(text))
    if len(password) > MOST_PASSWORD_LETTERS:
        raise argparse.ArgumentTypeError(f"a password is at most {MOST_PASSWORD_LETTERS} letters")
    return password


OPTIONS = (
    CliOption("edit", "open GAME in the editor; a file that is not there is a new course", commands=PLAYING),
    CliOption("avatar", _listed(AVATARS), "NAME", _one_of(*AVATARS)),
    CliOption("seed", "for endless, tower and random", "N", _integer(-(2**63), 2**64)),
    CliOption(
        "difficulty", "easy, normal or hard, for tower and random", "LEVEL", _one_of("easy", "normal", "hard")
    ),
    CliOption("size", "of the window or screenshots", "WxH", _size),
    CliOption("fullscreen", "fill the screen"),
    CliOption("windowed", "start in a window, even if fullscreen is saved"),
    CliOption("quality", "low, medium or high", "LEVEL", _one_of("low", "medium", "high")),
    CliOption("touch", "show the touch controls"),
    CliOption("mute", "play no sound"),
    CliOption("time-trial", "start with the timer and ghost on"),
    CliOption("profile", "play as this person, making their profile if need be", "NAME", _name),
    CliOption("language", f"of the game's screens: {_listed(languages())}", "CODE", _language),
    CliOption("data-dir", "where saves and settings are kept", "DIR", Path),
    CliOption("record", "write the run as a replay", "FILE", Path, (*PLAYING, "check")),
    CliOption("ghost", "race this replay", "FILE", Path, (*PLAYING, "bench")),
    CliOption("players", "race on a split screen, for 2 to 4", "N", _integer(2, 4), PLAYING),
    CliOption("host", "host a race on GAME over the network", commands=PLAYING),
    CliOption("join", "join a race", "ADDRESS[:PORT]", _address, PLAYING),
    CliOption("port", "of a race; hosting on 0 takes any that is free", "N", _integer(0, 65535), PLAYING),
    CliOption("bind", "host or look for races on this address alone", "ADDRESS", _own_address, PLAYING),
    CliOption("name", "what other racers see", "TEXT", _name, PLAYING),
    CliOption(
        "password", "the join code: a guest gives it, a host may choose it", "TEXT", _password, PLAYING
    ),
    CliOption("verify", "replay: simulate it again, with no window", commands=("replay",)),
    CliOption("budget", "check: how long to search", "SECONDS", _seconds, ("check",)),
    CliOption("fast", "check: spend the budget on a quicker run", commands=("check",)),
    CliOption("attempt", "check: write the best try as a replay, if none wins", "FILE", Path, ("check",)),
    CliOption("frames", "bench: how many frames to time", "N", _integer(1, 1_000_000), ("bench",)),
    CliOption(
        "json", "check, replay --verify, bench: print JSON", commands=("check", "replay", "bench", "headless")
    ),
)


def _parser() -> _Parser:
    parser = _Parser(prog="blockbound", usage=USAGE, allow_abbrev=False)
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    for name, text, metavar, read, _ in OPTIONS:
        if read:
            parser.add_argument(f"--{name}", help=text, metavar=metavar, type=read)
        else:
            parser.add_argument(f"--{name}", help=text, action="store_true")
    parser.add_argument("--version", action="version", version=f"Blockbound {__version__}")
    return parser


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """The parsed options, with `command` and the `words` that follow it. Raises InputError."""
    lowered = [re.sub(r"^--[\w-]+", lambda name: name[0].lower(), argument) for argument in arguments]
    args, unknown = _parser().parse_known_intermixed_args(lowered)
    if unknown:
        typed = next((word for word in unknown if word.startswith("-")), unknown[0]).partition("=")[0]
        known = [*(f"--{option.name}" for option in OPTIONS), "--version"]
        raise InputError(f"There is no option {typed[:40]}.{did_you_mean(typed, known)}", SEE_HELP)
    args.command, args.words = _command(args.words)
    if args.fullscreen and args.windowed:
        raise InputError("--fullscreen and --windowed are opposites. Give only one.")
    for one, others in CLASHES.items():
        for other in others:
            if getattr(args, one) and getattr(args, other):
                raise InputError(f"--{one} and --{other} do not go together. Give only one.")
    for name, *_, commands in OPTIONS:
        if commands and args.command not in commands and getattr(args, name):
            raise InputError(f"--{name} does not go with {args.command}. Use it with {_listed(commands)}.")
    return args


def opens_window(arguments: list[str]) -> bool:
    """Whether the arguments ask to play or watch. This works even on arguments that do not parse."""
    return FOR_SCRIPTS.isdisjoint(map(str.lower, arguments))


def _command(words: list[str]) -> tuple[str, list[str]]:
    """The command, which is `play` unless another is named, and its own words."""
    command = words[0].lower() if words else ""
    if command in COMMANDS:
        expected = COMMANDS[command]
        missing = len(expected.split()) - len(words[1:])
        usage = f"The command is: blockbound {command} {expected}"
        if missing < 0:
            raise InputError(usage, "Put a path with spaces in quotes.")
        if missing > expected.count("["):
            raise InputError(usage)
        return command, words[1:]
    if len(words) <= 1:
        return "play", words
    command = words[1].lower()
    if command in COMMANDS:
        raise InputError(f"The command comes first: blockbound {command} {COMMANDS[command]}")
    if guess := did_you_mean(words[0], COMMANDS, likeness=0.7):
        raise InputError(f"There is no command {words[0][:40]!r}.{guess}", SEE_HELP)
    raise InputError(
        f"{words[0][:40]!r} is not a command, and {words[1][:40]!r} is one word too many for playing. "
        "Put a path with spaces in quotes.",
        SEE_HELP,
    )
