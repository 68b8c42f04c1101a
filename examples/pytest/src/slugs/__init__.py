"""Turns titles into parts of addresses."""

import re
from collections.abc import Iterable


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")


def distinct(slugs: Iterable[str]) -> list[str]:
    """Each slug once, in the order given."""
    return list(dict.fromkeys(slugs))
