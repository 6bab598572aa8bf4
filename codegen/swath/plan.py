"""Groups each phase's systems into passes.

The systems of a pass take turns on a few hundred rows at a time. That gives the result of running them one after
another only if none can see another's work beyond the row being visited.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from swath.access import COMMANDS, Access, Uses
from swath.layout import Layout
from swath.model import FLUSH, Phase, Run, TermKind

MOST_SYSTEMS_IN_A_PASS = 64  # the runtime has one bit for each


@dataclass(frozen=True)
class Pass:
    systems: tuple[Access, ...]
    after_flush: bool
    ends_because: str


@dataclass(frozen=True)
class PhasePlan:
    phase: Phase
    passes: tuple[Pass, ...]


def plan_schedule(layout: Layout) -> tuple[PhasePlan, ...]:
    accesses = {system.name: Access(system, layout) for system in layout.schema.systems}
    _add_listening_conditions(layout, accesses)
    return tuple(PhasePlan(phase, tuple(_passes(phase, accesses))) for phase in layout.schema.phases)


def _add_listening_conditions(layout: Layout, accesses: dict[str, Access]) -> None:
    """Events go only to readers that are switched on when the sender ends, so a sender reads their conditions."""
    conditions: defaultdict[str, set[str]] = defaultdict(set)
    for phase in layout.schema.phases:
        for reader in (accesses[name] for name in phase.entries if name != FLUSH):
            for event in reader.messages.reads:
                conditions[event].update(when.resource for when in (phase.when, reader.system.when) if when)
    for sender in accesses.values():
        for event in sender.messages.writes:
            sender.resources.reads |= conditions[event]


def _passes(phase: Phase, accesses: dict[str, Access]) -> Iterator[Pass]:
    current: list[Access] = []
    after_flush = False
    for entry in phase.entries:
        reason = "commands are flushed" if entry == FLUSH else _why_not_join(current, accesses[entry])
        if reason and current:
            yield Pass(tuple(current), after_flush, reason)
            current, after_flush = [], False
        if entry == FLUSH:
            after_flush = True
        else:
            current.append(accesses[entry])
    if current:
        yield Pass(tuple(current), after_flush, "the phase ends")


def _why_not_join(current: list[Access], later: Access) -> str | None:
    if not current:
        return None
    if len(current) == MOST_SYSTEMS_IN_A_PASS:
        return f"a pass holds at most {MOST_SYSTEMS_IN_A_PASS} systems"
    for earlier in current:
        if reason := _conflict(earlier, later):
            return reason
    for access in (current[0], later):
        if reason := _why_alone(access):
            return f"{access.system.name} {reason}"
    if current[0].serial != later.serial:
        return f"{(later if later.serial else current[-1]).system.name} runs one visit at a time"
    return None


def _why_alone(access: Access) -> str | None:
    system = access.system
    if any(term.kind is TermKind.WORLD for term in system.terms):
        return "takes the world"
    if system.effects:
        return "has effects"
    if system.run is not Run.PER_ENTITY:
        return f"runs {system.run.value} {system.subject}".rstrip()
    if system.added or system.changed:
        return "visits only what was added or changed"
    if access.masked_by:
        return f"visits only the rows with {access.masked_by[0]}"
    if access.copies:
        return f"needs a copy of {access.copies[0]}"
    return None


def _conflict(earlier: Access, later: Access) -> str | None:
    first, second = earlier.system.name, later.system.name
    if name := _shared(earlier.resources, later.resources):
        return f"{first} and {second} use the resource {name}, and one writes it"
    if name := _shared(earlier.messages, later.messages):
        if name == COMMANDS:
            return f"{first} and {second} both issue commands"
        return f"{first} and {second} use the event {name}, and one sends it"
    if name := min(later.indexed & (earlier.own.writes | earlier.others.writes), default=None):
        return f"{second} searches an index of {name}, which {first} writes"
    for reaching, other in ((later, earlier), (earlier, later)):
        if name := _shared(reaching.others, other.own) or _shared(reaching.others, other.others):
            verb = "writes" if name in reaching.others.writes else "reads"
            return f"{reaching.system.name} {verb} {name} of other entities, which {other.system.name} also uses"
    return None


def _shared(a: Uses, b: Uses) -> str | None:
    return min((a.writes & b.all) | (b.writes & a.reads), default=None)
