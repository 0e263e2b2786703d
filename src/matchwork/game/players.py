"""Several players on one device, and their progress as a file.

A player is a stored session with a `name` and a `picture`. The one who is playing comes first.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from matchwork.core.errors import MatchworkError
from matchwork.core.words import Words
from matchwork.game.session import Session

PICTURES = ("house", "fish", "boat", "tree", "cat", "rocket")
MOST_PLAYERS = 40
LONGEST_NAME = 20
LARGEST_FILE = 5_000_000
_FILE_MARK = "matchwork progress"


@dataclass
class Player:
    name: str = ""
    picture: str = PICTURES[0]
    session: Session = field(default_factory=Session)

    def __post_init__(self) -> None:
        self.name = " ".join(self.name.split())[:LONGEST_NAME]
        self.picture = self.picture if self.picture in PICTURES else PICTURES[0]

    @property
    def identity(self) -> tuple[str, str]:
        """A name tells players apart. Without one, the picture does."""
        return self.name.casefold(), "" if self.name else self.picture

    def label(self, say: Words) -> str:
        return self.name or say(f"players.{self.picture}")

    def absorb(self, other: Session) -> None:
        """Add what the same player did on another device. The better of each result stays."""
        own = self.session
        if not own.score.spent:
            own.choice, own.round, own.games = other.choice, other.round, other.games
            own.progress.lesson = other.progress.lesson
            own.progress.bookmarks = other.progress.bookmarks
        for name in "streak", "best", "solved":
            setattr(own.score, name, max(getattr(own.score, name), getattr(other.score, name)))
        own.score.remember(other.score.spent)
        own.progress.all_open |= other.progress.all_open
        own.progress.stars = _best(own.progress.stars, other.progress.stars)
        own.days, own.pace = _best(own.days, other.days), _best(own.pace, other.pace)

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "picture": self.picture, **self.session.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        name, picture = (str(stored.get(part) or "") for part in ("name", "picture"))
        return cls(name, picture, Session.from_json(stored))


@dataclass
class Players:
    all: list[Player] = field(default_factory=lambda: [Player()])

    @property
    def playing(self) -> Player:
        return self.all[0]

    def add(self, player: Player) -> None:
        """The new player takes over."""
        self._require_unique(player, self.all)
        if len(self.all) >= MOST_PLAYERS:
            raise MatchworkError("players.too_many", most=MOST_PLAYERS)
        self.all.insert(0, player)

    def rename(self, name: str, picture: str) -> None:
        renamed = Player(name, picture, self.playing.session)
        self._require_unique(renamed, self.all[1:])
        self.all[0] = renamed

    def switch_to(self, player: Player) -> None:
        self.all.sort(key=lambda one: one.identity != player.identity)

    def remove(self, player: Player) -> None:
        self.all = [one for one in self.all if one.identity != player.identity] or [Player()]

    def to_file(self) -> str:
        return json.dumps({"kind": _FILE_MARK, **self.to_json()}, ensure_ascii=False)

    def load(self, content: bytes) -> int:
        """Merge in a file that `to_file` made, and return how many players it had."""
        stored = None
        with suppress(ValueError, RecursionError):
            stored = json.loads(content) if len(content) <= LARGEST_FILE else None
        if not isinstance(stored, dict) or stored.get("kind") != _FILE_MARK:
            raise MatchworkError("players.not_progress")
        known, loaded = {one.identity: one for one in self.all}, self.from_json(stored).all
        if len({*known, *(one.identity for one in loaded)}) > MOST_PLAYERS:
            raise MatchworkError("players.too_many", most=MOST_PLAYERS)
        was_unused = not (self.all[1:] or self.playing.name or self.playing.session.score.spent)
        for player in loaded:
            if known.setdefault(player.identity, player) is not player:
                known[player.identity].absorb(player.session)
        self.all = loaded if was_unused else list(known.values())
        return len(loaded)

    def to_json(self) -> dict[str, Any]:
        """The one who is playing is at the top, where a release without players looks."""
        return self.playing.to_json() | {"others": [one.to_json() for one in self.all[1:]]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        others = stored["others"] if isinstance(stored.get("others"), list) else []
        return cls([Player.from_json(one) for one in (stored, *others) if isinstance(one, dict)])

    @staticmethod
    def _require_unique(player: Player, others: list[Player]) -> None:
        if any(one.identity == player.identity for one in others):
            raise MatchworkError("players.taken")


def _best(own: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return own | {key: max(value, own.get(key, value)) for key, value in other.items()}
