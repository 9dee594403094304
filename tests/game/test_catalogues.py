"""The translations: whole, up to date, and safe to format. test_layout.py sees them on the screen."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog

from engine.host.fonts import CYRILLIC, FILES, _missing
from engine.ui.wrap import NO_BREAK
from game import i18n
from game.i18n import ENGLISH, languages, tr, tr_n, use_language
from tests.catalogues.files import compiled, forms, po_files, read, text_of, wrong_placeholders
from tests.catalogues.template import TEMPLATE, template

UPDATE = "run python -m tests.catalogues"
each_catalogue = pytest.mark.parametrize("path", po_files(), ids=lambda path: path.parents[1].name)
read = cache(read)


def keys(catalogue):
    return {(each.context, each.id) for each in catalogue if each.id}


def past_header(po_file):
    """The lines of a .po file after its header, which names the tool that wrote it."""
    lines = po_file.splitlines()
    return lines[lines.index(b"") :]


def meaning(mo_file):
    """The translations and the plural rule in a .mo file. Its other bytes vary with the tool."""
    loaded = GNUTranslations(BytesIO(mo_file))
    translations = {key: text for key, text in loaded._catalog.items() if key}
    return translations, [loaded.plural(count) for count in range(200)]


def test_the_six_languages_are_there():
    assert {ENGLISH, "es", "fr", "de", "pt", "ru"} <= set(languages())
    assert len(languages()) == len(po_files()) + 1


@pytest.mark.slow
def test_the_template_has_every_message_of_the_source_and_the_courses():
    assert past_header(text_of(template())) == past_header(TEMPLATE.read_bytes()), UPDATE


@pytest.mark.slow
@each_catalogue
def test_a_catalogue_translates_every_message_and_is_compiled(path):
    catalogue = read(path)
    assert keys(catalogue) == keys(read(TEMPLATE)), UPDATE
    missing = [each.id for each in catalogue if each.fuzzy or not all(forms(each.string))]
    assert not missing, f"{len(missing)} messages are fuzzy or not translated, beginning with {missing[:10]}"
    assert {len(each.string) for each in catalogue if each.pluralizable} == {catalogue.num_plurals}
    assert meaning(compiled(catalogue)) == meaning(path.with_suffix(".mo").read_bytes()), UPDATE


@pytest.mark.slow
@each_catalogue
def test_a_translation_has_the_placeholders_of_its_message(path):
    wrong = wrong_placeholders(read(path))
    assert not wrong, "\n".join(wrong)


@pytest.mark.slow
@each_catalogue
def test_our_own_fonts_have_every_letter_in_both_faces(path):
    letters = {letter for each in read(path) if each.id for text in forms(each.string) for letter in text}
    for face in FILES:
        lacking = {
            c for c in letters - {NO_BREAK, "\n"} if _missing(c, FILES[face]) and _missing(c, CYRILLIC[face])
        }
        assert lacking == set()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 coins", "1 coin", "2 coins", "11 coins", "21 coins"]),
        ("fr", ["0 pièce", "1 pièce", "2 pièces", "11 pièces", "21 pièces"]),
        ("ru", ["0 монет", "1 монета", "2 монеты", "11 монет", "21 монета"]),
    ],
)
def test_each_language_counts_in_its_own_way(code, expected):
    use_language(code)
    assert [tr_n("{count} coin", "{count} coins", count) for count in (0, 1, 2, 11, 21)] == expected


def test_a_value_is_neither_translated_nor_formatted():
    use_language("de")
    assert tr("Back") != "Back"
    assert tr("by {author}", author="Back {0} %s").endswith(" Back {0} %s")


@pytest.mark.parametrize("text", ["di {autore}", "di {author", "di {}", "di {author.nome}", "di {author:d}"])
def test_a_mistyped_placeholder_is_named_and_plays_in_english(monkeypatch, text):
    italian = Catalog("it", fuzzy=False)
    italian.add("by {author}", text)
    italian.add("Best: {time}")
    assert wrong_placeholders(italian) == [f"{text!r} should have the placeholders of 'by {{author}}'"]
    monkeypatch.setattr(i18n, "catalogue", lambda code: GNUTranslations(BytesIO(compiled(italian))))
    assert tr("by {author}", author="Ann") == "by Ann"
