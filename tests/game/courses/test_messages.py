"""Every problem that the source can report has words."""

import re
from pathlib import Path

import game
from game.courses.messages import MESSAGES
from game.courses.syntax_hints import TYPOS
from game.editor.messages import EDITOR_MESSAGES, LABELLED_MESSAGES


def test_every_code_has_words():
    folders = [Path(game.__file__).parent / name for name in ("courses", "editor")]
    source = "".join(path.read_text("utf-8") for folder in folders for path in folder.glob("*.py"))
    codes = {*re.findall(r'\b(?:Problem|invalid)\(\s*"(\w+)"', source), *TYPOS}
    assert len(codes) > 70 and codes <= MESSAGES.keys() | EDITOR_MESSAGES.keys() | LABELLED_MESSAGES.keys()
