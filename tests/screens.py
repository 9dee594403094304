"""Ways to every screen of the app, and helpers that press its keys and buttons."""

import re
from datetime import timedelta
from pathlib import Path

from engine.events import MOUSE, FileDropped, Key, PadButton, Pointer
from game.play.assists import FULL_SPEED, Assists
from game.play.campaign import campaign, levels, worlds
from game.play.days import record_day, today
from game.play.games import find_game
from game.play.offer import FALLS_BEFORE_OFFER
from game.play.seeds import Seed, record_played, toggle_favourite
from game.screens.play import Play
from game.screens.profiles import ProfileMenu
from game.screens.settings import PAGES
from game.sim.command import IDLE, Command
from game.sim.state import Body
from tests.move_courses import ROPE, run_lap, write_field, write_ring

SAMPLES = Path(__file__).parent / "samples"
LONG_NAME = "A name that goes on and on, far past the edge of a card"
COURSE_NAMES = (LONG_NAME, "Привет, мир", "日本語のコース", "Cafe\u0301 ☃", "Settings", "Twin", "Twin")
TWO_HOPS = """format = 1
name = "Two hops"
spawn = [0, 0, 0]

[[piece]]
kind = "platform"
position = [0, -0.5, 0]
size = [6, 1, 6]

[[piece]]
kind = "finish"
position = [0, 1, -2.5]
size = [2, 2, 1]
"""


def write_course(folder, stem, name="Two hops", hud="card"):
    """A course that is won by walking forward for half a second."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{stem}.toml"
    path.write_text(re.sub('"Two hops"', f'"{name}"\nhud = "{hud}"', TWO_HOPS), encoding="utf-8")
    return path


def fill_library(game):
    """Awkward names, and a file with a mistake."""
    folder = game.app.session.folder.courses
    for number, name in enumerate(COURSE_NAMES):
        write_course(folder, number, name)
    (folder / "broken.toml").write_text("not a course")
    for _ in range(40):
        game.app.poll()


def fill_trophies(saves):
    """Some of everything, with the longest numbers that play can make."""
    for number, level in enumerate([*campaign()[1:8], campaign()[-1], levels()["lava"]]):
        saves.record_medal(level.id, 1 + number % 5)
        saves.record_time(level.bests_key, 40_000)
        saves.collect(level.id, "secret")
    for days in (0, 1, 3):
        record_day(saves, today() - timedelta(days), 40_000, on_time=days < 3)
    for number in range(9):
        record_played(saves, seed := Seed(888_888_880 + number, "normal"))
        toggle_favourite(saves, seed)


def leap_to(game, wanted, seconds=0.1):
    """Set off, wait so long, and then appear at the piece with this id or the first of this kind."""
    play = game.app.screen
    play.begin()
    run, pieces = play.player.run, play.view.course.plan.pieces
    for command in (Command(x=1), *[IDLE] * (round(seconds * 60) - 2)):
        run.advance(command)
    index = next(index for index, piece in enumerate(pieces) if wanted in (piece.id, piece.kind))
    run.state = run.state._replace(body=Body(play.view.course.piece(index).centre(run.state.tick)))
    return game.send()


def key(game, *names):
    for name in names:
        game.app.handle(Key(name, True))
        game.app.handle(Key(name, False))
    return game.send()


def pad(game, *names):
    for name in names:
        game.app.handle(PadButton(name, True))
        game.app.handle(PadButton(name, False))
    return game.send()


def spot(game, label, x=0.0, y=0.0):
    """A point on a button, from (-1, -1) at its top left to (1, 1)."""
    game.app.arrange()
    _, rect = game.app.screen.ui.find(label)
    return rect.middle[0] + x * rect.width / 2, rect.middle[1] + y * rect.height / 2


def tap(game, label, pointer=MOUSE):
    at = spot(game, label)
    game.app.handle(Pointer(pointer, "down", *at))
    game.app.handle(Pointer(pointer, "up", *at))
    return game.send()


def focus(game):
    game.app.arrange()
    return game.app.screen.ui.focus


def screen_name(game):
    return type(game.app.screen).__name__


def click(game, *labels):
    for label in labels:
        reply = game.send(click=label)
    return reply


def start(game, title):
    """Start a built-in game from the picker, through its sheet if it has one."""
    reply = game.send(click=title)
    return game.send(click="Play") if screen_name(game) == "GameSheet" else reply


def best_runs(game, title):
    """Open the sheet of a game that starts at one click, from the picker."""
    game.send(click=title)
    key(game, "escape")
    return game.send(click="Best runs")


def remix(game, title):
    """Open Spinner Island or Lava Climb in the editor, from the picker."""
    game.send(click=title)
    key(game, "escape")
    return game.send(click="Remix")


def tour(game):
    """Visit every screen from the picker, yielding a name at each."""
    session = game.app.session
    yield "picker"
    for title in ("Daily", "The Tower"):
        game.send(click=title)
        yield f"{title} sheet"
        game.send(click="Back")
    game.send(click="Random")
    game.send(click="Seed")
    yield "empty seed"
    key(game, *"888888888")
    yield "longest seed"
    game.send(click="Done")
    yield "Random sheet"
    game.send(click="My seeds")
    yield "no seeds"
    fill_trophies(session.saves)
    yield "my seeds"
    for way in (
        ["Back", "Back", "Daily", "Calendar"],
        ["Back", "Back"],
        ["Wardrobe", "Crown"],
        ["Back", "Campaign"],
    ):
        for label in way:
            game.send(click=label)
        yield way[-1]
    for world in worlds():
        game.send(click=world.name)
        yield world.name
    game.send(click="The end")
    yield "ending"
    game.send(click="All games")
    game.send(click="Settings")
    for page in PAGES:
        game.send(click=page)
        yield page
    game.send(click="Jump 1")
    yield "listening"
    pad(game, "x")
    yield "swapped buttons"
    game.send(click="Reset to defaults")
    game.send(click="Back")
    for title in ("Endless", "Spinner Island", "Lava Climb", "The Tower", "Random"):
        start(game, title)
        yield title
        key(game, "enter")
        yield f"{title} under way"
        key(game, "escape")
        yield f"{title} paused"
        game.send(click="Back to picker")
    game.send(click="Campaign")
    game.send(click="Clover Hills")
    game.send(click="Race author 1-1")
    leap_to(game, "finish")
    yield "campaign finish"
    game.send(click="All games")
    for hud in ("card", "stats"):
        game.app.handle(FileDropped(str(write_course(session.folder.path, hud, LONG_NAME, hud))))
        game.send()
        key(game, "enter", "enter")
        yield f"{hud} time trial"
        assert game.send(keys=["w"], ticks=90)["finished"]
        game.send()
        yield f"{hud} finish"
        session.screens.go_home()
    session.saves.record_unfinished("lava", 4)
    game.send(click="Lava Climb")
    yield "title with an offer"
    key(game, "enter")
    yield "under way with an offer"
    key(game, "escape")
    yield "paused with an offer"
    game.send(click="Best runs")
    yield "Lava Climb sheet"
    key(game, "escape")
    yield from _assists_tour(game)
    session.screens.go_home()
    game.app.handle(FileDropped(str(SAMPLES / "course-1.replay")))
    game.send()
    key(game, "enter")
    assert screen_name(game) == "Watch"
    yield "replay"


def moves_tour(game):
    """The same for the HUD of abilities, loans, lines and laps, in each style."""
    session = game.app.session
    session.choices.time_trial = True
    for hud in "stats", "tower", "card":
        session.screens.go_home()
        session.open(Play, find_game(str(write_ring(session.folder.path, hud=hud)))).begin()
        game.send(keys=["w"], ticks=95)
        yield f"{hud} with every power"
    game.send(keys=["s"], ticks=100)
    run_lap(game)
    yield "final lap"
    run_lap(game)
    game.send(ticks=90)
    yield "splits"
    game.send(click="Watch run", ticks=330)
    yield "replay with laps"
    session.screens.go_home()
    session.settings.rebind("keys", "look_up", 1, "c")
    session.open(Play, find_game(str(write_field(session.folder.path, ROPE, top='abilities = ["dive"]'))))
    key(game, "w")
    yield "unbound dive"
    game.send(keys=["w"], ticks=75)
    yield "on a rope"


def profile_tour(game):
    """The same for the profile menu and its forms."""
    session = game.app.session
    fill_trophies(session.saves)
    session.open(ProfileMenu)
    yield "one profile"
    game.send(click="Add a profile")
    game.send(text="Ann")
    key(game, "enter")
    game.send(text="ann")
    game.send(click="Done")
    yield "two names alike"
    game.send(click="Cancel")
    for name in ("Александра", "", "Maximilian Jones", "Bo", *"12345"):
        session.profiles.add(name)
    game.send(click="Delete Bo")
    yield "deleting a profile"
    game.send(click="Delete")
    yield "many profiles"
    game.send(click="Rename Maximilian Jones")
    key(game, "escape")
    yield "renaming a profile"
    game.send(click="Cancel")
    game.send(click="Deleted profiles")
    yield "deleted profiles"
    game.send(click="Back")
    game.send(click="Add a profile")
    game.send(text="Bo")
    game.send(click="Done")
    yield "a deleted profile's name"
    game.send(click="Start afresh")
    while not session.profiles.is_full:
        session.profiles.add("")
    game.send(click="Earlier profiles")
    yield "no room for a profile"


def _assists_tour(game):
    """From a pause menu. It leaves the game at full speed."""
    game.send(click="Assists")
    game.send(click="Slower")
    yield "assists"
    key(game, "escape", "escape")
    for _ in range(FALLS_BEFORE_OFFER):
        game.app.screen.player.run.state = game.app.screen.state._replace(body=Body((0, -500, 0)))
        game.send(ticks=2)
    yield "offer of help"
    key(game, "escape")
    yield "paused with an offer of help"
    Assists(game.app.session.saves).choose_speed(FULL_SPEED)
    key(game, "escape")
    while not game.app.screen.state.finished:
        game.app.screen.skip_stage()
    game.send(ticks=90)
    yield "assisted finish"


def editor_tour(game):
    """The same for the editor and the screens round it, which keys and pads cannot work."""
    fill_library(game)
    game.send(click="My courses")
    yield "my courses"
    game.send(click="Back")
    remix(game, "Spinner Island")
    yield "editor"
    workspace = game.app.screen.workspace
    workspace.select([next(index for index, piece in enumerate(workspace.draft.pieces) if piece.spin)])
    game.send(click="Coin")
    game.app.session.toasts.say(LONG_NAME)
    yield "placing"
    game.send(click="Repeat")
    yield "repeating"
    game.send(click="Add copies")
    game.send(click="Keys")
    yield "keys"
    game.send(click="Close")
    game.send(click="Exit")
    yield "leaving"
