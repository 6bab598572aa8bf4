"""Prefabs, each with what it extends merged in."""

from swath import limits
from swath.diagnostics import quote
from swath.document import Node, Scalar, Sequence
from swath.model import Prefab, Record
from swath.parse.nesting import dependencies_first
from swath.parse.scope import Scope, Symbol
from swath.parse.values import record_value


def parse_prefabs(scope: Scope) -> tuple[Prefab, ...]:
    symbols = scope.symbols["prefab"]
    parents = {name: _parents(symbol, scope) for name, symbol in symbols.items()}

    def report_cycle(child: str, parent: str, cycle: str) -> None:
        symbols[child].options.error("extends", f"prefab {quote(parent)} extends itself: {cycle}; remove one 'extends'")

    prefabs: dict[str, Prefab] = {}
    for name in dependencies_first(parents, report_cycle):
        inherited = dict(item for parent in parents[name] if parent in prefabs for item in prefabs[parent].components)
        prefabs[name] = _prefab(symbols[name], inherited, scope)
    return tuple(prefabs[name] for name in symbols)


def _parents(symbol: Symbol, scope: Scope) -> list[str]:
    words = scope.reader.words(symbol.options.get("extends"), "a prefab's name")
    if len(words) > 1:
        scope.reader.error(words[1], "a prefab extends only one other; list the remaining components in it")
    return [parent.name for word in words[:1] if (parent := scope.resolve(word, ["prefab"]))]


def _prefab(symbol: Symbol, records: dict[str, Record], scope: Scope) -> Prefab:
    for key, node in _components(symbol, scope):
        if scope.resolve(key, ["component"]):
            records[key.text] = record_value(node, scope.structs[key.text], records.get(key.text), scope)
    if len(records) > limits.PREFAB_COMPONENTS:
        scope.reader.error(symbol.key, f"too many components in one prefab; the limit is {limits.PREFAB_COMPONENTS}")
        records.clear()
    declared = scope.symbols["component"]
    components = tuple(sorted(records.items(), key=lambda item: declared[item[0]].order))
    return Prefab(name=symbol.name, doc=symbol.options.doc(), location=symbol.key.location, components=components)


def _components(symbol: Symbol, scope: Scope) -> list[tuple[Scalar, Node]]:
    node = symbol.options.get("components")
    if isinstance(node, Sequence) and all(isinstance(item, Scalar) for item in node.items):
        return [(word, Scalar(word.location, "")) for word in scope.reader.words(node, "a component")]
    return scope.reader.entries(node, "components with their values, such as {Position: {}, Health: {hp: 40}}")
