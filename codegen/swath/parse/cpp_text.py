"""Checks the text that reaches C++ and CMake as written: type names and paths."""

import posixpath
import re

from swath.diagnostics import quote
from swath.parse.scalars import ScalarError

_PATH = re.compile(r"([A-Za-z]:)?[\w .,+@~()/-]+")
_TYPE_CHARACTERS = re.compile(r"[A-Za-z0-9_:<>()\[\],*& -]{1,1000}")
_INNERMOST_BRACKETS = re.compile(r"<[^<>()\[\]]*>|(?<=.)\([^<>()\[\]]*\)(?=.*>)|\[[^<>()\[\]]*\](?=.*>)")
_NAME = r"[A-Za-z_]\w*@?"  # `@` stands for template arguments
_TYPE_NAME = re.compile(rf"(const (?=.*\*$))?((un)?signed |long |short )*(::)?{_NAME}(::{_NAME})*\**")


def to_path(text: str) -> str:
    path = text.replace("\\", "/")
    if not _PATH.fullmatch(path):
        raise ScalarError(f"{quote(text)} is not a plain path; use letters, digits, spaces and / . _ - + , @ ~ ( )")
    return posixpath.normpath(path)


def to_include(text: str) -> str:
    return f"<{to_path(text[1:-1].strip())}>" if text.startswith("<") and text.endswith(">") else to_path(text)


def to_type_name(text: str) -> str:
    """The type with its spacing made uniform."""
    name = re.sub(r" ?([<>()\[\],*&]) ?", r"\1", re.sub(" +", " ", text))
    name = re.sub(r"(?<!\bconst) ?:: ?", "::", name)
    outline, replaced = name, bool(_TYPE_CHARACTERS.fullmatch(name))
    if replaced and name != "void":
        while replaced:
            outline, count = _INNERMOST_BRACKETS.subn("@", outline)
            replaced = count > 0
        if _TYPE_NAME.fullmatch(outline):
            return name.replace(",", ", ")
    raise ScalarError(f'{quote(text)} is not a plain C++ type name, such as gfx::Mesh or "std::pair<int, int>"')
