"""The table of options, and the settings file as the game and people write it."""

import json
from collections import Counter
from pathlib import Path

import pytest

from game.storage.bindings import Bindings
from game.storage.folder import DataFolder
from game.storage.json_text import MOST_JSON5_CHARACTERS
from game.storage.options import NumberOption
from game.storage.settings import OPTIONS, OptionValues, Settings

SAMPLE = (Path(__file__).parents[2] / "samples" / "settings-1.json").read_text()
SAMPLE_VALUES = OptionValues(0.3, 1.0, 1.5, False, True, 75.0, 1.2, "medium", True, True)


def opened(content, overrides=None):
    """Settings from a file of these bytes or fields, and the folder that they are in."""
    folder = DataFolder()
    folder.path.mkdir(exist_ok=True)
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    (folder.path / "settings.json").write_bytes(data)
    return Settings(folder, overrides), folder


def next_run(folder):
    folder.flush()
    return Settings(folder)


def test_the_table_has_a_row_for_each_value_and_short_pages():
    assert sorted(option.key for option in OPTIONS) == sorted(OptionValues._fields)
    assert max(Counter(option.page for option in OPTIONS).values()) <= 6


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.key)
@pytest.mark.parametrize("direction", [-1, 1])
def test_nudging_stops_at_the_end_of_a_bar_and_wraps_otherwise(option, direction):
    values = [option.default]
    for _ in range(40):
        values.append(option.nudge(values[-1], direction))
    assert all(option.parse(value) == value for value in values)
    assert len({option.show(value) for value in values}) == len(set(values)) > 1
    assert option.nudge(values[1], -direction) == option.default
    if not isinstance(option, NumberOption):
        assert option.default in values[1:]
    else:
        assert option.fraction(values[-1]) == (direction == 1)


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.upper().replace("TRUE", '"On"').replace("FALSE", '"no"').encode(),
        SAMPLE.replace("_", " ").replace('"medium"', '" Medium "').replace("75.0", '"75"').encode(),
        SAMPLE.replace('"format": 1,', "").replace("hud_scale", "hudScale").encode(),
        SAMPLE.replace(": 1,", ': "1", // a "note"').replace("\n}", ", // the end\n}").encode(),
        SAMPLE.replace('"fov":', "fov:\xa0/* wide */").replace('"', "'").replace("0.3", ".3").encode(),
    ],
    ids=[
        "as saved",
        "byte-order mark",
        "UTF-16",
        "capitals",
        "spaces and quotes",
        "no format",
        "comments",
        "JSON5",
    ],
)
def test_the_first_format_opens_however_it_is_typed(data):
    settings, folder = opened(data)
    assert settings.values == SAMPLE_VALUES
    assert (settings.bindings.keys["jump"], settings.bindings.action("pad", "a")) == (
        ("space", "j"),
        "respawn",
    )
    assert folder.notices() == []


@pytest.mark.parametrize(
    ("key", "bad"),
    [
        *(("fov", bad) for bad in (44, 101, "wide", None, True, [60], float("nan"), float("inf"), 10**400)),
        ("quality", "ultra"),
        ("quality", {}),
        ("fullscreen", "maybe"),
        ("invert_y", 2),
    ],
    ids=lambda value: str(value)[:10],
)
def test_one_bad_value_falls_back_alone(key, bad):
    settings, folder = opened({**json.loads(SAMPLE), key: bad})
    assert settings.values == SAMPLE_VALUES._replace(**{key: getattr(OptionValues(), key)})
    (notice,) = folder.notices()
    assert f"{key} should be" in notice


def test_a_misspelt_name_gets_a_suggestion_and_unknown_fields_survive():
    settings, folder = opened({"sensitivty": 2, "weather": "rain", "FOV": 50, "keys": {"dance": ["q"]}})
    assert folder.notices() == ["settings.json: 'sensitivty' is ignored. Did you mean sensitivity?"]
    settings.set("fov", 70)
    settings.rebind("keys", "jump", 0, "j")
    folder.flush()
    fields = json.loads((folder.path / "settings.json").read_text())
    assert fields.pop("keys")["dance"] == ["q"]
    assert fields == {"format": 1, "sensitivty": 2, "weather": "rain", "fov": 70}


def test_a_slip_in_the_json_names_its_line_and_keeps_the_last_good_settings():
    settings, folder = opened({})
    settings.set("fov", 70)
    folder.flush()
    settings, folder = opened(b'{\n"fov": 80\n"quality": "low"}')
    assert settings.values.fov == next_run(folder).values.fov == 70
    assert "line 3" in folder.notices()[0]
    assert b"80" in (folder.path / "settings.damaged-1.json").read_bytes()


def test_newer_settings_are_used_but_left_whole():
    settings, folder = opened({"Format": 2, "fov": 70})
    settings.set("invert_x", True)
    assert settings.values == OptionValues(fov=70, invert_x=True)
    assert next_run(folder).values == OptionValues(fov=70)
    assert "newer" in folder.notices()[0]


def test_a_flag_wins_for_one_run_and_is_never_saved():
    settings, folder = opened({"quality": "high", "fullscreen": True}, {"quality": "low", "fullscreen": None})
    settings.set("fov", 70)
    assert settings.values == OptionValues(quality="low", fullscreen=True, fov=70)
    assert next_run(folder).values == OptionValues(quality="high", fullscreen=True, fov=70)


def test_changing_a_flagged_setting_in_the_game_is_saved():
    settings, folder = opened({}, {"quality": "low"})
    settings.set("quality", "medium")
    assert settings.values.quality == next_run(folder).values.quality == "medium"


def test_each_page_is_reset_separately_and_the_language_never():
    settings, folder = opened(SAMPLE.encode(), {"quality": "low"})
    settings.set("language", "en")
    settings.reset("Sound & view")
    assert (settings.values.quality, settings.values.fov) == ("auto", 75)
    settings.reset("Camera")
    assert settings.values == next_run(folder).values == OptionValues(language="en")
    settings.rebind("pad", "jump", 0, "rs")
    settings.reset_bindings("keys")
    assert settings.bindings == next_run(folder).bindings == Bindings(pad=settings.bindings.pad) != Bindings()
    settings.reset_bindings("pad")
    assert settings.bindings == next_run(folder).bindings == Bindings()


def test_two_copies_keep_each_others_changes():
    (first, folder), (second, other_folder) = opened({}), opened({})
    first.set("fov", 70)
    second.set("invert_x", True)
    other_folder.flush()
    assert next_run(folder).values == OptionValues(fov=70, invert_x=True)


@pytest.mark.parametrize("bad", [["escape"], ["spacebar"], [], ["j", "k", "l"], 5, [None], ["w"], "R"])
def test_one_bad_binding_falls_back_alone(bad):
    settings, folder = opened({"keys": {"jump": bad, "Mouse Lock": " Left_Ctrl"}})
    assert settings.bindings.keys == {**Bindings().keys, "mouse_lock": ("left ctrl",)}
    (notice,) = folder.notices()
    assert "keys.jump" in notice


def test_a_bad_table_of_bindings_falls_back_and_can_be_rebound():
    settings, folder = opened({"pad": [1], "fov": 70})
    assert (settings.bindings, settings.values.fov, len(folder.notices())) == (Bindings(), 70, 1)
    settings.rebind("pad", "jump", 0, "b")
    assert next_run(folder).bindings.action("pad", "b") == "jump"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('"fov": 80 "invert_x": true', "comma or a closing bracket is missing"),
        ('"fov": 80 invert_x: true', "comma or a closing bracket is missing"),
        ('"quality": "low" "fov": 80', "comma or a closing bracket is missing"),
        ('"quality": none', "a word goes in quotes"),
        ('"fov": 80px', "is not JSON"),
        ("‘fov’: 80", "curly quotes"),
        ("“fov”: 80", "curly quotes"),
        ('"fov”: 80', "curly quotes"),
        ('"quality": “low”', "curly quotes"),
        ('"quality": low', "a word goes in quotes"),
        ('"keys": {"jump": [space]}', "a word goes in quotes"),
        ('"quality": "low', "is not JSON"),
        ('"fov: 80', "is not JSON"),
        ('"invert_x": True', "a word goes in quotes"),
        (r'"note": "5\" high", "invert_x": True', "a word goes in quotes"),
        (f'"{"n" * 300}": True', "a word goes in quotes"),
        ('"fov": 075', "is not JSON"),
        ('"fov" = 80', "is not JSON"),
        ('"fov" 80', "colon"),
        ('"fov": 80;', "is not JSON"),
        ('"music_volume": 0,5', "decimal comma"),
        ('"music_volume": 50%', "is not JSON"),
        ('"fov": 80°', "is not JSON"),
        ('"fov": , "invert_x": true', "is not JSON"),
        ('"fov": 80,,"invert_x": true', "is not JSON"),
        ('"fov": 80 # wider', "is not JSON"),
        ('"fov":\u200b80', "is not JSON"),
        (r'"note": "C:\users"', "is not JSON"),
        ('"fov": 80}}', "is not JSON"),
        ('"fov": @', """'"fov": @' is not JSON"""),
        ('"fov": 80@', """'"fov": 80@' is not JSON"""),
    ],
    ids=lambda text: ascii(text[-24:]),
)
def test_a_slip_in_the_json_is_named(line, words):
    (notice,) = opened(f'{{"format": 1, // mine\n{line}\n}}'.encode())[1].notices()
    assert "line 2: " in notice and words in notice


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"fov": 80\n', "a closing }, ] or */ is missing"),
        (b'"fov": 80', "between { and }"),
        (b"fov = 80", "between { and }"),
        ('{"fov": 80} // élargi'.encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_slip_in_the_whole_file_is_named(data, words):
    assert words in opened(data)[1].notices()[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"// mine\n{a: [" + b"1," * 1_000_000 + b"]}", "line 1: over 50,000 characters"),
        (b"// mine\n{a: " + b"[" * 40_000, "nested too deeply"),
        (b"{a: " + b"[" * 21 + b"]" * 21 + b"}", "nested too deeply"),
    ],
    ids=["long", "absurdly deep", "deep"],
)
def test_json5_past_its_limits_is_refused(data, words):
    assert words in opened(data)[1].notices()[0]


@pytest.mark.slow
def test_a_file_with_comments_is_never_written_too_long_to_read_again():
    settings, folder = opened(b'{"fov": 80} //' + b"-" * (MOST_JSON5_CHARACTERS - 20))
    settings.set("fov", 70)
    assert next_run(folder).values.fov == 80
    assert "Could not save" in folder.notices()[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_nothing_typed_in_json5_is_lost_when_the_game_writes_the_file(ending):
    text = r"""{
  /* wide,
     isn't it: { */
  fov: 80, /* or 90 */ // or 100
  'note': 'C:\games // "a" /* b */', /* one
  two */
}""".replace("\n", ending)
    settings, folder = opened(text.encode())
    for fov in (70, 75):
        settings.set("fov", fov)
        folder.flush()
    assert (folder.path / "settings.json").read_text().splitlines() == [
        "{",
        '  "format": 1,',
        "  /* wide,",
        "     isn't it: { */",
        '  "fov": 75.0,  /* or 90 */  // or 100',
        r'  "note": "C:\\games // \"a\" /* b */"',
        "}",
        "/* one",
        "  two */",
    ]
    assert folder.notices() == []


def test_a_binding_outside_its_table_is_pointed_out():
    (notice,) = opened({"jump": "j"})[1].notices()
    assert "'jump' is ignored" in notice and '"keys"' in notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_stay_with_their_fields_when_the_game_writes_the_file(encoding):
    text = """// Zoë's
{ // mine
  // wide
  "FOV": 80, // or 90
  "note": "a // b: {",
  "keys": {
    // "jump": ["k"],
    "jump": ["j"], // thumb
  },
  // the end
}""".replace("\n", "\r\n")
    settings, folder = opened(text.encode(encoding))
    for fov in (70, 75):
        settings.set("fov", fov)
        folder.flush()
    lines = [line.strip() for line in (folder.path / "settings.json").read_text("utf-8").splitlines()]
    assert lines == [
        "// Zoë's",
        "{  // mine",
        '"format": 1,',
        "// wide",
        '"fov": 75.0,  // or 90',
        '"note": "a // b: {",',
        '"keys": {',
        '// "jump": ["k"],',
        '"jump": [  // thumb',
        '"j"',
        "]",
        "}",
        "}",
        "// the end",
    ]
    assert next_run(folder).bindings.keys["jump"] == ("j",)
