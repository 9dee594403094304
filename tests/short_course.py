"""A course file that is won by holding W for under three seconds, past a coin and a checkpoint."""

TEXT = """format = 1
name = "Stroll"
spawn = [0, 0, 0]

[[piece]]
kind = "platform"
position = [0, -0.5, -8]
size = [8, 1, 24]
color = "green"

[[piece]]
kind = "coin"
position = [0, 1, -3]

[[piece]]
kind = "checkpoint"
position = [0, 0.05, -8]

[[piece]]
kind = "finish"
position = [0, 1, -16]
size = [8, 2, 2]
"""

# Out of the player's way, but it makes the tick at which a run sets off matter.
FERRY = """
[[piece]]
kind = "platform"
position = [20, 0, -8]
motion = { offset = [4, 0, 0], period = 3 }
"""

# The key is off the way in stage 1, and its door is in stage 2, which has no way back.
KEY_LEFT_BEHIND = """format = 2
name = "Key left behind"
piece = [
    { kind = "platform", position = [0, -0.5, 0], size = [14, 1, 6] },
    { kind = "button", position = [5, 0.1, 0], signal = "key" },
    { kind = "platform", position = [0, -5.5, -14], size = [6, 1, 20] },
    { kind = "checkpoint", position = [0, -4.95, -11] },
    { kind = "platform", position = [0, -1, -16], size = [20, 10, 0.5], unless = "key" },
    { kind = "finish", position = [0, -3.5, -19.5] },
]
"""


def write_course(folder, text=TEXT):
    path = folder / "stroll.toml"
    path.write_text(text, encoding="utf-8")
    return path


def stroll(driver, speed=1.0):
    """Walk forward to the finish."""
    for _ in range(60):
        if (reply := driver.send(move=[0, speed], ticks=10))["finished"]:
            return driver.send(ticks=0)
    raise AssertionError(f"never finished: {reply}")
