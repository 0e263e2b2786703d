"""The desktop window."""

import sys
import tkinter as tk
from contextlib import suppress

from matchwork.frontends.desktop.window import Window


def open_window(lang: str) -> Window:
    """Raises TclError if there is no display."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError, AttributeError):  # otherwise Windows blows up a blurred bitmap
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    return Window(tk.Tk(className="Matchwork"), lang)
