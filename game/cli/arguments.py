"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.avatars import AVATARS
from game.errors import InputError
from game.race.address import THIS_MACHINE, parse_address
from game.race.names import MOST_LETTERS, MOST_PASSWORD_LETTERS, plain
from game.spelling import did_you_mean

USAGE = """%(prog)s [GAME]             play; with no GAME, open the picker
       %(prog)s headless [GAME]    play from JSON lines, with no window
       %(prog)s check GAME         validate a course and search for a winning run
       %(prog)s replay FILE        show a replay, or --verify it
       %(prog)s export GAME FILE   write a course file, from a game or a replay
       %(prog)s bench GAME         time whole frames in a window

GAME is endless, spinner, lava, tower, random, daily, a campaign course from 1-1 to 4-5,
or the path of a course file."""

# The words that follow each command; those in brackets may be left out.
COMMANDS = {
    "play": ("[GAME]",),
    "headless": ("[GAME]",),
    "check": ("GAME",),
    "replay": ("FILE",),
    "export": ("GAME", "FILE"),
    "bench": ("GAME",),
}
ONLY_WITH = {
    "verify": ("replay",),
    "json": ("check", "replay", "bench", "headless"),
    "frames": ("bench",),
    "budget": ("check",),
    "fast": ("check",),
    "attempt": ("check",),
    "record": ("play", "headless", "check"),
    "edit": ("play", "headless"),
    "ghost": ("play", "headless", "bench"),
    **dict.fromkeys(("players", "host", "join", "port", "bind", "name", "password"), ("play", "headless")),
}
FOR_SCRIPTS = frozenset(("headless", "check", "export", "bench", "--verify", "--json"))
CLASHES = (
    *(("edit", other) for other in ("ghost", "players", "host", "join")),
    *(("ghost", other) for other in ("players", "host", "join")),
    *(("join", other) for other in ("players", "host")),
)
SIDE_PIXELS = range(64, 8193)
SEE_HELP = "See --help for the commands and options."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:300]}", SEE_HELP)


def _listed(names: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _one_of(*names: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (name := text.strip().lower()) not in names:
            raise argparse.ArgumentTypeError(f"there is no {text[:40]!r}; choose {_listed(names)}")
        return name

    return read


def _whole(low: int, high: int) -> Callable[[str], int]:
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


def _size(text: str) -> tuple[int, int]:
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
        return THIS_MACHINE if text.strip().lower() == "localhost" else str(ip_address(text.strip()))
    raise argparse.ArgumentTypeError(f"{text[:60]!r} is not an address such as 192.168.1.20, with no port")


def _name(text: str) -> str:
    if not 1 <= len(plain(text, len(text))) <= MOST_LETTERS:
        raise argparse.ArgumentTypeError(f"a name is 1 to {MOST_LETTERS} letters")
    return plain(text)


def _password(text: str) -> str:
    if len(password := plain(text, len(text))) > MOST_PASSWORD_LETTERS:
        raise argparse.ArgumentTypeError(f"a password is at most {MOST_PASSWORD_LETTERS} letters")
    return password


def _parser() -> _Parser:
    parser = _Parser(prog="blockbound", usage=USAGE, allow_abbrev=False)
    add = parser.add_argument
    add("words", nargs="*", help=argparse.SUPPRESS)
    add(
        "--edit",
        action="store_true",
        help="open GAME in the editor; a file that is not there is a new course",
    )
    add("--avatar", type=_one_of(*AVATARS), metavar="NAME", help=_listed(AVATARS))
    add("--seed", type=_whole(-(2**63), 2**64), metavar="N", help="for endless, tower and random")
    add(
        "--difficulty",
        type=_one_of("easy", "normal", "hard"),
        metavar="LEVEL",
        help="easy, normal or hard, for tower and random",
    )
    add("--size", type=_size, metavar="WxH", help="of the window or screenshots")
    add("--fullscreen", action="store_true", help="fill the screen")
    add("--windowed", action="store_true", help="start in a window, even if fullscreen is saved")
    add("--quality", type=_one_of("low", "medium", "high"), metavar="LEVEL", help="low, medium or high")
    add("--touch", action="store_true", help="show the touch controls")
    add("--mute", action="store_true", help="play no sound")
    add("--time-trial", action="store_true", help="start with the timer and ghost on")
    add("--data-dir", type=Path, metavar="DIR", help="where saves and settings are kept")
    add("--record", type=Path, metavar="FILE", help="write the run as a replay")
    add("--ghost", type=Path, metavar="FILE", help="race this replay")
    add("--players", type=_whole(2, 4), metavar="N", help="race on a split screen, for 2 to 4")
    add("--host", action="store_true", help="host a race on GAME over the network")
    add("--join", type=_address, metavar="ADDRESS[:PORT]", help="join a race")
    add("--port", type=_whole(0, 65535), metavar="N", help="of a race; hosting on 0 takes any that is free")
    add("--bind", type=_own_address, metavar="ADDRESS", help="host or look for races on this address alone")
    add("--name", type=_name, metavar="TEXT", help="what other racers see")
    add(
        "--password",
        type=_password,
        metavar="TEXT",
        help="the join code: a guest gives it, a host may choose it",
    )
    add("--verify", action="store_true", help="replay: simulate it again, with no window")
    add("--budget", type=_seconds, metavar="SECONDS", help="check: how long to search")
    add("--fast", action="store_true", help="check: spend the budget on a quicker run")
    add("--attempt", type=Path, metavar="FILE", help="check: write the best try as a replay, if none wins")
    add("--frames", type=_whole(1, 1_000_000), metavar="N", help="bench: how many frames to time")
    add("--json", action="store_true", help="check, replay --verify, bench: print JSON")
    add("--version", action="version", version=f"Blockbound {__version__}")
    return parser


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """The options, with `command` and the `words` that follow it."""
    lowered = [re.sub(r"^--[\w-]+", lambda name: name[0].lower(), argument) for argument in arguments]
    args, unknown = _parser().parse_known_intermixed_args(lowered)
    if unknown:
        option = next((word for word in unknown if word.startswith("-")), unknown[0]).partition("=")[0]
        options = [f"--{name.replace('_', '-')}" for name in (*vars(args), "version") if name != "words"]
        raise InputError(f"There is no option {option[:40]}.{did_you_mean(option, options)}", SEE_HELP)
    args.command, args.words = _command(args.words)
    if args.fullscreen and args.windowed:
        raise InputError("--fullscreen and --windowed are opposites. Give only one.")
    for one, other in CLASHES:
        if getattr(args, one) and getattr(args, other):
            raise InputError(f"--{one} and --{other} do not go together. Give only one.")
    for option, commands in ONLY_WITH.items():
        if getattr(args, option) and args.command not in commands:
            raise InputError(f"--{option} does not go with {args.command}. Use it with {_listed(commands)}.")
    return args


def opens_window(arguments: list[str]) -> bool:
    """Whether a person is asking to play or watch. It can tell even from arguments that are wrong."""
    return FOR_SCRIPTS.isdisjoint(map(str.lower, arguments))


def _command(words: list[str]) -> tuple[str, list[str]]:
    """The command, which is `play` unless another is named, and its own words."""
    if words and (command := words[0].lower()) in COMMANDS:
        expected = COMMANDS[command]
        if not sum(not word.startswith("[") for word in expected) <= len(words) - 1 <= len(expected):
            advice = ["Put a path with spaces in quotes."] * (len(words) - 1 > len(expected))
            raise InputError(f"The command is: blockbound {command} {' '.join(expected)}", *advice)
        return command, words[1:]
    if len(words) <= 1:
        return "play", words
    if (command := words[1].lower()) in COMMANDS:
        raise InputError(f"The command comes first: blockbound {command} {' '.join(COMMANDS[command])}")
    if guess := did_you_mean(words[0], COMMANDS, likeness=0.7):
        raise InputError(f"There is no command {words[0][:40]!r}.{guess}", SEE_HELP)
    raise InputError(
        f"{words[0][:40]!r} is not a command, and {words[1][:40]!r} is one word too many for playing. "
        "Put a path with spaces in quotes.",
        SEE_HELP,
    )
