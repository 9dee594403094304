"""Brings the template, each language's .po file and its .mo file up to date: `python -m tests.catalogues`."""

from game.i18n import FOLDER
from tests.catalogues.files import compiled, forms, po_files, read, text_of, wrong_placeholders
from tests.catalogues.template import TEMPLATE, template

if __name__ == "__main__":
    messages = template()
    FOLDER.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(text_of(messages))
    for path in po_files():
        catalogue = read(path)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        path.write_bytes(text_of(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        missing = sum(not all(forms(each.string)) for each in catalogue)
        print(f"{path.parents[1].name}: {missing} of {len(catalogue)} messages are not translated")
        for line in wrong_placeholders(catalogue):
            print(f"  {line}")
