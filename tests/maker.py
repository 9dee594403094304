"""Works the editor through headless requests, as a person with a mouse and keyboard would."""

from game.app.app import App
from game.cli.headless import Headless
from game.courses.plan import Plan
from game.courses.writer import plan_text
from game.editor.words import english
from game.screens.session import Launch
from tests.driver import Driver
from tests.pictures import renderer
from tests.xvfb import wait_for


class Maker(Driver):
    """`subject` is a path, a game, or None for a new course."""

    def __init__(self, subject=None, **launch):
        self.app = App(Launch(mute=True, edit=True, **launch), subject)
        self.headless = Headless(self.app, renderer)
        self.editor = self.app.session.screens[1]
        self.workspace = self.editor.workspace
        if "Hide hints" in self.state["buttons"]:
            self.send(click="Hide hints")

    @property
    def pieces(self):
        return self.workspace.draft.pieces

    def at(self, where):
        """The pixel of a point in the world, or of a piece by its number."""
        if isinstance(where, int):
            return self.send(pieces=True, ticks=0)["pieces"][where - 1]["screen"]
        return where if len(where) == 2 else self.editor.pixel_of(where)

    def press(self, *keys):
        self.send(keys=keys)
        return self.send()

    def ctrl(self, key):
        return self.press("left ctrl", key)

    def click(self, where, *keys):
        self.send(keys=keys, pointer=self.at(where), mouse=["left"])
        self.send(keys=keys)
        return self.send()

    def drag(self, start, end, *keys, button="left", let_go=True):
        start, end = self.at(start), self.at(end)
        self.send(keys=keys, pointer=start, mouse=[button])
        reply = self.send(keys=keys, pointer=end, mouse=[button])
        return self.send(keys=keys) if let_go else reply

    def handle(self, operation, axis, side=1):
        handles = self.editor.mouse.handles
        return next(h for h in handles if (h.operation, h.axis, h.side) == (operation, axis, side))

    def reveal(self, label):
        """Scroll the inspector until a button is in sight."""
        over = (self.app.size[0] - 280, 300)
        self.send(pointer=over, wheel=100)
        for _ in range(12):
            if label in self.state["buttons"]:
                return
            self.send(wheel=-4)

    def tap(self, label):
        self.reveal(label)
        return self.send(click=label)

    def type(self, label, text):
        self.tap(label)
        self.send(text=text)
        return self.press("enter")

    def place(self, kind, *points):
        self.send(click=english(kind).capitalize())
        for point in points:
            self.click(point)
        return self.press("escape")

    def wait_for_text(self, words):
        return wait_for(lambda: next((text for text in self.send()["texts"] if words in text), None), words)


def course_file(folder, *pieces, **fields):
    path = folder / "course.toml"
    path.write_text(plan_text(Plan(pieces=pieces, **fields)), "utf-8")
    return path
