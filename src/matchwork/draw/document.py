"""Pages that can be saved. Each painter loads when it is first needed."""

from matchwork.draw.pages import Pages


class Document(Pages):
    def pdf(self, opaque: bool = False) -> bytes:
        from matchwork.draw import pdf

        return pdf.paint(self, opaque)

    def svg(self) -> list[str]:
        """One for each page, with real text. It needs the standard library alone."""
        from matchwork.draw import svg_pages

        return [svg_pages.paint(page, self) for page in self.pages]
