"""Errors carry a code and facts; the catalogue has their sentences."""

from matchwork.core.words import Phrase, Words


class MatchworkError(Exception):
    """Something that a person can put right. `code` names the cause; `facts` has the details."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def message(self, lang: str = "en") -> str:
        return Words(lang)(self.code, **self.facts)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return {"error": self.message(lang), "code": self.code}

    def __str__(self) -> str:
        return self.message()


class NotationError(MatchworkError, ValueError):
    """Text that cannot be read. `position` is the index in `text` of the fault, if it has one."""

    goals: tuple[str, ...] = ()
    """The goals under which the text is a puzzle after all, if it came with none."""
    offer: Phrase | None = None
    """Asks which of them is meant."""

    def __init__(
        self, code: str, text: str = "", position: int | None = None, **facts: object
    ) -> None:
        if position is not None:
            facts = {"character": text[position : position + 1], "place": position + 1, **facts}
        super().__init__(code, **facts)
        self.text = text
        self.position = position

    def message(self, lang: str = "en") -> str:
        return self.offer.text(lang) if self.offer else super().message(lang)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        goals = {"goals": list(self.goals)} if self.goals else {}
        return super().to_json(lang) | {"input": self.text, "position": self.position, **goals}


class OptionError(MatchworkError, ValueError):
    """An option that is unknown, out of range, or at odds with another."""

    advice: Phrase | None = None

    def message(self, lang: str = "en") -> str:
        advice = [self.advice.text(lang)] if self.advice else []
        return Words(lang).sentences([super().message(lang), *advice])


class FileError(MatchworkError):
    """A file that cannot be read or written."""
