"""The phases of a tick."""

import math

from swath import limits
from swath.diagnostics import quote
from swath.document import Scalar
from swath.model import FLUSH, Cadence, Phase
from swath.parse import grammar
from swath.parse.reader import Options
from swath.parse.scalars import ScalarError, to_float
from swath.parse.scope import Scope, Symbol
from swath.parse.systems import parse_condition


def parse_schedule(scope: Scope) -> tuple[Phase, ...]:
    systems, symbols = scope.symbols["system"], scope.symbols["phase"].values()
    if not symbols:
        return (Phase(name="update", location=scope.sources.start, entries=tuple(systems)),)
    errors = scope.reader.report.count
    lists = {symbol.name: scope.reader.words(symbol.options.get("systems"), "a system's name") for symbol in symbols}
    readable = scope.reader.report.count == errors and all(symbol.options.complete for symbol in symbols)
    placed = _place_systems(lists, scope)
    if readable and scope.sources.complete:
        for name, system in systems.items():
            if name not in placed:
                scope.reader.error(system.key, f"system {quote(name)} is in no phase; list it under 'schedule'")
    return tuple(_phase(symbol, lists[symbol.name], scope) for symbol in symbols)


def _place_systems(lists: dict[str, list[Scalar]], scope: Scope) -> set[str]:
    """The systems that some phase lists, or seems to mean."""
    phases: dict[str, str] = {}
    meant: set[str] = set()
    for phase, words in lists.items():
        for word in words:
            if word.text in phases:
                message = f"system {quote(word.text)} is already in phase {quote(phases[word.text])}; list it once"
                scope.reader.error(word, message)
            elif word.text == FLUSH:
                meant.add(FLUSH)
            elif scope.resolve(word, ["system"]):
                phases[word.text] = phase
            else:
                meant.add(scope.reader.report.closest(word.text, scope.symbols["system"]) or word.text)
    return meant.union(phases)


def _phase(symbol: Symbol, entries: list[Scalar], scope: Scope) -> Phase:
    options = symbol.options
    cadence = options.choice("run", grammar.CADENCE, Cadence.EVERY_TICK)
    return Phase(
        name=symbol.name,
        doc=options.doc(),
        location=symbol.key.location,
        entries=tuple(entry.text for entry in entries),
        cadence=cadence,
        step=_step(options, cadence),
        max_steps=scope.reader.integer(options.get("max_steps"), 1, limits.MAX_STEPS) or Phase.max_steps,
        when=parse_condition(options, scope),
    )


def _step(options: Options, cadence: Cadence) -> float | None:
    if "step" in options and cadence is not Cadence.EVERY_TICK:
        options.error("step", "a phase with a fixed 'step' runs as time passes; remove 'step' or 'run'")
    if "max_steps" in options and "step" not in options:
        options.error("max_steps", "'max_steps' limits a fixed step; add one, such as 'step: 1/50'")
    return options.reader.convert(options.get("step"), "seconds, such as 0.02 or 1/50", _to_seconds)


def _to_seconds(text: str) -> float:
    seconds = to_float(text, single=True)
    if not 0 < seconds < math.inf:
        raise ScalarError(f"a step is a positive number of seconds, such as 1/50; found {quote(text)}")
    return seconds
