"""Checked access to YAML nodes. Each method reports a node of the wrong shape, then returns None or nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from swath.diagnostics import Location, Report, quote
from swath.document import Mapping, Node, Scalar, Sequence, YamlReader, is_null
from swath.parse.scalars import ScalarError, to_boolean, to_integer

_T = TypeVar("_T")
Entries = list[tuple[Scalar, Node]]

_MISSING_SPACE = re.compile(r"(\w+):([^\s:].*)", re.DOTALL)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Reader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.yaml = YamlReader(report)
        # The columns, by file and line, of the values that a comma cut short. They need no second error.
        self._rejoined: dict[tuple[str, int], set[range]] = {}

    def error(self, node: Node, message: str) -> None:
        where = node.location
        if not any(where.column in columns for columns in self._rejoined.get((where.file, where.line), ())):
            self.report.error(where, message)

    def mismatch(self, node: Node, expected: str) -> None:
        if isinstance(node, Scalar):
            found = quote(node.text) if node.text else "nothing"
        else:
            found = "a list" if isinstance(node, Sequence) else "a mapping"
        self.error(node, f"expected {expected}, found {found}")

    def scalar(self, node: Node | None, expected: str) -> Scalar | None:
        """The node if it is some text, trimmed."""
        if isinstance(node, Scalar) and (text := node.text.strip()):
            return node if text == node.text else Scalar(node.location, text, node.plain)
        if node is not None:
            self.mismatch(node, expected)
        return None

    def text(self, node: Node) -> str | None:
        """Free text, exactly as written."""
        if not isinstance(node, Scalar):
            self.mismatch(node, "text (quote it if it holds brackets or ': ')")
        elif _SURROGATE.search(node.text):
            self.error(node, "the text holds half of a surrogate pair; write the character itself, or a \\U escape")
        else:
            return node.text
        return None

    def convert(self, node: Node | None, expected: str, conversion: Callable[[str], _T]) -> _T | None:
        if scalar := self.scalar(node, expected):
            try:
                return conversion(scalar.text)
            except ScalarError as error:
                self.error(scalar, str(error))
        return None

    def boolean(self, node: Node | None) -> bool | None:
        return self.convert(node, "true or false", to_boolean)

    def integer(self, node: Node | None, low: int, high: int) -> int | None:
        return self.convert(node, "a whole number", lambda text: to_integer(text, low, high))

    def words(self, node: Node | None, expected: str) -> list[Scalar]:
        """A list of scalars, where a single one needs no brackets."""
        if node is None or is_null(node):
            return []
        if isinstance(node, Scalar) and node.plain and "," in node.text:
            self.error(node, f"put a list in brackets: {quote(f'[{node.text}]')}")
            return [Scalar(node.location, part.strip()) for part in node.text.split(",") if part.strip()]
        items = node.items if isinstance(node, Sequence) else [node]
        return [scalar for item in items if (scalar := self.scalar(item, expected))]

    def entries(self, node: Node | None, expected: str, is_key: Callable[[str], bool] = str.isidentifier) -> Entries:
        """The keys and values of a mapping, which may be left empty."""
        if node is None or is_null(node):
            return []
        if isinstance(node, Mapping):
            entries = [self._split(key) or (key, value) for key, value in node.entries.values()]
            return self._rejoin(entries, is_key) if node.flow else entries
        if isinstance(node, Scalar) and (entry := self._split(node)):
            return [entry]
        self.mismatch(node, expected)
        return []

    def _split(self, scalar: Scalar) -> tuple[Scalar, Node] | None:
        """Reports `x:f32`, which YAML takes for one word, and returns what it meant."""
        if not (":" in scalar.text and scalar.plain and (match := _MISSING_SPACE.fullmatch(scalar.text))):
            return None
        self.error(scalar, f"put a space after the colon: {quote(f'{match[1]}: {match[2]}')}")
        return Scalar(scalar.location, match[1]), part_of(scalar, match.start(2))

    def _rejoin(self, entries: Entries, is_key: Callable[[str], bool]) -> Entries:
        """Reports `{cpp: pair<int, int>}`, where YAML takes `int>` for a key, and returns what it meant."""
        result: Entries = []
        for valueless, group in groupby(entries, _is_valueless):
            run = list(group)
            cut = result[-1][1] if valueless and result else None
            if isinstance(cut, Scalar) and cut.plain and not all(is_key(key.text) for key, _ in run):
                self.error(cut, "a comma ends a value inside { }; put the whole value in quotes, or a list in [ ]")
                whole = Scalar(where := cut.location, ", ".join([cut.text, *(key.text for key, _ in run)]))
                columns = range(where.column, where.column + len(whole.text))
                self._rejoined.setdefault((where.file, where.line), set()).add(columns)
                result[-1] = result[-1][0], whole
            else:
                result += run
        return result

    def options(self, node: Node, keys: Collection[str], owner: str) -> Options:
        """A mapping that takes only `keys`. A misspelt key is reported, then read as the one it resembles."""
        errors = self.report.count
        entries = self.entries(node, f"a mapping for {owner}", keys.__contains__)
        given = {key.text: (key, value) for key, value in entries if key.text in keys}
        complete = bool(entries) or self.report.count == errors
        for key, value in entries:
            if key.text in keys:
                continue
            if meant := self.report.closest(key.text, [other for other in keys if other not in given]):
                self.error(key, f"unknown key {quote(key.text)} in {owner}; did you mean {quote(meant)}?")
                given[meant] = key, value
            else:
                fix = self.report.suggest(key.text, keys)
                if "fields" in keys and "fields" not in given:
                    fix += " (fields go under 'fields:')"
                self.error(key, f"unknown key {quote(key.text)} in {owner}; {fix}")
                complete = False
        return Options(self, given, complete)


@dataclass(frozen=True)
class Options:
    """The known keys of one mapping."""

    reader: Reader
    given: dict[str, tuple[Scalar, Node]]
    complete: bool  # false if something in the mapping had to be ignored

    def __contains__(self, key: str) -> bool:
        return key in self.given

    def get(self, key: str) -> Node | None:
        return self.given[key][1] if key in self.given else None

    def error(self, key: str, message: str) -> None:
        self.reader.error(self.given[key][0], message)

    def flag(self, key: str, *, default: bool = False) -> bool:
        value = self.reader.boolean(self.get(key))
        return default if value is None else value

    def choice(self, key: str, meanings: dict[str, _T], default: _T) -> _T:
        word = self.reader.scalar(self.get(key), " or ".join(meanings)) if key in self else None
        if word and word.text not in meanings:
            self.reader.error(
                word, f"unknown {key} {quote(word.text)}; {self.reader.report.suggest(word.text, meanings)}"
            )
        return meanings.get(word.text, default) if word else default

    def doc(self) -> str:
        node = self.get("doc")
        text = "" if node is None or is_null(node) else self.reader.text(node) or ""
        if _CONTROL_CHARACTER.search(text):
            self.error("doc", "'doc' holds a control character; remove it")
        return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _is_valueless(entry: tuple[Scalar, Node]) -> bool:
    value = entry[1]
    return isinstance(value, Scalar) and value.plain and not value.text


def part_of(scalar: Scalar, start: int, end: int | None = None) -> Scalar:
    """A trimmed slice of a scalar, located at its own first character."""
    text = scalar.text[start:end]
    offset = start + len(text) - len(text.lstrip()) + (not scalar.plain)
    where = scalar.location
    return Scalar(Location(where.file, where.line, where.column + offset), text.strip())
