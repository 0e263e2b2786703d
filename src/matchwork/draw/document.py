"""Pages that can be saved."""

from collections.abc import Sequence
from typing import NamedTuple

from matchwork.core.scene import Point
from matchwork.draw import svg
from matchwork.draw.pages import Page
from matchwork.draw.styles import Style


class Document(NamedTuple):
    pages: Sequence[Page]
    size: Point
    title: str
    style: Style
    lang: str = "en"

    def pdf(self, opaque: bool = False) -> bytes:
        from matchwork.draw import pdf

        return pdf.paint(self.pages, self.size, self.title, self.style, opaque)

    def svg(self) -> list[str]:
        """One for each page, with real text. It needs the standard library alone."""
        return [svg.page(page, self.size, self.style, self.lang) for page in self.pages]
