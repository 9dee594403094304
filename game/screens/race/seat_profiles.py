"""Whose profile each player at this machine races as."""

from collections import defaultdict

from game.avatars import AVATARS, DEFAULT_AVATAR
from game.hud.lessons import Lessons
from game.play.choices import Choices
from game.play.trophies import Trophies
from game.play.wardrobe import earned
from game.race.host import Host
from game.race.messages import Appearance
from game.race.names import DEFAULT_NAME
from game.race.room import Room
from game.screens.race.parts import look_of, racing_name
from game.screens.session import Session
from game.screens.viewport import lessons_of
from game.storage.profiles import Profile
from game.storage.saves import Saves


class SeatProfiles:
    """The first player begins as the current profile. One with no profile is a guest, who changes no save."""

    def __init__(self, session: Session, room: Room) -> None:
        self._session = session
        self._room = room
        self._chosen: dict[int, Profile | None] = {room.local_seats[0]: session.profile}
        self._guests_moves = defaultdict[int, set[str]](set)  # by seat, those that a guest has made
        self._is_split = len(room.local_seats) > 1

    @property
    def has_choice(self) -> bool:
        """Whether there are several profiles, on a split screen, even if only one player is left."""
        return self._is_split and len(self._session.profiles.present) > 1

    def profile(self, seat: int) -> Profile | None:
        return self._chosen.get(seat)

    def saves(self, seat: int) -> Saves | None:
        profile = self.profile(seat)
        return profile and self._session.profiles.saves(profile)

    def lessons(self, seat: int) -> Lessons:
        """A guest's moves are remembered from round to round, until the race is left."""
        saves = self.saves(seat)
        learned = self._guests_moves[seat]
        return lessons_of(saves) if saves else Lessons(learned, learned.add)

    def trail(self, seat: int) -> str:
        saves = self.saves(seat)
        return Choices(saves, None, False).outfit.trail if saves else ""

    def characters(self, seat: int) -> list[str]:
        """Those that are open to a player: everyone's, and the ones that their profile has won."""
        saves = self.saves(seat)
        won = earned(Trophies(saves).tally) if saves else []
        return [*AVATARS, *(item.name for item in won if item.slot == "character")]

    def choose_next(self, seat: int) -> None:
        """Give a player the next profile that nobody has, with its name and outfit. After the last, none."""
        host = self._room
        assert isinstance(host, Host)
        taken = {each.id for other in host.local_seats if (each := self.profile(other))}
        present = self._session.profiles.present
        before = self.profile(seat)
        later = present[present.index(before) + 1 :] if before in present else present
        profile = next((each for each in later if each.id not in taken), None)
        if profile == before:
            return
        self._chosen[seat] = profile
        name = ""
        character = host.seats[seat].look.character
        look = Appearance(character if character in AVATARS else DEFAULT_AVATAR)
        if profile:
            name = racing_name(self._session, profile, is_sent_unseen=host.online)
            look = look_of(Choices(self._session.profiles.saves(profile), None, False))
        host.rename(seat, name or f"{DEFAULT_NAME} {host.local_seats.index(seat) + 1}")
        host.set_appearance(seat, look)
