"""The profile menu: choosing who is playing, and adding, renaming, deleting and bringing back a profile."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.color import rgba
from engine.ui.sprites import CLEAR
from engine.ui.widgets import Anchor, Box, Button, Call, Icon, Skin, Text, Widget
from game.hud.theme import (
    CHOSEN,
    GREEN,
    MIST,
    PLAIN,
    PRIMARY,
    RIM,
    WHITE,
    arrows,
    bar,
    button,
    caption,
    centred,
    dialog,
    heading,
    in_rows,
    muted,
    paragraph,
    portrait,
    rectangle,
    row,
    tile,
)
from game.i18n import ENGLISH, N_, tr, tr_n
from game.play.campaign import Medal, campaign
from game.play.choices import Choices
from game.play.trophies import Tally, Trophies
from game.screens.medals import coin_icon, counter, medal_icon
from game.screens.menu import Menu
from game.screens.pager import Pager
from game.screens.profile_names import AddProfile, RenameProfile
from game.screens.question import Question
from game.screens.screen import Frame
from game.storage.profiles import MOST_PROFILES, Profile

ADD_ID = N_("Add a profile")
CARDS_A_PAGE = 8
CARD_WIDTH = 248
CARD_HEIGHT = 158
SMALL_HEIGHT = 32
GAP = 6
BADGES = tuple(map(rgba, ("#7cc8ff", "#ffb3d1", "#9be8a8", "#ffc48a", "#c9b0ff", "#8ee8e0", "#f0f4ff")))
EMPTY = Skin(rgba("#ffffff", 0.06), 12, RIM, 2)
PLUS = Icon(((rectangle(0.1, 0.41, 0.9, 0.59), WHITE), (rectangle(0.41, 0.1, 0.59, 0.9), WHITE)), 34)


def _id(verb: str, profile: Profile) -> str:
    """A button's id. No two profiles go by one name, so it is unique."""
    return f"{verb} {profile.name_in(ENGLISH)}"


def _best_medals(tally: Tally) -> Widget:
    """How many medals a profile has of the best of gold, silver and bronze that it has won."""
    counts = {Medal.GOLD: tally.gold, Medal.SILVER: tally.silver, Medal.BRONZE: tally.bronze}
    medal = next((medal for medal, count in counts.items() if count), Medal.BRONZE)
    return counter(medal_icon(medal, 22), str(counts[medal]))


class ProfileCards(Menu):
    """A menu with a card for each of some profiles, a page at a time."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._pager = Pager(CARDS_A_PAGE)

    def _panel(self, frame: Frame, title: str, about: str, cards: list[Widget], *buttons: Widget) -> Anchor:
        """`cards` are those of the page. With several pages each is as large, so that no button moves."""
        pager = self._pager
        turner = None
        if pager.pages > 1:
            cards = cards + [Box(width=CARD_WIDTH, height=CARD_HEIGHT + GAP + SMALL_HEIGHT)] * (
                CARDS_A_PAGE - len(cards)
            )
            number = centred(muted(f"{pager.page + 1}/{pager.pages}"), width=48)
            turner = row(*arrows(("Earlier profiles", "More profiles"), pager.turn, number))
        across = 2 if frame.narrow else 3 if 4 < len(cards) <= 6 else 4
        return dialog(
            heading(title, 32),
            paragraph(about, 15, MIST, max(min(len(cards), across), 2) * CARD_WIDTH),
            *in_rows(cards, across, 14),
            row(turner, *buttons, button(N_("Back"), self.back, width=140), gap=12),
            gap=14,
        )

    def _face(self, profile: Profile, skin: Skin, note: str = "") -> Box:
        """A profile's portrait, name and progress."""
        saves = self.session.profiles.saves(profile)
        choices = Choices(saves, None, False)
        tally = Trophies(saves).tally
        total = len(campaign())
        badge = Skin(BADGES[(profile.number - 1) % len(BADGES)], 14)
        picture = tile(portrait(choices.worn("character") or choices.avatar, 58), badge, 70, 70)
        won = centred(
            row(
                _best_medals(tally),
                counter(coin_icon(20), str(tally.coins)),
                gap=14,
            ),
            bar(tally.finished / total, 132, GREEN if tally.finished else CLEAR),
            # Translators: how many of the campaign's courses have been finished.
            Text(
                tr_n("{done} of {count} course", "{done} of {count} courses", total, done=tally.finished), 14
            ),
            gap=5,
            width=146,
        )
        return centred(
            caption(profile.shown_name, 22),
            row(picture, won, gap=8),
            centred(caption(note, 14) if note else None, height=18),
            gap=6,
            pad=(10, 8),
            skin=skin,
            width=CARD_WIDTH,
            height=CARD_HEIGHT,
        )


class ProfileMenu(ProfileCards):
    """The profiles that are present."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.session.profiles.refresh()
        self._show(self.session.profile)

    def anchors(self, frame: Frame) -> list[Anchor]:
        profiles = self.session.profiles
        shown = self._pager.shown([*profiles.present, None])
        cards = [self._card(each) if each else self._new_card() for each in shown]
        about = tr("Everyone has their own progress, bests and outfit. Courses and settings are shared.")
        buttons = []
        if None not in shown and not profiles.is_full:  # its card is on a later page
            buttons.append(button(ADD_ID, self._add, PRIMARY))
        if profiles.deleted:
            buttons.append(
                button(N_("Deleted profiles"), Call(self.session.open, DeletedProfiles, self._show))
            )
        return [self._panel(frame, tr("Who is playing?"), about, cards, *buttons)]

    def _card(self, profile: Profile) -> Widget:
        session = self.session
        is_playing = profile.id == session.profile.id
        face = self._face(profile, CHOSEN, tr("Playing now")) if is_playing else self._face(profile, PLAIN)
        tools = [(N_("Rename"), Call(session.open, RenameProfile, profile, self._show))]
        if len(session.profiles.present) > 1:
            tools.append((N_("Delete"), Call(self._ask_to_delete, profile)))
        width = (CARD_WIDTH + GAP) / len(tools) - GAP
        buttons = (
            Button(
                _id(verb, profile),
                tile(caption(tr(verb), 14), PLAIN._replace(radius=9), width, SMALL_HEIGHT),
                action,
            )
            for verb, action in tools
        )
        choose = Button(_id("Play as", profile), face, self.close_and(self._choose, profile))
        return centred(choose, row(*buttons, gap=GAP), gap=GAP)

    def _new_card(self) -> Widget:
        """The card that adds a profile, or says why none can be added."""
        card = Box(
            skin=EMPTY,
            width=CARD_WIDTH,
            height=CARD_HEIGHT + GAP + SMALL_HEIGHT,
            pad=(14, 0),
            gap=12,
            align="centre",
        )
        if self.session.profiles.is_full:
            limit = tr_n(
                "There is room for {count} profile.", "There is room for {count} profiles.", MOST_PROFILES
            )
            return card._replace(children=(Text(limit, 17, MIST, centred=True),))
        plus = tile(PLUS, PRIMARY._replace(radius=32), 64, 64)
        face = card._replace(children=(plus, heading(tr(ADD_ID), 20, centred=True)))
        return Button(ADD_ID, face, self._add)

    def _add(self) -> None:
        self.session.open(AddProfile, self._show)

    def _show(self, profile: Profile) -> None:
        """Turn to a profile's card, and give it the focus."""
        present = self.session.profiles.present
        place = next((place for place, each in enumerate(present) if each.id == profile.id), 0)
        self._pager.turns = place // CARDS_A_PAGE
        self.ui.focus = self.first_focus = _id("Play as", present[place])

    def _choose(self, profile: Profile) -> None:
        self.session.profiles.choose(profile)
        self.session.play_as(profile)

    def _ask_to_delete(self, profile: Profile) -> None:
        self.session.open(
            Question,
            tr("Delete {name}?", name=profile.shown_name),
            tr("Nothing is lost: a deleted profile can be brought back."),
            {N_("Delete"): Call(self.session.attempt, Call(self._delete, profile)), N_("Cancel"): None},
            drastic=True,
        )

    def _delete(self, profile: Profile) -> None:
        session = self.session
        session.profiles.delete(profile)
        if session.profile.deleted:
            session.play_as(session.profiles.chosen)
        self._show(session.profile)


@dataclass(eq=False)
class DeletedProfiles(ProfileCards):
    """The profiles that can be brought back. `then` is given the one that is."""

    then: Callable[[Profile], object]

    def anchors(self, frame: Frame) -> list[Anchor]:
        shown = self._pager.shown(self.session.profiles.deleted)
        self.first_focus = _id("Bring back", shown[0]) if shown else "Back"
        about = tr("A profile comes back with all that it had.")
        return [self._panel(frame, tr("Deleted profiles"), about, list(map(self._card, shown)))]

    def _card(self, profile: Profile) -> Widget:
        label = tile(caption(tr("Bring back"), 14), PRIMARY._replace(radius=9), CARD_WIDTH, SMALL_HEIGHT)
        face = centred(self._face(profile, EMPTY), label, gap=GAP)
        restore = Call(self.session.attempt, Call(self._restore, profile))
        return Button(_id("Bring back", profile), face, restore)

    def _restore(self, profile: Profile) -> None:
        restored = self.session.profiles.restore(profile)
        self.back()
        self.then(restored)
