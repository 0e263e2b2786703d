"""Comments that name a list or its next puzzle: `# title: Sixes and nines`, `# 标题：6 和 9`."""

import re

Tag = tuple[str, str]
"""What it names, and in which language."""

# Saved lists and links depend on these words, so they are not in the catalogue.
_WORDS: dict[Tag, str] = {
    ("title", "en"): "title",
    ("title", "zh"): "标题",
    ("idea", "en"): "idea",
    ("idea", "zh"): "要点",
    ("caption", "en"): "caption",
    ("caption", "zh"): "说明",
    ("example", "en"): "example",
    ("example", "zh"): "例题",
}
_TAGS = {word: tag for tag, word in _WORDS.items()}
_TAGGED = re.compile(rf"(?ai)[\s\ufeff]*#\s*({'|'.join(_TAGS)})\s*[:：](.*)")


def tags_in(line: str) -> dict[Tag, str]:
    found = _TAGGED.match(line)
    return {_TAGS[found[1].lower()]: one_line(found[2])} if found else {}


def tag_line(tag: Tag, text: str = "") -> str:
    return f"# {_WORDS[tag]}: {one_line(text)}".rstrip()


def one_line(text: str) -> str:
    """With single spaces, and no control characters."""
    return "".join(filter(str.isprintable, " ".join(text.split())))
