"""Source locations, and the errors that point at them."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Location:
    file: str
    line: int
    column: int


class SchemaError(Exception):
    """Every mistake found in one run; `str()` gives a `file:line:col: error:` line for each."""
