"""Every sentence that people read, in English and Simplified Chinese.

The key `input.empty` is the table `[empty]` of `input.toml`. A table has `en` and `zh`, and may
have `one`: the English for when the fact `n` is 1.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

LANGUAGES = ("en", "zh")


@cache
def section(name: str) -> dict[str, dict[str, str]]:
    # Imported here because solving from Python needs no words.
    import tomllib
    from pathlib import Path

    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


class _Facts(dict[str, str]):
    """A template that says `{Count}` gets the fact `count` with a capital."""

    def __missing__(self, name: str) -> str:
        text = {**self}[name.lower()]
        return text[:1].upper() + text[1:]


class Words(NamedTuple):
    """The catalogue in one language: `Words("zh")("solve.no_solution")`."""

    lang: str = "en"

    def __call__(self, key: str, /, **facts: object) -> str:
        name, _, entry = key.partition(".")
        forms = section(name)[entry]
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
