"""What is drawn over a run. A course names its HUD."""

from game.hud.card import CARD
from game.hud.endless import ENDLESS
from game.hud.stats import STATS
from game.hud.tower import TOWER

HUDS = {"card": CARD, "stats": STATS, "tower": TOWER, "endless": ENDLESS}
