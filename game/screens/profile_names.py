"""The forms that name a profile: a new one, or one that is there."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Button, Call, Widget
from game.errors import InputError
from game.hud.theme import MIST, PRIMARY, RED, button, dialog, heading, paragraph, row
from game.i18n import N_, tr
from game.names import MOST_NAME_LETTERS, clean_text, folded
from game.screens.fields import ENTER_KEYS, field
from game.screens.menu import Menu
from game.screens.question import Question
from game.screens.session import Session
from game.storage.profiles import UNNAMED, Profile

WIDTH = 440
NAME_ID = "Name"
FIRST_NAME_ID = "Name of the first profile"


class NameForm(Menu):
    """A dialog of fields for names, which opens with the first being typed in."""

    first_focus = NAME_ID

    def __init__(self, session: Session, names: dict[str, str], then: Callable[[Profile], object]) -> None:
        """`names` is the text of each field, by id. `then` is given the profile when the form is done."""
        super().__init__(session)
        self._names = names
        self._then = then
        self._problem = ""
        self.ui.start_typing(self._field(NAME_ID, tr("Name")))

    def _apply(self) -> None:
        """Do what the form is for, and `_finish`. Raises InputError."""
        raise NotImplementedError

    def _finish(self, profile: Profile) -> None:
        self.back()
        self._then(profile)

    def _form(self, title: str, *fields: Widget) -> Anchor:
        done = button(N_("Done"), Call(self._attempt, self._apply), PRIMARY, 170)
        return dialog(
            heading(title, 30),
            *fields,
            paragraph(self._problem, 15, RED, WIDTH, height=22),
            row(done, button(N_("Cancel"), self.back, width=170), gap=12),
            gap=12,
        )

    def _field(self, id_: str, title: str, empty: str = "") -> Button:
        use = Call(self._typed, id_)
        return field(
            id_,
            self._names[id_],
            use,
            WIDTH,
            24,
            empty,
            focusable=True,
            most_letters=MOST_NAME_LETTERS,
            title=title,
        )

    def _typed(self, id_: str, text: str) -> None:
        """Keep a field's text, and move on to the next field or to Done, which Enter presses at once."""
        self._names[id_] = clean_text(text)
        self._problem = ""
        order = [*self._names, "Done"]
        self.ui.focus = order[order.index(id_) + 1]
        devices = self.session.devices
        following = self.ui.focused
        if following and following.button.entry and devices.in_use == "keys" and not devices.touch:
            self.ui.start_typing(following.button)
            self.ui.focus = "Done"  # Enter leads there even if nothing is typed
        elif self.ui.focus == "Done" and devices.in_use == "keys" and devices.held & ENTER_KEYS:
            self._attempt(self._apply)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self._problem = str(error)
            self.ui.focus = NAME_ID


class RenameProfile(NameForm):
    """Changes a profile's name. With none, it goes by its number again."""

    def __init__(self, session: Session, profile: Profile, then: Callable[[Profile], object]) -> None:
        super().__init__(session, {NAME_ID: profile.name}, then)
        self._profile = profile

    def content(self) -> Anchor:
        profile = self._profile
        name = self._field(NAME_ID, tr("Name"), tr(UNNAMED, number=profile.number))
        return self._form(tr("Rename {name}", name=profile.shown_name), name)

    def _apply(self) -> None:
        self._finish(self.session.profiles.rename(self._profile, self._names[NAME_ID]))


class AddProfile(NameForm):
    """Makes a profile. If the only one so far has no name, it asks for that too."""

    def __init__(self, session: Session, then: Callable[[Profile], object]) -> None:
        self._first, *others = session.profiles.present
        ids = [NAME_ID] if others or self._first.name else [NAME_ID, FIRST_NAME_ID]
        super().__init__(session, dict.fromkeys(ids, ""), then)

    def content(self) -> Anchor:
        fields: list[Widget] = [
            paragraph(tr("What is the new player called?"), 17, MIST, WIDTH),
            self._field(NAME_ID, tr("Name"), tr(UNNAMED, number=self.session.profiles.next_number)),
        ]
        if FIRST_NAME_ID in self._names:
            question = tr("Who has been playing until now?")
            name = self._field(FIRST_NAME_ID, question, self._first.shown_name)
            fields += [paragraph(question, 17, MIST, WIDTH), name]
        return self._form(tr("Add a profile"), *fields)

    def _apply(self) -> None:
        profiles = self.session.profiles
        name = self._names[NAME_ID]
        if first_name := self._names.get(FIRST_NAME_ID):
            if folded(first_name) == folded(name):
                raise InputError(tr("The two names must differ."))
            profiles.rename(self._first, first_name)
        old = profiles.find(name)
        if not (old and old.deleted):
            self._add()
            return
        self.session.open(
            Question,
            tr("Bring back {name}?", name=name),
            tr("A profile of that name was deleted. It still has all of its progress."),
            {
                N_("Bring back"): Call(self._attempt, Call(self._restore, old)),
                N_("Start afresh"): Call(self._attempt, self._add),
            },
        )

    def _add(self) -> None:
        self._finish(self.session.profiles.add(self._names[NAME_ID]))

    def _restore(self, profile: Profile) -> None:
        self._finish(self.session.profiles.restore(profile))
