"""Bring the catalogues in `bot/chat/locales` up to date with the source, and compile them: `make words`."""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.chat.words import ENGLISH, LANGUAGES, LOCALES

ROOT = LOCALES.parents[2]
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
STRINGS_TAKEN = {"_": 1, "ngettext": 2}
NOTE = "# Translators:"


def strings_in(source: str, name: str) -> Iterator[tuple[list[str], list[str]]]:
    """The English of each call, and any note on the line above it.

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
            yield texts, [above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else []


def extracted() -> Catalog:
    template = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("infra/**/*.py")]):
        name = path.relative_to(ROOT).as_posix()
        for texts, notes in strings_in(path.read_text("utf-8"), name):
            english = texts[0] if len(texts) == 1 else tuple(texts)
            template.add(english, locations=[(name, 0)], auto_comments=notes)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def blank(language: str) -> Catalog:
    return Catalog(
        language, header_comment=f"# Thirteen in {LANGUAGES[language]}.", project="Thirteen", fuzzy=False
    )


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """A reworded string keeps its old translation, marked fuzzy; one that is gone is dropped."""
    catalogue.update(template, update_creation_date=False)
    catalogue.obsolete.clear()
    return catalogue


def unfinished(catalogue: Catalog) -> list[str]:
    """The English of each string that is untranslated or fuzzy."""

    def forms(text: object) -> list[object]:
        return list(text) if isinstance(text, tuple | list) else [text]

    return [
        str(forms(message.id)[0])
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def as_po(catalogue: Catalog) -> bytes:
    """With no line numbers and no wrapping, so that an edit to the source changes few lines."""
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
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
