"""The window's players, kept beside the bank in the form that the page saves and loads."""

from contextlib import suppress

from matchwork.core.errors import MatchworkError
from matchwork.game.players import LARGEST_FILE, Players
from matchwork.storage import files
from matchwork.storage.bank.database import default_path


def read(path: files.FilePath) -> Players:
    with files.opened(path) as stream:
        return Players.from_file(stream.read(LARGEST_FILE + 1))


def write(players: Players, path: files.FilePath) -> None:
    with files.replacing(path) as stream:
        stream.write(players.to_file().encode())


class ProgressFile:
    def __init__(self) -> None:
        self._path = default_path().with_name("progress.json")
        self._saved = ""
        self.players = Players()
        with suppress(MatchworkError):  # there is none yet, or else `save` reports it
            self.players = read(self._path)

    def save(self) -> None:
        """What another window has kept is taken in first. A damaged file is left as it is."""
        if self.players.to_file() == self._saved:
            return
        try:
            if self._path.exists():
                self.players.merge(read(self._path))
            files.folder(self._path.parent)
            write(self.players, self._path)
        except MatchworkError as error:
            raise MatchworkError("window.progress_not_kept", path=self._path) from error
        finally:
            self._saved = self.players.to_file()
