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

pytestmark = pytest.mark.slow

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


def shell(inside, steps):
    subprocess.run([*inside, "sh", "-ec", steps], check=True)


@contextmanager
def private_network():
    """Two machines with no way out, and two cables: `wire` is 192.168.77.N and `other` is 10.7.0.N.

    Gives the words that run a command on each.
    """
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
        for cable, network in ("wire", "192.168.77"), ("other", "10.7.0"):
            shell(machines[0], f"ip link add {cable} type veth peer {cable} netns {holder.pid}")
            for number, inside in enumerate(machines, 1):
                shell(inside, f"ip address add {network}.{number}/24 dev {cable}; ip link set {cable} up")
                shell(inside, "ip link set lo up")
        for inside in machines:
            wait_for(lambda inside=inside: output(inside, "ip", "link").count("state UP") == 2)
        yield machines


def output(inside, *command):
    return subprocess.run([*inside, *command], capture_output=True, text=True, check=True).stdout


def sockets(inside):
    return output(inside, "ss", "-Htuan")


def listed(reply):
    return [text for text in reply["texts"] if " · " in text]


def test_nothing_listens_until_asked_and_then_a_host_on_the_lan_is_listed_and_joined_by_its_code():
    with (
        private_network() as (here, there),
        script("--bind", "0.0.0.0", "--name", "Hana", inside=here) as host,
        script("--bind", "0.0.0.0", inside=there) as guest,
    ):
        shell(here, "ip link add unplugged type veth; ip address add 192.168.0.5/24 dev unplugged")
        shell(here, "ip link set unplugged up")
        for each in host, guest:
            each.send(click="Race")
        assert sockets(here) == sockets(there) == ""
        lobby = host.send(click="Host a race")
        code = lobby["join_code"]
        assert code in lobby["texts"] and not any("192.168.0.5" in text for text in lobby["texts"])
        assert host.address == "192.168.77.1:24816"

        guest.send(click="Join a race")
        guest.until(lambda reply: listed(reply) == ["Hana · 10.7.0.1"])
        guest.send(click="Join")  # with no address typed, it is the one that is listed
        guest.until(lambda reply: any("needs a join code" in text for text in reply["texts"]))
        guest.send(text=f" {code[:3]}-{code[3:]} ".lower())
        guest.send(keys=["enter"])
        guest.until(lambda reply: list(racers(reply)) == ["Hana", "Player"])
        assert "5353" not in sockets(there)

        host.send(click="Password", text="red fox")
        assert host.send(keys=["enter"])["join_code"] == "red fox"
        host.send(click="Remove Player")
        assert host.send(click="Remove")["join_code"] not in (code, "red fox")
        guest.until(lambda reply: "Look for races nearby" in reply["buttons"])
        shell(here, "ip link set wire down")
        wait_for(lambda: host.address == "10.7.0.1:24816")
        guest.send(click="Look for races nearby")
        guest.until(lambda reply: listed(reply) == ["Hana · 10.7.0.1"])
        guest.send(click="Join 10.7.0.1:24816")
        guest.until(lambda reply: "The host has removed you from this race." in reply["texts"])

        host.send(click="Leave")
        guest.until(lambda reply: not listed(reply))
        assert not re.search("LISTEN|udp", sockets(here))


ASK = """
import socket, sys
from zeroconf import DNSOutgoing, DNSQuestion
query = DNSOutgoing(0, multicast=False)
query.add_question(DNSQuestion("_blockbound._tcp.local.", 12, 1))
with socket.socket(type=socket.SOCK_DGRAM) as asker:
    asker.settimeout(20)
    for number, address in enumerate(sys.argv[1:]):
        asker.sendto(bytes([0, number]) + query.packets()[0][2:], (address, 5353))
    print(sys.argv[1 + asker.recv(9000)[1]])
"""


def test_bind_confines_announcing_and_looking():
    """ASK writes to each address in turn, and prints the one whose answer comes first."""
    with (
        private_network() as (here, there),
        script("--bind", "192.168.77.1", inside=here) as looker,
        script("--bind", "10.7.0.1", inside=here) as other_looker,
        script("--host", "--bind", "192.168.77.2", "--name", "Hana", inside=there),
    ):
        for each in looker, other_looker:
            each.send(click="Race")
            each.send(click="Join a race")
        assert listed(looker.until(listed)) == ["Hana · 192.168.77.2"]
        assert output(here, sys.executable, "-c", ASK, "10.7.0.2", "192.168.77.2") == "192.168.77.2\n"
        assert listed(other_looker.send()) == []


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
        ("--host --port {taken} --language de", "is in use"),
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
        "spake2",
        "cryptography",
        "psutil",
        "zeroconf",
        "json5",
        "game.race.host",
        "game.editor.draft",
        "tomlkit",
        "game.solver.solve",
    }
