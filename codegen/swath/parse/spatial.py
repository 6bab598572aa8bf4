"""Spatial indexes, and the fields that give their entities a position, a shape and layers."""

import math

from swath import limits
from swath.diagnostics import quote, with_article
from swath.document import Scalar
from swath.model import Builtin, FieldPath, FieldType, IndexKind, Named, SpatialIndex
from swath.parse import grammar
from swath.parse.fields import UNKNOWN
from swath.parse.reader import Options, part_of
from swath.parse.scalars import ScalarError, to_float
from swath.parse.scope import Scope, Symbol

_REALS = (Builtin("f32"), Builtin("f64"))
_NUMBERS = (*_REALS, *map(Builtin, grammar.INTEGERS))
_A_VECTOR = "a component with fields x, y and perhaps z, or a field that has them, as in 'Transform.position'"


def parse_indexes(scope: Scope) -> tuple[SpatialIndex, ...]:
    return tuple(_index(symbol, scope) for symbol in scope.symbols["spatial index"].values())


def parse_position(options: Options, scope: Scope) -> tuple[FieldPath, ...]:
    """The axes that the key `position` names."""
    return _vector(options, "position", _REALS, scope)


def _index(symbol: Symbol, scope: Scope) -> SpatialIndex:
    options, reader = symbol.options, scope.reader
    errors = reader.report.count
    kind = options.choice("kind", {kind.value: kind for kind in IndexKind}, IndexKind.GRID)
    if reader.report.count == errors:
        _check_keys(options, kind)
    if "position" not in options and options.complete:
        reader.error(symbol.key, f"{quote(symbol.name)} has no 'position'; add one, such as 'position: Position'")
    position = parse_position(options, scope)
    double = any(axis.type == Builtin("f64") for axis in position)
    radius = _radius(options, scope)
    return SpatialIndex(
        name=symbol.name,
        doc=options.doc(),
        location=symbol.key.location,
        kind=kind,
        position=position,
        divided=_divided(options, kind, len(position)),
        radius=radius,
        half_extent=_beside_position(options, "half_extent", len(position), scope),
        offset=_beside_position(options, "offset", len(position), scope),
        layer=_layer(options, scope),
        all_of=_required(options, scope),
        cell=reader.convert(options.get("cell"), "a length", lambda text: _to_length(text, single=not double))
        or SpatialIndex.cell,
        max_depth=reader.integer(options.get("max_depth"), 1, limits.TREE_DEPTH) or SpatialIndex.max_depth,
        leaf_size=reader.integer(options.get("leaf_size"), 1, limits.LEAF_SIZE) or SpatialIndex.leaf_size,
    )


def _check_keys(options: Options, kind: IndexKind) -> None:
    for key, kinds in grammar.INDEX_KEY_KINDS.items():
        if key in options and kind not in kinds:
            options.error(key, f"{with_article(kind.value)} has no '{key}'; remove it, or use 'kind: {kinds[0].value}'")
    if "radius" in options and "half_extent" in options:
        options.error("half_extent", "an index holds spheres or boxes; remove 'radius' or 'half_extent'")
    if "offset" in options and "radius" not in options and "half_extent" not in options:
        options.error("offset", "'offset' moves a shape; add 'radius' or 'half_extent'")


def _to_length(text: str, *, single: bool) -> float:
    length = to_float(text, single=single)
    if not 0 < length < math.inf:
        raise ScalarError(f"a cell is a positive, finite length, such as 50; found {quote(text)}")
    return length


def _divided(options: Options, kind: IndexKind, dimensions: int) -> str:
    if kind is IndexKind.OCTREE:
        if dimensions == 2:
            options.error("position", "an octree needs a position with x, y and z; use 'kind: quadtree'")
        return "xyz"
    plane = options.choice("plane", {plane: plane for plane in grammar.PLANES}, "xy" if dimensions == 2 else "xz")
    if dimensions == 2 and plane != "xy":
        options.error("plane", "the position has no z; remove 'plane'")
    return plane


def _required(options: Options, scope: Scope) -> tuple[str, ...]:
    found = (scope.resolve(word, ["component"]) for word in scope.reader.words(options.get("with"), "a component"))
    return tuple(sorted({symbol.name for symbol in found if symbol}))


def _radius(options: Options, scope: Scope) -> FieldPath | None:
    expected = "a number field, as in 'Collider.radius'"
    path = _path(options, "radius", expected, scope)
    return path if path and _expect(path.type in _NUMBERS, options, "radius", expected) else None


def _layer(options: Options, scope: Scope) -> FieldPath | None:
    expected = "a field whose type is an enum with 'flags', as in 'Collider.layer'"
    if not (path := _path(options, "layer", expected, scope)):
        return None
    enum = scope.enums.get(path.type.name) if isinstance(path.type, Named) else None
    is_flags = enum is not None and (enum.flags or enum.name in scope.damaged)
    return path if _expect(is_flags, options, "layer", expected) else None


def _beside_position(options: Options, key: str, dimensions: int, scope: Scope) -> tuple[FieldPath, ...]:
    axes = _vector(options, key, _NUMBERS, scope)
    if axes and dimensions and len(axes) != dimensions:
        options.error(key, f"'{key}' has {len(axes)} axes and the position has {dimensions}; give them the same")
    return axes


def _vector(options: Options, key: str, types: tuple[Builtin, ...], scope: Scope) -> tuple[FieldPath, ...]:
    if not (path := _path(options, key, _A_VECTOR, scope)):
        return ()
    members = _members(path.type, scope)
    if members is None or UNKNOWN in members.values():
        return ()
    axes = tuple(FieldPath(path.component, (*path.fields, axis), members[axis]) for axis in "xyz" if axis in members)
    if not _expect("x" in members and "y" in members, options, key, _A_VECTOR):
        return ()
    if wrong := next((axis for axis in axes if axis.type not in types), None):
        wanted = "f32 or f64" if types == _REALS else "a number"
        options.error(key, f"{quote('.'.join((wrong.component, *wrong.fields)))} is not {wanted}; change its type")
        return ()
    return axes


def _path(options: Options, key: str, expected: str, scope: Scope) -> FieldPath | None:
    """Follows `Component.field.field`. None if the key is absent, or a mistake on the way has been reported."""
    if not (text := scope.reader.scalar(options.get(key), expected)):
        return None
    component, *fields = text.text.split(".")
    if not scope.resolve(part_of(text, 0, len(component)), ["component"]):
        return None
    path = FieldPath(component.strip(), (), Named(component.strip()))
    for name in fields:
        members = _members(path.type, scope)
        if members is None or members.get(name) == UNKNOWN:
            return None
        if name not in members:
            _report_field(text, path, name, members, scope)
            return None
        path = FieldPath(path.component, (*path.fields, name), members[name])
    return path


def _report_field(text: Scalar, path: FieldPath, name: str, members: dict[str, FieldType], scope: Scope) -> None:
    owner = ".".join((path.component, *path.fields))
    fix = scope.reader.report.suggest(name, members) if members else "it has none"
    scope.reader.error(text, f"{quote(owner)} has no field {quote(name)}; {fix}")


def _members(owner: FieldType, scope: Scope) -> dict[str, FieldType] | None:
    """None if it may have lost some to a reported mistake."""
    match owner:
        case Builtin(name) if name in grammar.VECTORS and name != "quat":
            return dict.fromkeys(grammar.VECTORS[name], Builtin("f32"))
        case Named(name) if name in scope.damaged:
            return None
        case Named(name) if name in scope.structs:
            return {field.name: field.type for field in scope.structs[name].fields}
    return {}


def _expect(holds: bool, options: Options, key: str, expected: str) -> bool:
    if not holds:
        options.reader.mismatch(options.given[key][1], expected)
    return holds
