"""The people who play on this machine. Each has a save of their own.

There is no list to lose: a profile is a folder in `profiles`, and its name is in its own profile.json.
profiles.json says only which one was chosen last.
"""

from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, convert

from game.errors import InputError
from game.i18n import ENGLISH, N_, language, languages, tr, tr_to
from game.names import clean_text, folded, unique
from game.storage.files import remove_temporary_files
from game.storage.folder import DataFolder
from game.storage.json_file import Fields, JsonFile, checked_by
from game.storage.saves import Saves

FORMAT = 1  # of both files
FIRST = "first"  # the id of the profile whose save is at the top of the data folder
MOST_PROFILES = 30  # not counting deleted ones
UNNAMED = N_("Player {number}")


class ProfileSchema(Struct):
    """The fields of a profile.json."""

    name: str | None = None  # None if the file is missing
    number: Annotated[int, Meta(ge=0, le=10**6)] = 0
    deleted: bool = False


class ChoiceSchema(Struct):
    """The fields of profiles.json."""

    chosen: str = FIRST


class Profile(NamedTuple):
    """One person. With no name, they go by their number."""

    id: str  # the name of their folder
    name: str = ""
    deleted: bool = False
    number: int = 1  # from 1, in the order of adding

    def name_in(self, code: str) -> str:
        """What they are called in a language."""
        return self.name or tr_to(code, UNNAMED, number=self.number)

    @property
    def shown_name(self) -> str:
        return self.name_in(language())

    @property
    def spellings(self) -> set[str]:
        """What they are called in every language, folded."""
        return {folded(self.name_in(code)) for code in languages()}


class Profiles:
    """The profiles, the one that was chosen last, and their saves. No two go by one name."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._choice = JsonFile(folder, folder.path / "profiles.json", FORMAT, checked_by(ChoiceSchema))
        self._chosen = convert(self._choice.load(), ChoiceSchema).chosen
        self._files: dict[str, JsonFile] = {}
        self._saves: dict[str, Saves] = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in what another copy of the game has changed."""
        ids = dict.fromkeys([FIRST, *self._files, *self._ids_on_disk()])
        self._stored = {id_: convert(self._file(id_).current(), ProfileSchema) for id_ in ids}
        self._all = {profile.id: profile for profile in _told_apart(self._stored)}

    @property
    def present(self) -> list[Profile]:
        """Those that are not deleted, oldest first. There is always one."""
        return [each for each in self._all.values() if not each.deleted]

    @property
    def deleted(self) -> list[Profile]:
        """Those that can be brought back, newest first."""
        return [each for each in reversed(self._all.values()) if each.deleted]

    @property
    def chosen(self) -> Profile:
        return next((each for each in self.present if each.id == self._chosen), self.present[0])

    @property
    def is_full(self) -> bool:
        return len(self.present) >= MOST_PROFILES

    @property
    def next_number(self) -> int:
        return max(each.number for each in self._all.values()) + 1

    def __getitem__(self, id_: str) -> Profile:
        return self._all[id_]

    def find(self, name: str) -> Profile | None:
        """The profile that goes by a name, in any case, Unicode form or language. It may be a deleted one."""
        wanted = folded(clean_text(name))
        return next((each for each in self._all.values() if wanted in each.spellings), None)

    def named(self, name: str) -> Profile:
        """The profile that the command line names, made or brought back if need be. Raises InputError."""
        profile = self.find(name)
        if profile and not profile.deleted:
            return profile
        if self.is_full:
            raise InputError(
                f"There is no profile {name!r}, and no room for more than {MOST_PROFILES}.",
                "Delete one in the game, or name one that is there.",
            )
        if profile is None:
            return self._add(clean_text(name))
        self._folder.tell(tr("The deleted profile {name} has been brought back.", name=profile.shown_name))
        return self._change(profile, name=profile.name, deleted=False)

    def choose(self, profile: Profile) -> None:
        """Start as this profile from now on."""
        if profile.id != self._chosen or len(self._all) > 1:  # someone who plays alone gets no new file
            self._chosen = profile.id
            self._choice.change("chosen", lambda fields: fields.update(chosen=profile.id))

    def add(self, name: str) -> Profile:
        """Make a profile. With an empty name it goes by its number. Raises InputError."""
        self.refresh()
        self._require_room()
        self.require_free(name)
        return self._add(clean_text(name))

    def rename(self, profile: Profile, name: str) -> Profile:
        """Raises InputError."""
        self.refresh()
        self.require_free(name, profile)
        return self._change(profile, name=clean_text(name))

    def delete(self, profile: Profile) -> None:
        """Take a profile off the list. Its files stay where they are. Raises InputError."""
        self.refresh()
        if all(each.id == profile.id for each in self.present):
            raise InputError(tr("The last profile cannot be deleted."))
        was_chosen = self.chosen.id == profile.id
        self._change(profile, deleted=True)
        if was_chosen:  # or bringing it back would choose it again
            self.choose(self.chosen)

    def restore(self, profile: Profile) -> Profile:
        """Bring back a deleted profile, with a number after its name if that is taken. Raises InputError."""
        self.refresh()
        self._require_room()
        return self._change(profile, name=self[profile.id].name, deleted=False)

    def require_free(self, name: str, owner: Profile | None = None) -> None:
        """Raise InputError if a profile that is present, other than `owner`, goes by this name."""
        other = self.find(name)
        if other and not other.deleted and not (owner and owner.id == other.id):
            raise InputError(tr("There is a profile called {name} already.", name=clean_text(name)))

    def saves(self, profile: Profile) -> Saves:
        """A profile's save. It is the same object each time."""
        if profile.id not in self._saves:
            place = self._folder.path if profile.id == FIRST else self._place(profile.id)
            self._saves[profile.id] = Saves(self._folder, place)
        return self._saves[profile.id]

    @property
    def open_saves(self) -> list[Saves]:
        """Every save that has been asked for in this run."""
        return list(self._saves.values())

    def clean_up(self) -> None:
        """Clear away the temporary files of earlier runs that were killed."""
        for place in map(self._place, self._all):
            for folder in (place, place / "ghosts"):
                self._folder.later(partial(remove_temporary_files, folder))

    def _require_room(self) -> None:
        if self.is_full:
            raise InputError(tr("There is no room for another profile. Delete one first."))

    def _add(self, name: str) -> Profile:
        """The folder is named by a hash, so two copies of the game that add one name add one profile.

        A folder that has lost its profile.json is found again in the same way.
        """
        ids = (sha256(f"{attempt} {folded(name)}".encode()).hexdigest()[:12] for attempt in count())
        id_ = next(each for each in ids if each not in self._stored or self._stored[each].name is None)
        first_fields = {"name": name, "number": self.next_number}

        def edit(fields: Fields) -> None:
            for key, value in first_fields.items():
                fields.setdefault(key, value)

        self._file(id_).change("add", edit)
        self.refresh()
        return self[id_]

    def _change(self, profile: Profile, **changes: object) -> Profile:
        for key, value in changes.items():
            self._file(profile.id).change(key, partial(_put, key, value))
        self.refresh()
        return self[profile.id]

    def _place(self, id_: str) -> Path:
        return self._folder.profiles / id_

    def _file(self, id_: str) -> JsonFile:
        if id_ not in self._files:
            path = self._place(id_) / "profile.json"
            self._files[id_] = JsonFile(self._folder, path, FORMAT, checked_by(ProfileSchema))
        return self._files[id_]

    def _ids_on_disk(self) -> list[str]:
        """The folders that hold a profile's name or a save, whatever they are called."""
        patterns = "*/profile*.json", "*/save*.json"
        try:
            return [path.parent.name for each in patterns for path in self._folder.profiles.glob(each)]
        except OSError as error:
            self._folder.tell(f"Could not read {self._folder.profiles}: {error.strerror}.")
            return []


def _put(key: str, value: object, fields: Fields) -> None:
    fields[key] = value


def _told_apart(stored: dict[str, ProfileSchema]) -> list[Profile]:
    """The profiles in order, each with a number and a name of its own, whatever their files say.

    Of two with one name, one that is present keeps it, or else the one that was added last.
    """
    profiles = list(_numbered(stored))
    present = [each for each in profiles if not each.deleted] or [profiles[0]._replace(deleted=False)]
    if len(profiles) == 1:  # comparing names would load every language's catalogue
        return present
    deleted = [each for each in reversed(profiles) if each.deleted and each.id != present[0].id]
    taken: set[str] = set()
    distinct = []
    for profile in (*present, *deleted):
        is_taken = not taken.isdisjoint(profile.spellings)
        name = unique(profile.name_in(ENGLISH), {*taken, *profile.spellings}) if is_taken else profile.name
        distinct.append(profile._replace(name=name))
        taken |= distinct[-1].spellings
    return sorted(distinct, key=lambda each: each.number)


def _numbered(stored: dict[str, ProfileSchema]) -> Iterator[Profile]:
    """The first profile, then the others by number, and last any whose number is lost."""
    number = 0
    for id_ in sorted(
        stored, key=lambda id_: (id_ != FIRST, not stored[id_].number, stored[id_].number, id_)
    ):
        fields = stored[id_]
        number = 1 if id_ == FIRST else max(number + 1, fields.number)
        yield Profile(id_, clean_text(fields.name or ""), fields.deleted, number)
