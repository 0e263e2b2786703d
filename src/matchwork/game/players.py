"""Several players on one device, and their progress as a file.

A player is a stored session with a `name` and a `picture`. The one who is playing comes first.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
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
        for name in "streak", "best", "solved":
            setattr(own.score, name, max(getattr(own.score, name), getattr(other.score, name)))
        own.score.remember(other.score.spent)
        own.progress.stars = _best(own.progress.stars, other.progress.stars)
        own.progress.bookmarks = other.progress.bookmarks | own.progress.bookmarks
        own.days, own.pace = _best(own.days, other.days), other.pace | own.pace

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
        self._become([player, *self.all])

    def rename(self, name: str, picture: str) -> None:
        self._become([Player(name, picture, self.playing.session), *self.all[1:]])

    def switch_to(self, player: Player) -> None:
        self.all.sort(key=lambda one: one.identity != player.identity)

    def remove(self, player: Player) -> None:
        self.all = [one for one in self.all if one.identity != player.identity] or [Player()]

    def to_file(self) -> str:
        """Without the games under way. A lesson's bookmark is enough to go on from."""
        bare = Players([replace(one, session=replace(one.session, games={})) for one in self.all])
        return json.dumps({"kind": _FILE_MARK, **bare.to_json()})

    @classmethod
    def from_file(cls, content: bytes) -> Self:
        stored = None
        with suppress(ValueError, RecursionError):
            stored = json.loads(content) if len(content) <= LARGEST_FILE else None
        if not isinstance(stored, dict) or stored.get("kind") != _FILE_MARK:
            raise MatchworkError("players.not_progress")
        return cls.from_json(stored)

    def load(self, loaded: "Players") -> None:
        """As `merge`; but where nobody has played yet, the loaded players take over."""
        if self.all[1:] or self.playing.name or self.playing.session.score.spent:
            self.merge(loaded)
        else:
            self._become(loaded.all)

    def merge(self, others: "Players") -> None:
        """Add the players who are new, and what the known ones did elsewhere."""
        known = {one.identity: one for one in self.all}
        self._become([*self.all, *(one for one in others.all if one.identity not in known)])
        for player in others.all:
            if player.identity in known:
                known[player.identity].absorb(player.session)

    def to_json(self) -> dict[str, Any]:
        """The one who is playing is at the top, where a release without players looks."""
        return self.playing.to_json() | {"others": [one.to_json() for one in self.all[1:]]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        others = stored["others"] if isinstance(stored.get("others"), list) else []
        return cls([Player.from_json(one) for one in (stored, *others) if isinstance(one, dict)])

    def _become(self, players: list[Player]) -> None:
        if len({one.identity for one in players}) < len(players):
            raise MatchworkError("players.taken")
        if len(players) > MOST_PLAYERS:
            raise MatchworkError("players.too_many", most=MOST_PLAYERS)
        self.all = players


def _best(own: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return own | {key: max(value, own.get(key, value)) for key, value in other.items()}
