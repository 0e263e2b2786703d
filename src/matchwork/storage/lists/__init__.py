"""Lists of puzzles: reading them as people save them, and writing them so that they read back."""

from matchwork.storage.lists.comments import annotated
from matchwork.storage.lists.line import Line
from matchwork.storage.lists.reading import read_lines
from matchwork.storage.lists.writing import FORMATS, Written, format_of, written

__all__ = ["FORMATS", "Line", "Written", "annotated", "format_of", "read_lines", "written"]
