"""`version`, `was` and `retired`: what saves of earlier versions of the schema are matched with."""

from collections.abc import Iterator

from swath import limits
from swath.diagnostics import quote
from swath.document import Scalar
from swath.model import History, Rename
from swath.parse.names import IDENTIFIER
from swath.parse.scope import Scope

# The runtime's owners of the declarations that are not types. None of them can name a struct or an enum.
_OWNERS = {"system": "systems", "phase": "Phase", "prefab": "Prefab"}


def parse_history(scope: Scope) -> History:
    """After the enums and structs, which note the `was` of their members."""
    names = _Names(scope)
    renames = tuple(Rename(owner, word.text, name) for owner, name, word in _former(scope) if names.claim(owner, word))
    lists = (scope.reader.words(module.options.get("retired"), "a name") for module in scope.sources.modules)
    retired = {word.text: word for words in lists for word in words}
    entries = sorted(text for text, word in retired.items() if names.retire(word))
    return History(_version(scope), renames, tuple(entries))


def _version(scope: Scope) -> int:
    modules = scope.sources.modules
    for module in modules[:-1]:
        if "version" in module.options:
            module.options.error("version", "an imported module takes no 'version'; the root schema gives the world's")
    node = modules[-1].options.get("version") if modules else None
    return scope.reader.integer(node, 0, limits.VERSION) or 0


def _former(scope: Scope) -> Iterator[tuple[str, str, Scalar]]:
    declarations = (
        (_OWNERS.get(kind, ""), name, symbol.options.get("was"))
        for kind, symbols in scope.symbols.items()
        for name, symbol in symbols.items()
    )
    for owner, name, node in (*declarations, *scope.renamed_members):
        yield from ((owner, name, word) for word in scope.reader.words(node, "a former name"))


class _Names:
    """A name in a save must mean one thing, so none may be declared, a `was` or retired at once."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._declared: dict[str, set[str]] = {owner: set() for owner in ("", *_OWNERS.values())}
        for kind, symbols in scope.symbols.items():
            self._declared[_OWNERS.get(kind, "")].update(symbols)
        for struct in scope.structs.values():
            self._declared.setdefault(struct.name, {field.name for field in struct.fields})
        for enum in scope.enums.values():
            self._declared.setdefault(enum.name, set(enum.values))
        self._claimed: dict[tuple[str, str], Scalar] = {}

    def claim(self, owner: str, word: Scalar, name: str | None = None) -> bool:
        name = word.text if name is None else name
        if not IDENTIFIER.fullmatch(name):
            problem = "is not a name; use ASCII letters, digits and underscores"
        elif name in self._declared.get(owner, ()):
            problem = "is still declared, so a save could not tell the two apart; give today's one another name"
        elif (first := self._claimed.setdefault((owner, name), word)) is not word:
            problem = f"is already a former name at {first.location}; remove one"
        else:
            return True
        self._scope.reader.error(word, f"{quote(word.text)} {problem}")
        return False

    def retire(self, word: Scalar) -> bool:
        scope = self._scope
        owner, dot, name = word.text.rpartition(".")
        owners = [*scope.structs, *scope.enums, "Prefab"]
        if not dot or owner in owners:
            return self.claim(owner, word, name)
        if scope.sources.complete:
            otherwise = "write Type.member, with today's name of the type that had it, or retire the whole type"
            fix = scope.reader.report.suggest(owner, owners, otherwise)
            scope.reader.error(word, f"unknown struct or enum {quote(owner)}; {fix}")
        return False
