"""The people who play on this machine, kept in profiles.json. Each has a save of their own."""

from secrets import token_hex
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert

from game.storage.folder import DataFolder
from game.storage.json_file import Fields, JsonFile, table_in
from game.storage.saves import Saves

FORMAT = 1
FIRST = "first"  # the id of the profile whose save is at the top of the data folder

ProfileId = Annotated[str, Meta(pattern=rf"\A({FIRST}|[0-9a-f]{{12}})\Z")]  # the others' names a folder


class ProfileSchema(Struct):
    name: str = ""
    deleted: bool = False


class ProfilesSchema(Struct):
    """The fields of profiles.json that are checked."""

    chosen: str = FIRST
    profiles: dict[ProfileId, ProfileSchema] = {}


class Profile(NamedTuple):
    """One person. The first has no name until they are given one."""

    id: str
    name: str = ""
    deleted: bool = False


class Profiles:
    """The list of profiles, the one that was chosen last, and their saves."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._file = JsonFile(folder, folder.path / "profiles.json", FORMAT, _validated)
        stored = convert(self._file.load(), ProfilesSchema)
        self._all = {FIRST: Profile(FIRST)}
        self._all |= {id_: Profile(id_, each.name, each.deleted) for id_, each in stored.profiles.items()}
        self._chosen = stored.chosen
        self._saves: dict[str, Saves] = {}

    @property
    def present(self) -> list[Profile]:
        """Those that are not deleted, oldest first."""
        return [each for each in self._all.values() if not each.deleted] or [self._all[FIRST]]

    @property
    def chosen(self) -> Profile:
        return next((each for each in self.present if each.id == self._chosen), self.present[0])

    def choose(self, profile: Profile) -> None:
        self._chosen = profile.id
        self._file.change("chosen", lambda fields: fields.update(chosen=profile.id))

    def add(self, name: str) -> Profile:
        return self._store(Profile(token_hex(6), name))

    def saves(self, profile: Profile) -> Saves:
        """A profile's save. It is the same object each time."""
        if profile.id not in self._saves:
            top = self._folder.path
            place = top if profile.id == FIRST else top / "profiles" / profile.id
            self._saves[profile.id] = Saves(self._folder, place)
        return self._saves[profile.id]

    def _store(self, profile: Profile) -> Profile:
        def edit(fields: Fields) -> None:
            table = fields["profiles"] = table_in(fields, "profiles")
            table[profile.id] = {
                **table_in(table, profile.id),
                "name": profile.name,
                "deleted": profile.deleted,
            }

        self._all[profile.id] = profile
        self._file.change(profile.id, edit)
        return profile


def _validated(fields: Fields) -> Fields:
    try:
        convert(fields, ProfilesSchema)
    except ValidationError as error:
        raise ValueError(error) from None
    return fields
