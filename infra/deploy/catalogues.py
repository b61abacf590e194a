"""Brings the translation catalogues in `bot/locales` up to date with the source: `make words`."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.text import ENGLISH, LANGUAGES, LOCALES

ROOT = LOCALES.parents[1]
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
STRINGS_TAKEN = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
NOTE = "# Translators:"


def strings_in(source: str, name: str) -> Iterator[tuple[str | None, list[str], list[str]]]:
    """The context and the English of each call of `_` and its kin, and any note on the line above.

    Babel's own extractor misses a call inside an f-string on Python 3.11.
    """
    lines = ["", "", *source.split("\n")]
    calls = [node for node in ast.walk(ast.parse(source, name)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (count := STRINGS_TAKEN.get(call.func.id)):
            texts = [str(text.value) for text in call.args[:count] if isinstance(text, ast.Constant)]
            if len(texts) < count:
                raise ValueError(f"{name}:{call.lineno}: only a literal string can be translated")
            above = lines[call.lineno].strip()
            context = texts.pop(0) if call.func.id == "pgettext" else None
            yield context, texts, [above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else []


def extracted() -> Catalog:
    template = Catalog()
    for path in sorted(ROOT.glob("bot/**/*.py")):
        name = path.relative_to(ROOT).as_posix()
        for context, texts, notes in strings_in(path.read_text("utf-8"), name):
            english = texts[0] if len(texts) == 1 else tuple(texts)
            template.add(english, locations=[(name, 0)], auto_comments=notes, context=context)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def blank(language: str) -> Catalog:
    heading = f"# Thirteen in {LANGUAGES[language]}."
    return Catalog(language.replace("-", "_"), header_comment=heading, project="Thirteen", fuzzy=False)


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """A reworded string keeps its old translation, marked fuzzy; one that is gone is dropped."""
    catalogue.update(template, update_creation_date=False)
    catalogue.obsolete.clear()
    return catalogue


def unfinished(catalogue: Catalog) -> list[str]:
    """The English of each string that is untranslated or fuzzy."""

    return [str(_forms(message.id)[0]) for message in catalogue if _is_unfinished(message)]


def _is_unfinished(message: Message) -> bool:
    return bool(message.id) and (message.fuzzy or not all(_forms(message.string)))


def _forms(text: object) -> list[object]:
    return list(text) if isinstance(text, tuple | list) else [text]


def as_po(catalogue: Catalog) -> bytes:
    """With no line numbers and no wrapping, so that an edit to the source changes few lines."""
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    """A string that is untranslated or fuzzy is left out, and so is shown in English."""
    finished, file = deepcopy(catalogue), BytesIO()
    for message in filter(_is_unfinished, catalogue):
        finished.delete(message.id, message.context)
    write_mo(file, finished)
    return file.getvalue()


def main() -> None:
    template = extracted()
    for language in TRANSLATED:
        path = LOCALES / f"{language}.po"
        path.write_bytes(as_po(updated(read(path) if path.exists() else blank(language), template)))
        catalogue = read(path)
        path.with_suffix(".mo").write_bytes(as_mo(catalogue))
        for english in unfinished(catalogue):
            print(f"{path.name}: to translate: {english}")


if __name__ == "__main__":
    main()
