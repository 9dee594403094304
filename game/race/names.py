"""The names that the game gives racers. They are kept and sent in English, and each machine words them."""

import re

from game.i18n import NC_, tr_in

MOST_PASSWORD_LETTERS = 64
# Translators: a racer who has given no name. At most 13 letters, as a number may follow.
DEFAULT_NAME = NC_("racer", "Player")
RIVAL_NAMES = {
    # Translators: a computer rival's name. At most 13 letters, as a number may follow.
    "easy": NC_("racer", "Easy bot"),
    # Translators: a computer rival's name. At most 13 letters, as a number may follow.
    "normal": NC_("racer", "Normal bot"),
    # Translators: a computer rival's name. At most 13 letters, as a number may follow.
    "hard": NC_("racer", "Hard bot"),
}


def shown_name(name: str, rival: str = "") -> str:
    """A name in the player's language if the game gave it, to a person or to a rival of that strength."""
    given = RIVAL_NAMES.get(rival, DEFAULT_NAME)
    numbered = re.fullmatch(f"{given}((?: [0-9]+)*)", name)
    return tr_in("racer", given) + numbered[1] if numbered else name
