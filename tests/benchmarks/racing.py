"""What a race costs: python -m tests.benchmarks.racing [PART ...]

The parts are split, host and rivals; all by default. Linux only. With no DISPLAY it starts an Xvfb.
"""

import gc
import sys
import time
from multiprocessing import get_context
from statistics import median

import moderngl
import numpy as np

from game.app.app import App
from game.app.window_loop import Display
from game.cli.main import COLLECT_AFTER
from game.courses.rng import Rng
from game.play.campaign import campaign
from game.play.games import find_game
from game.race.address import parse_address
from game.race.client import Client
from game.race.guest import Guest
from game.race.messages import Appearance, Hello
from game.race.racer import COMMAND, Racer, packed
from game.race.rival_worker import RivalWorker
from game.race.rivals import STRENGTHS, Rival
from game.race.routes import find_route
from game.screens.session import Launch
from game.sim.command import IDLE
from game.sim.physics import TICK_SECONDS
from game.sim.step import start
from game.solver.work import run_to_end
from game.storage.folder import DataFolder
from game.storage.tokens import TokenStore
from tests.benchmarks.games import main
from tests.relay import Relay

NAMES = "spinner", "1-1", "tower"
HOST_TICKS = 900


def runs(name, count):
    """Hard rivals' commands. They keep close together, which is what costs most."""
    course = find_game(name, 1).course
    route = run_to_end(find_route(course, start(course)))
    return [run_to_end(Rival(route, STRENGTHS["hard"], Rng(n)).run()) for n in range(count)]


def open_race(folder, name, **launch):
    launch = Launch(mute=True, quality="low", size=(1280, 720), data_dir=folder, port=0, **launch)
    return App(launch, find_game(name, 1))


def begin(app, commands):
    app.screen.start()
    for pane, run in zip(app.screen.panes, commands, strict=False):
        pane.player.bot = lambda state, run=run: run[state.tick] if state.tick < len(run) else IDLE


def frame(display, app):
    display.app = app
    display.take_input()
    app.session.screens.close_down_to(3)  # losing the focus is no reason to pause
    app.tick()
    display.draw(1.0)
    display.renderer.finish()


def split(folder):
    """One, two and four views of the same runs take turns, six frames from each second."""
    display = None
    for name in NAMES:
        commands, apps = runs(name, 4), [open_race(folder, name, players=count) for count in (1, 2, 4)]
        display, times = display or Display(apps[0], vsync=False), [[] for _ in apps]
        for app in apps:
            begin(app, commands)
        while not apps[0].screen.state.finished:
            for app, own in zip(apps, times, strict=True):
                for _ in range(53):
                    app.tick()
                frame(display, app)  # this one chooses the scenery afresh
                for _ in range(6):
                    began = time.perf_counter()
                    frame(display, app)
                    own.append((time.perf_counter() - began) * 1000)
        one, two, four = map(median, times)
        print(
            f"{name}: one view {one:.1f} ms, two {two / one:.2f} times that, four {four / one:.2f}",
            flush=True,
        )
        for app in apps:
            app.close()


def crowd(port, folder, commands, pipe):
    """Fifteen guests in real time. The first goes through a relay, which counts its bytes."""
    with Relay(port) as relay:
        addresses = [relay.address, *[f"127.0.0.1:{port}"] * (len(commands) - 1)]
        looks = [Appearance(character) for character in ("robot", "ninja", "frog", "yellow", "dragon") * 3]
        guests = [
            Guest(
                Client([parse_address(at)], Hello("Guest", look), "", TokenStore(DataFolder(folder), "Guest"))
            )
            for at, look in zip(addresses, looks, strict=False)
        ]
        while not pipe.poll(TICK_SECONDS):
            for guest, run in zip(guests, commands, strict=True):
                if round_ := guest.round:
                    round_.play_until = lambda *_: None  # or these fifteen would take the host's cores
                    round_.tick = round_.real_tick
                    racer = round_.racers[guest.local_seats[0]]
                    racer.add(
                        racer.known_ticks, b"".join(map(packed, run[racer.known_ticks : max(round_.tick, 0)]))
                    )
                    racer.play_until = lambda *_: None
                guest.poll()
        pipe.send({way: len(data) for way, data in relay.carried.items()})


def hosted(display, app, commands):
    """Mean CPU ms a frame: in all, in the room and on other threads. And a guest's kB a second each way."""
    room, (pipe, far_end) = app.screen.room, get_context("spawn").Pipe()
    if commands[1:]:
        arguments = room.addresses[0].port, app.session.folder.path, commands[1:], far_end
        get_context("spawn").Process(target=crowd, args=arguments, daemon=True).start()
    while len(room.seats) < len(commands):
        app.poll()
        time.sleep(0.01)

    def timed_poll(poll=room.poll):
        began = time.thread_time()
        poll()
        polls.append(time.thread_time() - began)

    def clocks_at(tick):
        while room.round.tick < tick:
            time.sleep(max(room.round.start_time + room.round.tick * TICK_SECONDS - time.monotonic(), 0))
            frame(display, app)
        return np.array((time.process_time(), sum(polls), time.process_time() - time.thread_time()))

    polls, room.poll = [], timed_poll
    gc.freeze()  # as the window loop does
    begin(app, commands)
    first, last = clocks_at(0), clocks_at(HOST_TICKS)
    assert all(racer.state.race_ticks > HOST_TICKS * 0.8 for racer in room.round.racers.values())
    pipe.send("stop")
    sent = pipe.recv() if commands[1:] else {}
    app.close()
    return (last - first) * 1000 / HOST_TICKS, {
        way: n / HOST_TICKS / TICK_SECONDS / 1000 for way, n in sent.items()
    }


def host(folder):
    """At 60 frames a second, without the calls in which a software driver draws. The middle one of three."""
    display = Display(open_race(folder, "spinner", players=1), vsync=False)
    moderngl.VertexArray.render = moderngl.Framebuffer.clear = display.window.flip = lambda *_, **__: None
    for name in NAMES:
        commands, solo, added = runs(name, 16), [], []
        for _ in range(3):
            (alone, _), (crowded, rates) = (
                hosted(display, open_race(folder, name, host=True), commands[:count]) for count in (1, 16)
            )
            solo.append(alone[0])
            added.append(tuple(crowded - alone))
        (least, *_), (more, room, sockets), (most, *_) = sorted(added)
        print(
            f"{name}: {median(solo):.2f} ms alone, and {more:.2f} more with sixteen "
            f"({least:.2f} to {most:.2f}): {room:.2f} to play them, "
            f"{sockets:.2f} for the sockets, {more - room - sockets:.2f} to show them; "
            f"a guest's kB a second: {rates['down']:.1f} down, {rates['up']:.1f} up",
            flush=True,
        )


def rivals(folder):
    """One of each strength, as the lobby asks for them."""
    for name in "spinner", "lava", "random", "tower", *(level.id for level in campaign()):
        course, began = find_game(name, 1).course, time.monotonic()
        rival_worker = RivalWorker(course)
        while not rival_worker.poll(dict(enumerate(STRENGTHS))):
            time.sleep(0.05)
        seconds, words = time.monotonic() - began, []
        rival_worker.close()
        for seat, strength in enumerate(STRENGTHS):
            (racer := Racer(course)).add(0, rival_worker.runs[seat])
            racer.play_until(len(rival_worker.runs[seat]) // COMMAND.size)
            time_taken = f"{racer.state.tick * TICK_SECONDS:.0f} s, {racer.state.progress.respawns} deaths"
            words.append(
                f"{strength} {time_taken if racer.state.finished else f'gives up after {time_taken}'}"
            )
        print(f"{name}: ready in {seconds:.1f} s; {'; '.join(words)}", flush=True)


if __name__ == "__main__":
    gc.set_threshold(COLLECT_AFTER)  # as the game does
    main(sys.argv[1:], {part.__name__: part for part in (split, host, rivals)}, __spec__.name)
