"""Which keys and buttons do what. No name does two things, and every essential action keeps a key."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from engine.events import KEY_NAMES, MOUSE_KEYS, PAD_BUTTONS
from game.i18n import NC_, tr, tr_in

Device = Literal["keys", "pad"]
Table = Mapping[str, tuple[str, ...]]

# Each action, its label, and its default keys and pad buttons.
_ROWS = (
    ("forward", NC_("action", "Forward"), ("w", "up"), ("d-pad up",)),
    ("back", NC_("action", "Back"), ("s", "down"), ("d-pad down",)),
    ("left", NC_("action", "Left"), ("a", "left"), ("d-pad left",)),
    ("right", NC_("action", "Right"), ("d", "right"), ("d-pad right",)),
    ("jump", NC_("action", "Jump"), ("space",), ("a",)),
    ("dive", NC_("action", "Dive"), ("c",), ("b",)),
    ("respawn", NC_("action", "Respawn"), ("r",), ("x",)),
    ("restart", NC_("action", "Restart"), ("backspace", "t"), ("y",)),
    ("mouse_lock", NC_("action", "Mouse lock"), ("left shift", "right shift"), ()),
    ("hud", NC_("action", "HUD buttons"), ("tab",), ("back",)),
    ("look_left", NC_("action", "Look left"), ("q",), ("lb",)),
    ("look_right", NC_("action", "Look right"), ("e",), ("rb",)),
    ("look_up", NC_("action", "Look up"), ("f",), ()),
    ("look_down", NC_("action", "Look down"), ("v",), ()),
)
# These may go unbound, so their defaults give way to a player's own choices. Any new action belongs here.
OPTIONAL = ("dive", "look_left", "look_right", "look_up", "look_down")
ACTIONS: dict[str, str] = {action: label for action, label, _, _ in _ROWS}
DEFAULTS: dict[Device, Table] = {
    "keys": {action: keys for action, _, keys, _ in _ROWS},
    "pad": {action: pad for action, _, _, pad in _ROWS},
}
SLOTS: dict[Device, int] = {"keys": 2, "pad": 1}
# These always work the menus and the window, so no rebinding can lock a player out.
RESERVED = frozenset(("escape", "enter", "f11", "f12", "start"))


class Bindings(NamedTuple):
    """The names that are bound to each action, on the keyboard and on a pad."""

    keys: Table = DEFAULTS["keys"]
    pad: Table = DEFAULTS["pad"]

    def action(self, device: Device, name: str) -> str | None:
        """The action that a key or button is bound to, if any."""
        return _owner(self.table(device), name)

    def table(self, device: Device) -> Table:
        return self.keys if device == "keys" else self.pad

    def rebound(
        self, device: Device, action: str, slot: int, name: str, label: Callable[[str], str] = str.title
    ) -> tuple["Bindings", str]:
        """The bindings with `name` in one of an action's slots, and what to tell the player."""
        if not _is_known(device, name):
            return self, tr("That is not a button or key that the game knows.")
        if name in RESERVED:
            return self, tr("{key} is reserved.", key=label(name))
        table = dict(self.table(device))
        owner = _owner(table, name)
        slot = min(slot, SLOTS[device] - 1)
        displaced = table[action][slot : slot + 1]
        message = _now_bound(action, [label(name)])
        if owner is not None:
            place = table[owner].index(name)
            table[owner] = (*table[owner][:place], *displaced, *table[owner][place + 1 :])
            if owner != action:
                if not table[owner] and owner not in OPTIONAL:
                    return self, tr(
                        "{action} has only {key}. Give it something else first.",
                        action=action_label(owner),
                        key=label(name),
                    )
                message += " " + _now_bound(owner, list(map(label, table[owner])))
        table[action] = (*table[action][:slot], name, *table[action][slot + 1 :])
        return self._replace(**{device: table}), message


def action_label(action: str) -> str:
    """An action's name in the player's language."""
    return tr_in("action", ACTIONS[action])


def _now_bound(action: str, keys: list[str]) -> str:
    name = action_label(action)
    if len(keys) == 2:
        return tr("{action} is now {key} or {other_key}.", action=name, key=keys[0], other_key=keys[1])
    if keys:
        # Translators: an action, such as Jump, and the key or button that now does it.
        return tr("{action} is now {key}.", action=name, key=keys[0])
    return tr("{action} is now unbound.", action=name)


def read_table(device: Device, written: object) -> tuple[Table, list[str]]:
    """A device's table from the settings file, and what was wrong. A bad action falls back alone."""
    defaults = DEFAULTS[device]
    if not isinstance(written, dict):
        return defaults, [f"{device} should be a table of actions"]
    table = {action: names for action, names in defaults.items() if action not in OPTIONAL}
    problems = []
    for action in ACTIONS:
        try:
            if action in written:
                table[action] = _read_names(device, written[action], action in OPTIONAL)
        except ValueError as error:
            problems.append(f"{device}.{action}: {error}")
    # Falling back can cause another clash, but the defaults have none, so this ends.
    while clash := _clash(table, defaults):
        action, name = clash
        if action in OPTIONAL:
            del table[action]
        else:
            table[action] = defaults[action]
        problems.append(f"{device}.{action}: {name.title()} already does something else")
    for action in OPTIONAL:
        table.setdefault(action, tuple(name for name in defaults[action] if not _owner(table, name)))
    return {action: table[action] for action in ACTIONS}, problems


def _read_names(device: Device, written: object, optional: bool) -> tuple[str, ...]:
    names: list[Any] = written if isinstance(written, list) else [written]
    if not all(isinstance(name, str) for name in names):
        raise ValueError("it should be a list of names in quotes")
    tidied = tuple(dict.fromkeys(" ".join(name.lower().replace("_", " ").split()) for name in names))
    if len(tidied) > SLOTS[device] or (device == "keys" and not (tidied or optional)):
        raise ValueError("it takes one or two keys" if device == "keys" else "it takes one button")
    for name in tidied:
        if problem := _unbindable(device, name):
            raise ValueError(problem)
    return tidied


def _is_known(device: Device, name: str) -> bool:
    return name in ((*KEY_NAMES.values(), *MOUSE_KEYS) if device == "keys" else PAD_BUTTONS)


def _unbindable(device: Device, name: str) -> str | None:
    """The reason that a name in the file cannot be bound, or None if it can."""
    if not _is_known(device, name):
        return f"{name[:24]!r} is not a {'key' if device == 'keys' else 'button'} that the game knows"
    return f"{name.title()} is reserved" if name in RESERVED else None


def _clash(table: Table, defaults: Table) -> tuple[str, str] | None:
    """An action that has to give up a name which is bound twice, and that name. Defaults win a clash."""
    taken = [name for names in table.values() for name in names]
    for action in reversed(ACTIONS):
        for name in table.get(action, ()):
            if taken.count(name) > 1 and (action in OPTIONAL or name not in defaults[action]):
                return action, name
    return None


def _owner(table: Table, name: str) -> str | None:
    return next((action for action, names in table.items() if name in names), None)
