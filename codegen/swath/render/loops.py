"""One loop for each system, in one file for each set of body headers. They mention no id and no schedule."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from swath.access import Access, Iteration
from swath.layout import Layout
from swath.model import Run
from swath.render import cpp
from swath.render.terms import Kernel

_MOST_OPTIONALS_CHOSEN = 3  # each doubles the copies of a vector loop

_ROW_LOOPS = {
    Iteration.INDEPENDENT: "vector_loop",
    Iteration.ORDERED: "ordered_loop",
    Iteration.GENERAL: "scalar_loop",
}


@dataclass(frozen=True)
class LoopView:
    name: str
    comment: tuple[str, ...]
    parameters: str
    stub_parameters: str
    per_call: tuple[str, ...]
    over_blocks: bool
    per_block: tuple[str, ...]
    visit: str  # opens the lambda that one visit runs; empty for a system that runs once
    per_visit: tuple[str, ...]
    after_visit: tuple[str, ...]  # the loop's further arguments
    builder: str
    digests: tuple[str, ...]
    uses_work: bool


@dataclass(frozen=True)
class LoopFile:
    name: str
    headers: tuple[str, ...]
    loops: tuple[LoopView, ...]


def loop_files(accesses: Iterable[Access], layout: Layout, speller: cpp.Speller) -> list[LoopFile]:
    by_name = {access.system.name: access for access in accesses}
    groups: defaultdict[tuple[str, ...], list[LoopView]] = defaultdict(list)
    for system in layout.schema.systems:
        groups[system.bodies].append(_loop(Kernel(by_name[system.name], layout, speller)))
    names = cpp.Locals()
    return [
        LoopFile(names.new(_stem(bodies)), tuple(map(cpp.include, bodies)), tuple(loops))
        for bodies, loops in sorted(groups.items())
    ]


def _stem(bodies: tuple[str, ...]) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", str(PurePosixPath(bodies[0]).with_suffix(""))) if bodies else "systems"


def _loop(kernel: Kernel) -> LoopView:
    access, system = kernel.access, kernel.access.system
    if system.run is Run.PER_PAIR:
        kernel.per_call[f"const auto pairs = work.pairs<{kernel.speller.name(system.subject)}>();"] = None
    bindings = [kernel.bind(term) for term in system.terms]
    if system.run is Run.PER_PAIR and system.subject in system.added + system.changed:
        kernel.per_visit["if (!pairs.take_mark(pair, work.pair_bit())) return;"] = None
    per_visit = (*kernel.per_visit, f"body({', '.join(binding.argument for binding in bindings)});")
    names, independent = cpp.Locals(), access.iteration is Iteration.INDEPENDENT
    return LoopView(
        name=system.name,
        comment=cpp.comment(system.doc),
        parameters=", ".join(binding.parameter for binding in bindings),
        stub_parameters=", ".join(f"{binding.parameter} /*{names.new(binding.name)}*/" for binding in bindings),
        per_call=tuple(kernel.per_call),
        over_blocks=access.visits_rows,
        per_block=tuple(kernel.per_block),
        visit=_visit(kernel, " ".join(per_visit)),
        per_visit=per_visit,
        after_visit=tuple(kernel.optional_columns[:_MOST_OPTIONALS_CHOSEN]) if independent else (),
        builder="built_once" if access.iteration is Iteration.GENERAL else "built_for_each_processor",
        digests=tuple(map(kernel.speller.name, access.digests)),
        uses_work=system.run is not Run.ONCE or bool(bindings),
    )


def _visit(kernel: Kernel, code: str) -> str:
    def parameter(cpp_type: str, name: str) -> str:
        return f"{cpp_type} {name}" if re.search(rf"(?<![\w.:]){name}\b", code) else cpp_type

    system, iteration = kernel.access.system, kernel.access.iteration
    subject = kernel.speller.name(system.subject) if system.subject else ""
    match system.run:
        case Run.PER_ENTITY:
            call, parameters = f"swath::core::{_ROW_LOOPS[iteration]}(rows, ", [parameter("u32", "row")]
        case Run.PER_PAIR:
            call = f"pairs.{_ROW_LOOPS[iteration]}(rows, "
            parameters = [parameter("u32", "row"), parameter("Pair", "pair")]
        case Run.PER_EVENT:
            call = f"work.each_event<{subject}>("
            parameters = [parameter("u32", "index"), parameter(f"const {subject}&", "event")]
        case Run.PER_REMOVED:
            call, parameters = f"work.each_removal<{subject}>(", [parameter("auto", "removal")]
        case Run.ONCE:
            return ""
    inlining = "SWATH_INLINE_LAMBDA" if iteration is Iteration.GENERAL else "SWATH_FLAT_LAMBDA"
    return f"{call}[&]({', '.join(parameters)}) {inlining}"
