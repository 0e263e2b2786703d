"""Every sentence that people read, in English and Simplified Chinese.

The key `input.empty` is the table `[empty]` of `input.toml` here, or else the table `[input.empty]`
of a family's `words.toml`. A table has `en` and `zh`, and may have `one`: the English for when the
fact `n` is 1.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

LANGUAGES = ("en", "zh")
Forms = dict[str, str]

_family_modules: list[str] = []


def add_words_beside(module_file: str) -> None:
    """Make the `words.toml` in a module's folder a part of the catalogue."""
    if module_file not in _family_modules:
        _family_modules.append(module_file)


@cache
def _file(beside: str, name: str) -> dict[str, Any]:
    # Imported here because solving from Python needs no words.
    import tomllib
    from pathlib import Path

    path = Path(beside).with_name(f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _parts(section: str) -> Iterator[dict[str, Forms]]:
    """Each file is read only when the search gets to it."""
    yield _file(__file__, section)
    yield from (_file(module, "words").get(section, {}) for module in _family_modules)


def section(name: str) -> dict[str, Forms]:
    return {entry: forms for part in _parts(name) for entry, forms in part.items()}


def forms_of(key: str) -> Forms | None:
    name, _, entry = key.partition(".")
    return next((part[entry] for part in _parts(name) if entry in part), None)


class _Facts(dict[str, str]):
    """A template that says `{Count}` gets the fact `count` with a capital."""

    def __missing__(self, name: str) -> str:
        text = {**self}[name.lower()]
        return text[:1].upper() + text[1:]


class Words(NamedTuple):
    """The catalogue in one language: `Words("zh")("solve.no_solution")`."""

    lang: str = "en"

    def __call__(self, key: str, /, **facts: object) -> str:
        if (forms := forms_of(key)) is None:
            raise KeyError(key)
        lang = "zh" if self.lang.startswith("zh") else "en"
        singular = lang == "en" and facts.get("n") == 1 and "one" in forms
        template = forms["one" if singular else lang]
        return template.format_map(_Facts((name, self._shown(one)) for name, one in facts.items()))

    def _shown(self, fact: object) -> str:
        if isinstance(fact, Listing):
            return self(fact.between).join(map(self._shown, fact.items))
        return fact.text(self.lang) if isinstance(fact, Phrase) else printable(str(fact))

    def listing(self, items: Iterable[str]) -> str:
        return self("input.comma").join(items)

    def sentences(self, items: Iterable[str]) -> str:
        return self("input.between_sentences").join(items)


class Listing(NamedTuple):
    """Several facts as one, joined by the entry `between` once the language is known."""

    items: Sequence[object]
    between: str = "input.comma"


class Phrase:
    """A key and its facts: something to say, once the language is known."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key = key
        self.facts = facts

    def text(self, lang: str = "en") -> str:
        return Words(lang)(self.key, **self.facts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.facts) == (other.key, other.facts)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.facts})"


def first_of(*keys: str, otherwise: object = "", **facts: object) -> Phrase:
    """The first of these that the catalogue has. So a family need not have words for everything."""
    key = next(filter(forms_of, keys), None)
    return Phrase(key, **facts) if key else joined([otherwise])


def joined(items: Sequence[object], between: str = "input.comma") -> Phrase:
    return Phrase("solve.just", examples=Listing(items, between))


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\xa0\u3000" else ascii(c)[1:-1] for c in text)


def system_language() -> str:
    """The language that the user's locale asks for."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), "")
    if not chosen and sys.platform == "win32":
        import locale

        chosen = locale.getlocale()[0] or ""
    return "zh" if chosen.lower().startswith(("zh", "chinese")) else "en"
