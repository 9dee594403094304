"""The player's settings and bindings, kept in settings.json. People edit it, so reading is lenient."""

from collections.abc import Callable, Mapping
from typing import Any

from game.i18n import ENGLISH, use_language
from game.spelling import did_you_mean
from game.storage.bindings import ACTIONS, DEFAULTS, Bindings, Device, Table, read_table
from game.storage.folder import DataFolder
from game.storage.json_file import Fields, JsonFile, table_in, with_known_names
from game.storage.options import OPTIONS, SYSTEM, LanguageOption, Option, OptionValues

FORMAT = 1
_BY_KEY = {option.key: option for option in OPTIONS}
_FIELDS = ("format", *_BY_KEY, *DEFAULTS)


class Settings:
    """The settings in force. `overrides` are command-line flags, or None, and last for this run alone."""

    def __init__(
        self,
        folder: DataFolder,
        overrides: Mapping[str, object] | None = None,
        system_language: str = ENGLISH,
    ) -> None:
        self._folder = folder
        self._system_language = system_language
        self._file = JsonFile(folder, folder.path / "settings.json", FORMAT, _with_standard_names)
        fields = self._file.load()
        self._warn_of_typos(fields, _FIELDS)
        values = {option.key: self._read_value(option, fields) for option in OPTIONS}
        for key, flag in (overrides or {}).items():
            if flag is not None:
                values[key] = _BY_KEY[key].parse(flag)
        self.values = OptionValues(**values)
        self.bindings = Bindings(self._read_table("keys", fields), self._read_table("pad", fields))
        self._use_language()

    def set(self, key: str, value: object, dragging: bool = False) -> None:
        """Change an option and save it. Nothing else writes an option, so a flag is never saved."""
        change: Fields = {key: _BY_KEY[key].parse(value)}
        self.values = self.values._replace(**change)
        self._file.change(key, lambda fields: fields.update(change), debounce=dragging)
        self._use_language()

    def reset(self, page: str) -> None:
        """Put a page's options back to their defaults, but never the language."""
        for option in OPTIONS:
            if option.page == page and not isinstance(option, LanguageOption):
                self.set(option.key, option.default)

    def rebind(
        self, device: Device, action: str, slot: int, name: str, label: Callable[[str], str] = str.title
    ) -> str:
        """Put a key or button in one of an action's slots, if it can be. Returns a line for the player."""
        bindings, message = self.bindings.rebound(device, action, slot, name, label)
        if bindings != self.bindings:
            self.bindings = bindings
            self._save_table(device)
        return message

    def reset_bindings(self, device: Device) -> None:
        self.bindings = self.bindings._replace(**{device: DEFAULTS[device]})
        self._save_table(device)

    def _use_language(self) -> None:
        chosen = self.values.language
        use_language(self._system_language if chosen == SYSTEM else chosen)

    def _save_table(self, device: Device) -> None:
        # The whole table is written, since halves from two copies of the game could clash.
        table = self.bindings.table(device)

        def edit(fields: Fields) -> None:
            fields[device] = {**table_in(fields, device), **table}

        self._file.change(device, edit)

    def _read_value(self, option: Option, fields: Fields) -> Any:
        try:
            return option.parse(fields.get(option.key, option.default))
        except ValueError as error:
            self._folder.tell(f"settings.json: {option.key} should be {error}. Using the default.")
            return option.default

    def _read_table(self, device: Device, fields: Fields) -> Table:
        self._warn_of_typos(table_in(fields, device), tuple(ACTIONS))
        table, problems = read_table(device, fields.get(device, {}))
        for problem in problems:
            self._folder.tell(f"settings.json: {problem}. Using the default.")
        return table

    def _warn_of_typos(self, written: Fields, known: tuple[str, ...]) -> None:
        """Warn of names that look misspelt or misplaced. Other unknown names may be a later version's."""
        for name in [name for name in written if name not in known][:20]:
            if name in ACTIONS:
                self._folder.tell(f'settings.json: {name!r} is ignored. It belongs inside "keys": {{ }}.')
            elif guess := did_you_mean(name, known, likeness=0.8):
                self._folder.tell(f"settings.json: {name[:40]!r} is ignored.{guess}")


def _with_standard_names(fields: Fields) -> Fields:
    fields = with_known_names(fields, _FIELDS)
    for device in DEFAULTS:
        if table := table_in(fields, device):
            fields[device] = with_known_names(table, ACTIONS)
    return fields
