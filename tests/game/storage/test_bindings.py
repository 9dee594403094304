"""Rebinding keys and pad buttons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.storage.bindings import ACTIONS, DEFAULTS, OPTIONAL, RESERVED, SLOTS, Bindings, read_table

NAMES = [
    "w",
    "up",
    "a",
    "space",
    "r",
    "t",
    "j",
    "q",
    "lb",
    "mouse right",
    "x",
    "b",
    "back",
    "escape",
    "start",
    "nonsense",
]


def assert_sound(device, table):
    names = [name for bound in table.values() for name in bound]
    assert len(names) == len(set(names)) and not RESERVED.intersection(names)
    assert all(
        (device == "keys" and action not in OPTIONAL) <= len(table[action]) <= SLOTS[device]
        for action in ACTIONS
    )


def test_a_name_means_different_things_on_each_device():
    bindings = Bindings()
    assert (bindings.action("keys", "a"), bindings.action("pad", "a")) == ("left", "jump")
    assert (bindings.action("keys", "start"), bindings.action("pad", "start")) == (None, None)


@pytest.mark.parametrize(
    ("action", "slot", "name", "changes"),
    [
        ("jump", 0, "j", {"jump": ("j",)}),
        ("jump", 1, "j", {"jump": ("space", "j")}),
        ("jump", 0, "r", {"jump": ("r",), "respawn": ("space",)}),
        ("jump", 0, "w", {"jump": ("w",), "forward": ("space", "up")}),
        ("jump", 1, "up", {"jump": ("space", "up"), "forward": ("w",)}),
        ("forward", 0, "up", {"forward": ("up", "w")}),
        ("jump", 0, "space", {}),
        ("jump", 1, "space", {}),
    ],
)
def test_a_rebind_fills_its_slot_and_swaps_on_a_conflict(action, slot, name, changes):
    bindings, message = Bindings().rebound("keys", action, slot, name)
    assert bindings == Bindings({**DEFAULTS["keys"], **changes})
    assert all(ACTIONS[changed] in message for changed in changes)


@pytest.mark.parametrize(
    ("device", "action", "slot", "name", "reason"),
    [
        ("keys", "jump", 1, "r", "Respawn has only R"),
        ("pad", "mouse_lock", 0, "a", "Jump has only A"),
        ("pad", "jump", 0, "start", "reserved"),
        ("pad", "jump", 0, "space", "not a button"),
        *(("keys", "jump", 0, name, "reserved") for name in ("escape", "enter", "f11", "f12")),
    ],
)
def test_a_rebind_is_refused_with_its_reason(device, action, slot, name, reason):
    bindings, message = Bindings().rebound(device, action, slot, name)
    assert bindings == Bindings() and reason in message


actions, devices, names = (st.sampled_from(list(choices)) for choices in (ACTIONS, DEFAULTS, NAMES))


@given(devices, st.lists(st.tuples(actions, st.integers(0, 1), names), min_size=10))
def test_any_rebinding_stays_sound_and_reads_back(device, rebinds):
    bindings = Bindings()
    for rebind in rebinds:
        bindings, _ = bindings.rebound(device, *rebind)
        table = bindings.table(device)
        assert_sound(device, table)
        assert read_table(device, {action: list(bound) for action, bound in table.items()}) == (table, [])


@given(devices, st.dictionaries(actions, st.lists(names, max_size=2)))
def test_any_table_in_a_file_comes_out_sound(device, written):
    assert_sound(device, read_table(device, written)[0])


@pytest.mark.parametrize(
    ("device", "name", "written"),
    [
        ("keys", "q", {}),
        ("pad", "lb", {}),
        ("keys", "q", {"look_left": "w"}),
        ("keys", "q", {"look_left": 7}),
    ],
)
def test_a_stored_binding_beats_a_new_default_whose_action_starts_unbound(device, name, written):
    table, problems = read_table(device, {"respawn": [name], **written})
    assert (table["respawn"], table["look_left"], len(problems)) == ((name,), (), len(written))
    assert table["look_right"] == DEFAULTS[device]["look_right"]


def test_a_camera_key_can_be_taken_for_something_else():
    bindings, message = Bindings().rebound("keys", "jump", 1, "e")
    assert (bindings.keys["jump"], bindings.keys["look_right"]) == (("space", "e"), ())
    assert message == "Jump is now E. Look right is now unbound."
