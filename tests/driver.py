"""Drives the whole app in this process, as `headless` does from outside."""

import json

from game.app.app import App
from game.cli.headless import Headless
from game.play.games import find_game
from game.screens.session import Launch
from tests.pictures import renderer


class Driver:
    """`game` is a name, a path, or None for the picker. Other arguments are those of `Launch`."""

    def __init__(self, game=None, **launch):
        options = Launch(**{"mute": True, "seed": 1, "port": 0, **launch})
        self.app = App(options, game and find_game(str(game), options.seed, options.difficulty or "normal"))
        self.headless = Headless(self.app, renderer)

    def send(self, **request):
        reply = self.headless.answer(json.dumps(request).encode())
        assert "error" not in reply, reply
        return reply

    @property
    def state(self):
        return self.headless.state()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.app.close()
