"""What the user has chosen. It lasts from one puzzle to the next."""

from dataclasses import dataclass, field, replace
from typing import Any

from matchwork.core import registry
from matchwork.core.family import AnyFamily
from matchwork.core.options import Option, side_options
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import Task
from matchwork.game.dealing import PuzzleChoice


@dataclass
class Settings:
    choice: PuzzleChoice = field(default_factory=PuzzleChoice)
    has_task: bool = False
    """Until a task is chosen, a typed puzzle gets the fewest moves that work."""
    options: dict[str, Any] = field(default_factory=dict)
    """The options that were changed in the Rules menu, of any family."""

    @property
    def target_name(self) -> str | None:
        return registry.goal(self.choice.goal).counted_by

    @property
    def offered(self) -> list[Option]:
        """The options for the menu. The goal and its number have controls of their own."""
        return side_options(registry.goal(self.choice.goal).rules)

    @property
    def rules(self) -> dict[str, Any]:
        return {
            one.name: self.options[one.name] for one in self.offered if one.name in self.options
        }

    @property
    def family(self) -> AnyFamily:
        return registry.goal(self.choice.goal).family

    def choose(self, **changes: Any) -> None:
        self.choice = replace(self.choice, **changes)

    def typed(self, text: str, target: int) -> Puzzle:
        """The typed puzzle under these settings. `target` is for a goal that takes a number."""
        task = Task(self.choice.action, self.choice.n).keywords if self.has_task else {}
        counted = {self.target_name: target} if self.target_name else {}
        return Puzzle.parse(text, goal=self.choice.goal, **task, **counted, **self.rules)
