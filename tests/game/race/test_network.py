"""Hosts and guests, each a whole app, over real sockets on loopback."""

import socket

import pytest

from game.race import advice, client, guest, host, link, online_host
from game.race.messages import COUNTDOWN_TICKS, MOST_RACERS, Hello, Idled
from game.race.round import CHEER_TICKS
from game.replay.file import read_replay
from game.replay.verify import verify
from tests.racing import Meeting, many_loopbacks, racers, room_of, says
from tests.screens import key, screen_name
from tests.xvfb import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unwatched", "brisk_network")]


@pytest.fixture
def meeting(tmp_path):
    with Meeting(tmp_path) as meeting:
        yield meeting


def agree(meeting):
    """Until every machine has the same state for every racer."""
    meeting.until(lambda: len({str(game.state["racers"]) for game in meeting.games}) == 1)
    return racers(meeting.host.state)


def to_podium(meeting):
    agree(meeting)
    meeting.play(CHEER_TICKS + 2)
    meeting.until(lambda: all(screen_name(game) == "Podium" for game in meeting.games))


def test_a_guest_is_sent_the_course_and_everyone_agrees_on_what_happened(meeting):
    ann, twin = meeting.join("Ann", avatar="ninja"), meeting.join("ann")
    assert says(meeting.host, meeting.address) and "Start race" not in ann.state["buttons"]
    twin.send(click="Character")
    meeting.until(
        lambda: [seat.look.character for seat in room_of(ann).state.seats] == ["yellow", "ninja", "robot"]
    )
    meeting.start()
    meeting.play(20, ann)
    meeting.play(150, *meeting.games)
    now = agree(meeting)
    assert (
        list(now) == ["Hana", "Ann", "ann 2"] and now["Ann"]["race_ticks"] + 20 == now["Hana"]["race_ticks"]
    )
    to_podium(meeting)
    assert says(twin, "Ann wins!") and "Next round" not in twin.state["buttons"]
    assert [seat.points for seat in room_of(twin).state.seats] == [2, 4, 2]
    meeting.start("Next round")
    assert ann.state["position"] == (0, 0, 0) and list(ann.app.session.folder.courses.glob("*")) == []


def test_ones_own_character_never_waits_and_a_stall_costs_no_time(meeting):
    ann = meeting.join("Ann", (relay := meeting.relay(delay=0.075, jitter=0.03)).address)
    meeting.start()
    relay.stall(60)
    meeting.play(170, *meeting.games)
    assert ann.state["finished"] and not racers(meeting.host.state)["Ann"]["finished"]
    relay.stall(2.0)
    now = agree(meeting)
    assert now["Ann"]["race_ticks"] == now["Hana"]["race_ticks"]


def test_commands_from_the_future_wait_for_the_hosts_clock(meeting):
    ann = meeting.join("Ann")
    meeting.start()
    room_of(
        meeting.host
    ).round.start_time += 60  # however long the test takes, real time has not reached "Go!"
    ann.send(keys=["w"], ticks=200)
    meeting.until(lambda: room_of(meeting.host).round.racers[1].known_ticks == 200)
    early = racers(meeting.host.send(ticks=50))["Ann"]
    assert early["race_ticks"] == 50 and not early["finished"]
    assert racers(meeting.host.send(ticks=150))["Ann"]["finished"]


def test_slow_motion_wins_nothing_and_the_guest_is_put_right(meeting):
    ann = meeting.join("Ann")
    meeting.start()
    ann.send(keys=["w"], ticks=30)
    meeting.until(lambda: racers(meeting.host.send())["Ann"]["race_ticks"] == 30)
    room_of(meeting.host).round.start_time -= 60  # real time has passed too
    meeting.host.send(ticks=host.LAG_TICKS + 10)
    ann.send(keys=["w"], ticks=10)  # too late
    meeting.until(lambda: ann.state["tick"] > host.LAG_TICKS)
    meeting.host.send(ticks=0)
    ann.send(keys=["w"], ticks=120)
    meeting.until(lambda: racers(meeting.host.state)["Ann"]["finished"])
    assert racers(ann.state)["Ann"]["race_ticks"] == racers(meeting.host.state)["Ann"]["race_ticks"] > 330


def test_a_finish_in_a_long_stall_is_undone_and_what_was_pressed_blind_is_not_played(meeting):
    ann = meeting.join("Ann", (relay := meeting.relay()).address)
    meeting.start()
    meeting.play(50, ann)
    before = agree(meeting)["Ann"]["position"]
    relay.stall(60)
    room_of(meeting.host).round.start_time -= 60
    meeting.play(100 + CHEER_TICKS, ann)
    assert says(ann, "Watching Hana")
    relay.stall(0)
    meeting.until(lambda: not ann.state["finished"])
    meeting.play(1)
    assert agree(meeting)["Ann"]["position"] == pytest.approx(before, abs=0.5) and not says(ann, "Watching")
    ann.send(keys=["w"], ticks=100)
    meeting.until(lambda: racers(meeting.host.state)["Ann"]["finished"])
    verdict = verify(room_of(ann).round.racers[1].recorder.replay("yellow"))
    assert verdict.valid and verdict.ticks == racers(meeting.host.state)["Ann"]["race_ticks"]


def test_a_dropped_racers_place_is_kept_and_they_can_return_as_the_round_ends(meeting):
    ann = meeting.join("Ann", (relay := meeting.relay()).address)
    for number in range(MOST_RACERS - 2):
        meeting.seat_stranger(f"Guest {number}")
    meeting.start()
    relay.refusing = True
    relay.cut()
    meeting.until(lambda: "Ann" not in racers(meeting.host.state))
    late = meeting.knock("Late")
    meeting.until(lambda: says(late, "That race is full"))
    for next_send in 0.0, float("inf"):  # Ann misses the first batch, and gets the second on the podium
        room_of(meeting.host)._next_send = next_send
        meeting.host.send(keys=["w"], ticks=20)
    room_of(meeting.host).end_round()
    relay.refusing = False
    meeting.until(lambda: screen_name(ann) == "Podium")
    room_of(meeting.host)._next_send = 0.0
    meeting.host.send(click="Lobby")
    meeting.until(lambda: screen_name(ann) == "Lobby")


def test_a_winner_who_is_removed_has_not_won_and_cleared_points_stay_cleared(meeting):
    ann, rude = meeting.join("Ann"), meeting.join("Rude")
    meeting.start()
    meeting.play(10, rude)
    meeting.play(140, ann, rude)
    agree(meeting)
    (room := room_of(meeting.host)).remove(2)
    room.end_round()
    meeting.until(lambda: says(ann, "Ann wins!"))
    meeting.leave(ann)
    meeting.until(lambda: len(room.seats) == 1)
    room.clear_points()
    meeting.join("Bo"), meeting.join("Ann", data_dir=ann.app.session.folder.path)
    assert [(seat.points, seat.color) for seat in room.state.seats] == [(0, 0), (0, 2), (0, 1)]


def test_a_latecomer_watches_and_then_joins_the_next_round(meeting):
    meeting.start()
    meeting.play(60, meeting.host)
    ann = meeting.join("Ann")
    ann.send(ticks=30)
    assert list(agree(meeting)) == ["Hana"] and says(ann, "Watching Hana") and says(ann, "next round")
    assert ann.app.screen.view.actor.state.body.position[2] < -4
    meeting.play(100, meeting.host)
    to_podium(meeting)
    meeting.start("Next round")
    assert list(agree(meeting)) == ["Hana", "Ann"]


def test_someone_who_drops_plays_on_and_returns_to_their_run(meeting):
    ann = meeting.join("Ann", (relay := meeting.relay()).address)
    meeting.start()
    meeting.play(40, *meeting.games)
    agree(meeting)
    relay.refusing = True
    relay.cut()
    meeting.until(lambda: says(ann, "Trying again") and list(racers(meeting.host.state)) == ["Hana"])
    meeting.play(130, *meeting.games)
    meeting.play(CHEER_TICKS - 50)
    assert screen_name(meeting.host) == "Racing"
    relay.refusing = False
    now = agree(meeting)
    assert now["Ann"]["finished"] and now["Ann"]["race_ticks"] == now["Hana"]["race_ticks"]


def test_if_the_host_leaves_each_guest_keeps_their_run(meeting):
    ann = meeting.join("Ann")
    meeting.start()
    meeting.play(40, ann)
    meeting.leave(meeting.host)
    meeting.until(lambda: says(ann, "The host has left. You can finish your run."))
    ann.send(keys=["w"], ticks=120 + CHEER_TICKS)
    ann.send(click="Save run")
    ann.app.session.folder.flush()
    (path,) = ann.app.session.folder.courses.iterdir()
    assert (verdict := verify(read_replay(path))).valid and verdict.finished
    assert "Endless" in ann.send(click="Leave")["buttons"]


def test_a_menu_does_not_stop_the_race_and_a_long_frame_is_made_up(meeting):
    meeting.start()
    meeting.host.send(keys=["escape", "w"], ticks=30)
    assert says(meeting.host, "The race goes on") and meeting.host.state["tick"] == 30
    assert meeting.host.state["position"] == (0, 0, 0) and not meeting.host.app.still
    round_ = room_of(meeting.host).round
    round_.start_time -= (130 - round_.real_tick) / 60
    meeting.host.app.advance(0.0)
    assert meeting.host.state["tick"] >= 129


def test_emotes_reach_everyone_and_cannot_be_spammed(meeting):
    ann, bob = meeting.join("Ann"), meeting.join("Bob")
    ann.send(click="Good luck!")
    meeting.until(lambda: says(bob, "Ann: Good luck!") and says(meeting.host, "“Good luck!”"))
    room = room_of(meeting.host)
    room.emote(0, 1)
    room.emote(0, 2)
    assert room.emote_of(0) == "Good luck!"
    meeting.start()
    key(bob, "4")
    meeting.until(lambda: "Oops!" in ann.send()["texts"])


def test_a_host_whose_frame_is_held_up_keeps_its_guests_their_runs_and_those_who_are_joining(
    meeting, monkeypatch
):
    monkeypatch.setattr(link, "MOST_ARRIVALS", 5)
    monkeypatch.setattr(online_host, "MOST_ARRIVALS", 5)
    monkeypatch.setattr(online_host, "GRACE_SECONDS", 60)  # however slow this machine is
    monkeypatch.setattr(guest, "SEND_SECONDS", 0)
    relay = meeting.relay()
    ann, bob = meeting.join("Ann"), meeting.join("Bob", relay.address)
    meeting.start()
    room = room_of(meeting.host)
    inbox = room._network._inbox

    meeting.games.remove(meeting.host)  # its frame stands still, for twelve seconds by the round's clock
    relay.cut()
    meeting.until(lambda: says(bob, "Trying again"))
    for _ in range(17):
        meeting.play(10, ann, bob)
    late = meeting.knock("Late")
    meeting.until(lambda: sum(isinstance(each.message, Hello) for each in list(inbox)) == 2)
    room.round.start_time -= 12
    room._polled_at -= 12
    waiting = len(inbox)
    meeting.host.app.poll()
    assert waiting > 20 and len(inbox) >= waiting - 5
    while meeting.host.app.session.screens.race.ticks_behind() and room.state.phase == "racing":
        meeting.host.app.advance(0.0)

    meeting.games.append(meeting.host)
    meeting.until(lambda: screen_name(late) != "Join" and racers(meeting.host.state)["Bob"]["finished"])
    times = {name: racer["race_ticks"] for name, racer in racers(meeting.host.state).items()}
    assert times["Ann"] == times["Bob"] == racers(ann.state)["Ann"]["race_ticks"] < 170


def test_a_guest_whose_frame_is_held_up_is_still_in_the_race(meeting, monkeypatch):
    monkeypatch.setattr(guest, "RESYNC_RATE", (guest.RESYNC_RATE[0], 2))
    ann = meeting.join("Ann")
    meeting.start()
    inbox = room_of(ann)._network._inbox
    room_of(meeting.host).round.start_time -= 600
    stalls = 6
    meeting.host.send(ticks=stalls * (host.LAG_TICKS + 1))
    wait_for(lambda: sum(isinstance(each.message, Idled) for each in list(inbox)) >= stalls)
    for number in range(len(inbox)):  # as they came over all that time
        inbox[number] = inbox[number]._replace(when=inbox[number].when + 4 * number)
    meeting.until(lambda: ann.state["tick"] >= stalls * host.LAG_TICKS)
    assert room_of(ann).online


@pytest.mark.parametrize("is_racing", [False, True])
def test_a_player_who_is_removed_stays_out(meeting, is_racing):
    ann = meeting.join("Ann")
    if is_racing:
        meeting.start()
        key(meeting.host, "escape")
        meeting.host.send(click="Remove a player")
    meeting.host.send(click="Remove Ann")
    assert len(meeting.host.state["racers"]) == 2
    meeting.host.send(click="Remove")
    meeting.until(lambda: says(ann, "removed you"))
    meeting.leave(ann)
    returns = meeting.knock("Ann", data_dir=ann.app.session.folder.path), meeting.knock("Ann")
    meeting.until(lambda: all(says(each, "removed you") for each in returns))
    assert list(racers(meeting.host.state)) == ["Hana"]


def test_sixteen_can_race_and_a_seventeenth_is_told_so(meeting):
    for number in range(MOST_RACERS - 2):
        meeting.seat_stranger(f"Guest {number}")
    ann, bob = meeting.join("Ann"), meeting.knock("Bob")
    meeting.until(lambda: says(bob, "That race is full"))
    meeting.host.send(click="Start race", ticks=COUNTDOWN_TICKS)
    meeting.until(lambda: screen_name(ann) == "Racing")
    assert len(ann.state["racers"]) == MOST_RACERS


@pytest.mark.parametrize(
    ("version", "words"), [("9.2", "The host should update"), ("1.1", "Update your game")]
)
def test_another_protocol_or_rules_version_gets_a_clear_message(meeting, monkeypatch, version, words):
    for module in client, advice:
        monkeypatch.setattr(module, "VERSION", version)
    ann = meeting.knock("Ann")
    meeting.until(
        lambda: says(ann, words) and says(ann, f"yours has protocol {version[0]} and rules {version[2]}")
    )


@many_loopbacks
def test_a_name_with_several_addresses_joins_by_the_first_that_answers(meeting, monkeypatch):
    def resolve(name, *rest, look_up=socket.getaddrinfo, **options):
        numbers = ("127.0.0.3", "127.0.0.2", "127.0.0.1") if name == "den.test" else (name,)
        return [place for number in numbers for place in look_up(number, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(link, "OPEN_SECONDS", 60)  # so waiting for the mute one would fail the test
    with socket.create_server(("127.0.0.2", meeting.port)):
        assert screen_name(meeting.join("Ann", f"den.test:{meeting.port}")) == "Lobby"


def test_a_failed_join_says_what_to_try_and_can_be_mended_on_the_spot(meeting):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ann = meeting.knock("Ann", f"127.0.0.1:{deaf.getsockname()[1]}")
        meeting.until(lambda: says(ann, "Nobody is hosting") and says(ann, "Check the address"))
    ann.send(click="Address", text=meeting.address)
    key(ann, "enter")
    meeting.until(lambda: screen_name(ann) == "Lobby")
    meeting.host.send(click="Leave")
    meeting.host.send(click="End the race")
    meeting.until(lambda: screen_name(ann) == "Join" and says(ann, "The host has left"))
