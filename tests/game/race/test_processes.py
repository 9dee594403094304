"""Racing between real processes, as scripts drive it: on loopback, and in a network of the test's own."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from game.cli.main import main
from game.race.messages import COUNTDOWN_TICKS
from game.race.server import listen
from tests.racing import racers
from tests.relay import Relay
from tests.short_course import write_course
from tests.xvfb import require, running, wait_for

RUN = Path(__file__).parents[3] / "run.py"


class Script:
    def __init__(self, process):
        self.process, self._greeted = process, False

    def send(self, **request):
        if not self._greeted:
            self._greeted = json.loads(self.process.stdout.readline())
        print(json.dumps({"ticks": 0, **request}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert "error" not in reply, reply
        return reply

    def until(self, condition):
        return wait_for(lambda: condition(reply := self.send()) and reply)

    @property
    def address(self):
        return next(text for text in self.send()["texts"] if re.fullmatch(r"[0-9.]+:[0-9]+", text))


@contextmanager
def script(*words, inside=()):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with running([*inside, sys.executable, RUN, "headless", *map(str, words)], text=True, **pipes) as process:
        yield Script(process)
        if process.poll() is None:
            assert process.communicate(timeout=20)[1] == "" and process.returncode == 0


def test_a_race_through_a_slow_relay_survives_a_guest_that_is_killed_and_started_again(tmp_path):
    with ExitStack() as stack:
        host = stack.enter_context(script(write_course(tmp_path), "--host", "--port", 0, "--password", "fox"))
        assert host.address.startswith("127.0.0.1:")
        relay = stack.enter_context(Relay(int(host.address.split(":")[1]), delay=0.075, jitter=0.03))
        words = "--join", relay.address, "--name", "Ann", "--password", "fox"
        ann = stack.enter_context(script(*words))
        ann.until(lambda reply: len(racers(reply)) == 2)  # the host answers between its script's requests
        host.send(click="Start race", ticks=COUNTDOWN_TICKS + 90)
        ann.until(lambda reply: "3" in reply["texts"])
        there = ann.send(keys=["w"], ticks=COUNTDOWN_TICKS + 90)
        host.until(lambda reply: racers(reply)["Ann"]["position"] == there["position"])
        ann.process.kill()
        ann.process.wait()
        host.until(lambda reply: list(racers(reply)) == ["Player"])

        ann = stack.enter_context(script(*words))
        back = ann.until(lambda reply: len(racers(reply)) == 2)
        assert (back["position"], back["checkpoint"], back["coins"]) == (there["position"], 2, 1)
        time = racers(ann.send(keys=["w"], ticks=80))["Ann"]["race_ticks"]
        host.send(ticks=80)
        assert racers(host.until(lambda reply: racers(reply)["Ann"]["finished"]))["Ann"]["race_ticks"] == time


@contextmanager
def private_network():
    """Two machines and a cable, with no way out. Gives the words that run a command on each."""
    require("unshare", "nsenter", "ip")
    if subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs leave to make network namespaces")
    hold, machines = ["sh", "-c", "echo; exec sleep 100"], []
    with ExitStack() as stack:
        for _ in range(2):
            make = [*machines[0], "unshare", "-n"] if machines else ["unshare", "-rn"]
            holder = stack.enter_context(running([*make, *hold], stdout=subprocess.PIPE))
            assert holder.stdout.readline()
            machines.append(["nsenter", "-t", str(holder.pid), "-U", "-n", "--preserve-credentials"])
        subprocess.run(
            [*machines[0], *f"ip link add wire type veth peer wire netns {holder.pid}".split()], check=True
        )
        for number, inside in enumerate(machines, 1):
            steps = (
                f"ip address add 192.168.77.{number}/24 dev wire && ip link set wire up && ip link set lo up"
            )
            subprocess.run([*inside, "sh", "-c", steps], check=True)
        yield machines


def sockets(inside):
    return subprocess.run([*inside, "ss", "-Htuan"], capture_output=True, text=True, check=True).stdout


def test_nothing_listens_until_asked_and_then_a_host_on_the_lan_is_listed_and_joined():
    with (
        private_network() as (here, there),
        script("--bind", "0.0.0.0", "--name", "Hana", inside=here) as host,
        script("--bind", "0.0.0.0", inside=there) as guest,
    ):
        for each in host, guest:
            each.send(click="Race")
        assert sockets(here) == sockets(there) == ""
        host.send(click="Host a race")
        guest.send(click="Join a race")
        assert host.address == "192.168.77.1:24816"
        guest.until(lambda reply: "Hana · 192.168.77.1" in reply["texts"])
        guest.send(click=f"Join {host.address}")
        guest.until(lambda reply: list(racers(reply)) == ["Hana", "Player"])
        assert "5353" not in sockets(there)
        host.send(click="Remove Player")
        host.send(click="Remove")
        guest.until(lambda reply: "Look for races nearby" in reply["buttons"])
        guest.send(click="Look for races nearby")
        guest.until(lambda reply: "Hana · 192.168.77.1" in reply["texts"])
        guest.send(click=f"Join {host.address}")
        guest.until(lambda reply: "The host has removed you from this race." in reply["texts"])
        host.send(click="Leave")
        guest.until(lambda reply: "Hana · 192.168.77.1" not in reply["texts"])
        assert not re.search("LISTEN|udp", sockets(here))


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("endless --host", "has no finish"),
        ("endless --players 2", "has no finish"),
        ("--players 5", "from 2 to 4"),
        ("--join 127.0.0.1 --host", "do not go together"),
        ("--join 127.0.0.1 --players 2", "do not go together"),
        ("lava --join 127.0.0.1", "The host chooses"),
        ("--join 1.2.3", "not an address"),
        ("--host --bind 127.0.0.1:80", "with no port"),
        ("--host --name " + "x" * 17, "1 to 16 letters"),
        ("--host --port {taken}", "is in use"),
    ],
)
def test_a_wrong_option_says_what_to_do(words, advice, capsys):
    with listen("127.0.0.1", 0) as taken:
        assert main(["headless", *words.format(taken=taken.getsockname()[1]).split()]) == 2
    assert advice in capsys.readouterr().err


def test_playing_alone_loads_nothing_of_the_network_the_editor_or_the_solver():
    code = (
        "import sys; from game.cli.main import main; main(['headless']); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input="", capture_output=True, text=True, cwd=RUN.parent
    )
    modules = set(done.stderr.split())
    assert "game.screens.picker" in modules and not modules & {
        "websockets",
        "zeroconf",
        "msgspec",
        "game.race.host",
        "game.editor.draft",
        "tomlkit",
        "game.solver.solve",
    }
