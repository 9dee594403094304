"""Join codes, guesses at them, the sealed link, and whose seat is whose."""

import shutil
import stat
import sys
from contextlib import contextmanager, suppress
from random import Random
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from game.race import handshake, rate_limit
from game.race.admission import Admission
from game.race.cipher import Cipher, KeyAgreement, Unauthentic
from game.race.codes import CODE_LENGTH, CODE_LETTERS, canonical, make_code
from game.race.messages import (
    ANSWER,
    KNOCK,
    VERSION,
    VERSION_HEADER,
    Answer,
    Greeting,
    Hello,
    Knock,
    Malformed,
    Refusal,
    encode,
    read,
)
from game.storage.folder import DataFolder
from game.storage.tokens import MOST_FILES, TokenStore
from tests.driver import Driver
from tests.racing import Meeting, many_loopbacks, racers, room_of, says
from tests.screens import SAMPLES, focus, key, pad, screen_name
from tests.xvfb import wait_for

pytestmark = pytest.mark.usefixtures("unwatched", "brisk_network")

CODE = "K7MX3P"
GREETING = Greeting("0" * 32, bytes(16), has_code=False)
WRONG_SHARE = KeyAgreement("guest", "wrong", GREETING).share


@pytest.fixture
def meeting(tmp_path, monkeypatch):
    for name in "GUESSES_PER_ADDRESS", "GUESSES_IN_ALL":  # none comes back while a test runs
        monkeypatch.setattr(rate_limit, name, (0, getattr(rate_limit, name)[1]))
    with Meeting(tmp_path, password=CODE) as meeting:
        yield meeting


def points(meeting):
    return {seat.name: seat.points for seat in room_of(meeting.host).state.seats}


def test_a_removal_keeps_out_nobody_else_behind_the_same_router():
    with Driver(players=1) as game:
        admission = Admission(room_of(game), "", is_loopback=False)
        look = room_of(game).state.seats[0].look
        code = admission.code
        admission.ban(admission.admit(Hello("Ann", look), "203.0.113.7", "").seat.id)
        assert admission.code != code and admission.admit(Hello("ann", look), "203.0.113.7", "") == "removed"
        assert admission.admit(Hello("Bo", look), "203.0.113.7", "").seat.name == "Bo"


@given(st.data())
def test_a_made_code_is_read_in_any_case_and_with_any_spaces_and_dashes(data):
    code = data.draw(st.text(CODE_LETTERS, min_size=CODE_LENGTH, max_size=CODE_LENGTH))
    strays = st.text(" -–—\xa0", max_size=2)
    typed = "".join(data.draw(strays) + data.draw(st.sampled_from((each, each.lower()))) for each in code)
    assert canonical(typed + data.draw(strays)) == code


def test_made_codes_differ_and_a_chosen_password_keeps_its_case_and_spaces():
    codes = {make_code() for _ in range(5)}
    assert len(codes) > 1 and all(canonical(code.lower()) == code for code in codes)
    assert not set(CODE_LETTERS) & set("0OQ1IL5S2Z8BGU")
    assert [canonical(text) for text in ("Red Fox", "Secret", "---")] == ["Red Fox", "Secret", "---"]


def test_a_typed_code_is_masked_until_it_is_asked_for_and_never_crosses_the_wire(tmp_path):
    with Meeting(tmp_path, password="red fox") as meeting:
        assert meeting.host.state["join_code"] == "red fox" and not says(meeting.host, "red fox")
        assert "red fox" in meeting.host.send(click="Show password")["texts"]
        relay = meeting.relay()
        ann = meeting.knock("Annabel", relay.address, password="Red fox")
        meeting.until(lambda: says(ann, "not the join code"))
        ann.send(click="Password", text=" red  fox ")
        assert "•" * 10 in ann.state["texts"] and not says(ann, "fox")
        key(ann, "enter")
        meeting.until(lambda: screen_name(ann) == "Lobby")
        assert "join_code" not in ann.state
        token = room_of(meeting.host).admission.tickets[0].token
        for secret in "red fox", "Annabel", "Hana", "Stroll", token:
            assert secret.encode() not in relay.carried["down"]


def test_a_wrong_code_can_be_typed_over_at_once(meeting):
    ann = meeting.knock("Ann", password="CCCCCC")
    meeting.until(lambda: says(ann, "not the join code"))
    ann.send(text=CODE.lower())
    key(ann, "enter")
    meeting.until(lambda: screen_name(ann) == "Lobby")


def test_a_host_can_still_tell_a_late_friend_how_to_join(meeting):
    admission = room_of(meeting.host).admission
    meeting.start()
    key(meeting.host, "escape")
    assert says(meeting.host, "with your own code") and not says(meeting.host, CODE)
    admission.password, admission._generated_code = "", "HHH333"
    meeting.host.send(click="End round")
    meeting.until(lambda: screen_name(meeting.host) == "Podium")
    assert says(meeting.host, "Friends join at 127.0.0.1:") and says(meeting.host, "HHH333")


def test_a_host_on_loopback_has_no_code_and_takes_a_guest_who_gives_one(tmp_path):
    with Meeting(tmp_path) as meeting:
        assert "join_code" not in meeting.host.state
        assert screen_name(meeting.join("Ann", password="needless")) == "Lobby"


def test_a_pad_alone_types_the_address_and_the_code(meeting):
    def press(*labels):
        for label in labels:
            ann.app.arrange()
            ann.app.screen.ui.focus = label
            pad(ann, "a")

    meeting.games.append(ann := meeting.enter_context(Driver()))
    press("Race", "Join a race", "Address", *meeting.address, "9")
    pad(ann, "x", "start")
    assert focus(ann) == "Join"
    pad(ann, "a")
    meeting.until(lambda: screen_name(ann) == "Keypad")
    press(*CODE)
    assert "••••••" in ann.state["texts"]
    press("Done")
    meeting.until(lambda: screen_name(ann) == "Lobby")


@pytest.mark.slow
@many_loopbacks
def test_guesses_are_limited_in_all_and_lock_out_nobody_who_is_in(meeting):
    relay = meeting.relay()
    ann, bob = meeting.join("Ann", relay.address, password=CODE), meeting.join("Bob", password=CODE)
    meeting.leave(bob)
    answered = []
    for number in range(2, 7):  # each address tries in parallel, and hangs up with nothing confirmed
        crowd = [meeting.stranger(source_address=(f"127.0.0.{number}", 0)) for _ in range(6)]
        for stranger in crowd:
            stranger.socket.send(encode(Knock(WRONG_SHARE, b"")))
        answers = []
        while crowd:
            for stranger in list(crowd):
                with suppress(TimeoutError):
                    answers.append(read(stranger.socket.recv(0.01), ANSWER))
                    stranger.socket.close()
                    crowd.remove(stranger)
        answered.append(sum(answer != Refusal("guessing") for answer in answers))
    assert answered == [5, 5, 5, 5, 0]

    newcomer = meeting.knock("Cy", password=CODE)
    meeting.until(lambda: says(newcomer, "too many wrong codes"))
    relay.cut()
    meeting.until(lambda: room_of(ann).lost_at)
    meeting.join("Bob", data_dir=bob.app.session.folder.path)
    meeting.until(lambda: not room_of(ann).lost_at and list(points(meeting)) == ["Hana", "Ann", "Bob"])


@pytest.mark.slow
def test_more_friends_than_there_are_guesses_can_come_at_once(meeting):
    crowd = [meeting.stranger().knock(CODE) for _ in range(rate_limit.GUESSES_PER_ADDRESS[1] + 3)]
    threads = [Thread(target=each.prove) for each in crowd]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(hasattr(each, "cipher") for each in crowd)


def test_a_damaged_share_is_refused_or_gives_a_useless_key():
    rng = Random(1)
    zero, order_two, order_four = (1).to_bytes(32, "little"), (2**255 - 20).to_bytes(32, "little"), bytes(32)
    odd = [b"A" + point for point in (zero, order_two, order_four, b"\xff" * 32)]
    for share in (*odd, b"B" + WRONG_SHARE[1:], b"?" * 33, *(b"A" + rng.randbytes(32) for _ in range(12))):
        with pytest.raises((Malformed, Unauthentic)):
            KeyAgreement("host", "", GREETING).finish(share).unseal(bytes(16))


def test_a_broken_handshake_ends_the_link_and_prints_nothing(meeting, capfd, caplog):
    for knock in "text", b"\xc1", encode(Knock(b"A" + bytes(32), b"")), encode(Knock(b"A", b"")):
        stranger = meeting.stranger()
        stranger.socket.send(knock)
        assert stranger.heard() == []
    assert meeting.stranger().knock(token="f" * 32).answer() == Refusal("unknown token")
    assert capfd.readouterr().err == caplog.text == ""


def test_a_frame_that_is_replayed_reordered_reflected_or_altered_is_refused():
    def ends():
        return Cipher(bytes(32), "guest"), Cipher(bytes(32), "host")

    sender, host = ends()
    first, second = sender.seal(b"one"), sender.seal(b"two")
    assert (host.unseal(first), host.unseal(second)) == (b"one", b"two")
    altered = bytes([first[0] ^ 1]) + first[1:]
    for end, frame in (
        (host, second),
        (ends()[1], second),
        (ends()[0], first),
        (ends()[1], altered),
        (host, "a"),
    ):
        with pytest.raises(Unauthentic):
            end.unseal(frame)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["up", "down"])
def test_a_bit_changed_on_the_way_ends_the_link_and_the_guest_returns(meeting, way):
    relay = meeting.relay()
    ann = meeting.join("Ann", relay.address, password=CODE)
    first_link = room_of(ann)._link
    relay.flips.add(way)
    ann.send(click="Hi!")
    meeting.until(lambda: room_of(ann)._link not in (None, first_link))
    assert list(points(meeting)) == ["Hana", "Ann"]


@contextmanager
def false_host(greeting):
    """It guesses that there is no code. Gives its port, and all that guests have sent to it."""
    heard = []

    def talk(connection):
        with suppress(ConnectionClosed):
            connection.send(encode(greeting))
            heard.append(read(connection.recv(), KNOCK))
            agreement = KeyAgreement("host", "", greeting)
            connection.send(encode(Answer(agreement.share, agreement.finish(heard[-1].share).seal(b""))))
            heard.extend(connection)

    def stamp(_connection, _request, response):
        response.headers[VERSION_HEADER] = VERSION

    with serve(talk, "127.0.0.1", 0, process_response=stamp, close_timeout=0) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield host.socket.getsockname()[1], heard


@pytest.mark.parametrize(
    ("code", "words", "knocks"), [(CODE, "not the join code", 1), ("", "needs a join", 0)]
)
def test_a_false_host_on_a_network_gets_one_guess_and_hears_nothing_else(monkeypatch, code, words, knocks):
    monkeypatch.setattr(handshake, "is_loopback", lambda _: False)
    with false_host(GREETING) as (port, heard), Driver(join=f"127.0.0.1:{port}", password=code) as game:
        wait_for(lambda: game.send() and says(game, words))
    assert [type(each) for each in heard] == [Knock] * knocks


def test_a_false_host_gets_no_guess_at_the_code_from_a_guest_who_is_reconnecting(meeting):
    relay = meeting.relay()
    ann = meeting.join("Ann", relay.address, password=CODE)
    greeting = Greeting(room_of(meeting.host).admission.race, bytes(16), has_code=False)
    with false_host(greeting) as (relay._port, heard):
        relay.cut()
        meeting.until(lambda: screen_name(ann) == "Join")
    assert [bool(each.voucher) for each in heard] == [True]


@pytest.mark.slow
def test_a_seat_and_its_points_go_to_its_token_and_not_to_a_name_or_an_address(meeting):
    ann = meeting.join("Ann", password=CODE)
    folder = ann.app.session.folder.path
    room_of(meeting.host).seats[1].points = 7
    twin = meeting.join("Ann", password=CODE, data_dir=folder)
    assert points(meeting) == {"Hana": 0, "Ann": 7, "Ann 2": 0}
    meeting.leave(ann)
    meeting.until(lambda: "Ann" not in points(meeting))
    for name, data_dir, seated_as in ("Ann", meeting.folder / "elsewhere", "Ann 3"), ("Bo", folder, "Bo"):
        other = meeting.join(name, password=CODE, data_dir=data_dir)
        assert points(meeting) == {"Hana": 0, "Ann 2": 0, seated_as: 0}
        meeting.leave(other)
        meeting.until(lambda: len(points(meeting)) == 2)
    meeting.join("Ann", data_dir=folder)
    assert points(meeting) == {"Hana": 0, "Ann": 7, "Ann 2": 0} and room_of(twin).online


def test_a_guest_whose_seat_is_forgotten_joins_anew_by_the_code(meeting):
    meeting.leave(ann := meeting.join("Ann", password=CODE))
    meeting.until(lambda: "Ann" not in points(meeting))
    room_of(meeting.host).admission.tickets = []
    assert "Ann" in racers(meeting.join("Ann", password=CODE, data_dir=ann.app.session.folder.path).state)


def test_a_released_token_file_is_read_and_a_damaged_one_is_passed_over(tmp_path):
    (seats := tmp_path / "seats").mkdir()
    shutil.copy(SAMPLES / "seat-1.json", seats / "1.json")
    for number, text in enumerate(("", "[" * 4000, '{"format": 1, "token": 5}', "\0\xff"), 2):
        (seats / f"{number}.json").write_text(text, "latin-1")
    store = TokenStore(DataFolder(tmp_path), "Ann")
    assert store.claim("f" * 32) == ""
    assert store.claim("0123456789abcdef" * 2) == "fedcba9876543210" * 2


def test_tokens_are_private_and_few_and_one_in_use_is_never_replaced(tmp_path):
    folder = DataFolder(tmp_path)
    in_use = TokenStore(folder, "Ann")
    in_use.keep("first", "a" * 32)
    for number in range(MOST_FILES + 2):
        store = TokenStore(folder, "Ann")
        store.keep(str(number), "b" * 32)
        store.release()
    in_use.release()
    assert store.claim("first") == "a" * 32
    files = list(tmp_path.glob("seats/*.json"))
    assert len(files) == MOST_FILES
    assert sys.platform == "win32" or {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_folder_that_cannot_be_written_costs_only_the_return(meeting):
    (folder := meeting.folder / "blocked").mkdir()
    (folder / "seats").touch()
    ann = meeting.join("Ann", password=CODE, data_dir=folder)
    meeting.until(lambda: says(ann, "your seat will be lost"))
    assert screen_name(ann) == "Lobby"
