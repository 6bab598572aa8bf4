"""Orders declarations that build on each other: types within types, and prefabs that extend prefabs."""

from collections.abc import Callable, Iterator

from swath.diagnostics import quote

_SHOWN_LINKS = 8


def dependencies_first(uses: dict[str, list[str]], on_cycle: Callable[[str, str, str], None]) -> Iterator[str]:
    """Yields every name after those that it uses, without recursion.

    A use that would close a cycle is skipped, and `on_cycle` gets the user, the used, and the cycle as text.
    """
    done: set[str] = set()
    for start in uses:
        if start in done:
            continue
        path = [start]
        open_uses = {start: (0, iter(uses[start]))}
        while path:
            used = next(open_uses[path[-1]][1], None)
            if used is None:
                name = path.pop()
                del open_uses[name]
                done.add(name)
                yield name
            elif used in open_uses:
                first = open_uses[used][0]
                links = [quote(name) for name in path[first : first + _SHOWN_LINKS]]
                if len(path) - first > _SHOWN_LINKS:
                    links.append("...")
                on_cycle(path[-1], used, " -> ".join([*links, quote(used)]))
            elif used not in done:
                open_uses[used] = len(path), iter(uses[used])
                path.append(used)
