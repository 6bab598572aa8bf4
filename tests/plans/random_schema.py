"""Seeded random schemas. The names of the data are fixed, since bodies.hpp lists them; all else is drawn."""

import random
from dataclasses import replace

from swath.layout import Layout
from swath.model import Phase
from swath.plan import plan_schedule

COMMON = ["A", "B", "C", "D", "Place"]  # most entities have these, in tables
VALUES = [*COMMON, "Bulky", "Mine", "Rare"]
TAGS = ["Tag", "Flag"]
RELATIONS = ["Link", "Tree", "Bond"]
RESOURCES = ["Mode", "Tally", "Log"]
EVENTS = ["Ping", "Hit"]
QUERIES = ["Some", "Others"]

NUMBERS = ["bool", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f32", "f32", "f64", "entity", "Mood", "Layer"]
PLAIN = [*NUMBERS, "vec2", "vec3", "quat", "Inner", {"type": "i16", "count": 3}]
BULKY = ["string", "list<u16>", {"type": "f32", "count": 12}]


class Draw(random.Random):
    def chance(self, probability):
        return self.random() < probability

    def some(self, items, most):
        return self.sample(items, self.randint(0, most))

    def struct(self, types=PLAIN, **first):
        """Three fields, as bodies.hpp expects. One is wide enough to remember what was done to it."""
        fields = first or {"a": self.choice(PLAIN)}
        return {"fields": fields | {"b": "u32", "c": self.choice(types)}}

    def condition(self):
        return f"{self.choice(['', 'not '])}{self.choice(RESOURCES[:2])}.on"

    def component(self):
        return self.choice([*COMMON, "Place"] if self.chance(0.8) else VALUES)

    def filters(self, used):
        free = [name for name in (*VALUES, *TAGS, *RELATIONS) if name not in used]
        names = self.sample([*free, *(f"target of {name}" for name in RELATIONS)], 4)
        common = names[1] in COMMON
        drawn = {"with": names[:1], "without": [] if common else names[1:2], "any_of": names[2:]}
        return {key: listed for key, listed in drawn.items() if listed and self.chance(0.15)}


def random_schema(seed, systems):
    draw = Draw(seed)
    return {
        "name": "fuzz",
        "bodies": "systems.hpp",
        **_data(draw),
        "queries": {name: _query(draw) for name in QUERIES},
        "spatial": {"Nearby": {"kind": draw.choice(["grid", "quadtree"]), "position": "Place"}},
        **(_dormancy(draw) if seed % 2 else {}),
        "systems": {f"system_{number}": _system(draw, dormancy=seed % 2) for number in range(systems)},
    }


def bodies_of(schema):
    lines = (
        f"template <class... Args> void {name}(Args... args) {{ "
        f"{'trace = trace * 31 + ' if system.get('effects') else ''}visit({number}, args...); }}"
        for number, (name, system) in enumerate(schema["systems"].items())
    )
    return "\n".join(['#include "bodies.hpp"', "namespace fuzz::systems {", *lines, "}", ""])


def random_schedule(seed, model):
    """Orders the systems of a loaded schema. The phases keep their names, so that one build of the loops fits all."""
    draw = Draw(seed)
    left = draw.sample(model.systems, len(model.systems))
    order = [left.pop()]
    while left:
        # A wrong plan joins systems that it should not, so seek out neighbours that the planner is willing to join.
        tried = draw.sample(left, min(len(left), 12)) if draw.chance(0.85) else []
        joins = draw.choice([_shares_a_pass, _shares_a_pass, _runs_side_by_side])
        order.append(next((system for system in tried if joins(_last_pass(model, [*order[-2:], system]))), left[-1]))
        left.remove(order[-1])
    entries = [entry for system in order for entry in [system.name, "flush"][: 1 + draw.chance(0.05)]]
    phases = {
        "setup": {"run": "first"},
        "early": {},
        "fixed": {"step": draw.choice(["1/50", "1/90"]), "max_steps": 3},
        "switched": {"when": draw.condition()},
        "late": {},
        "by_hand": {"run": "manual"},
    }
    cuts = [0, *(len(entries) * percent // 100 for percent in (3, 40, 55, 65, 93)), len(entries)]
    return {
        name: keys | {"systems": entries[cuts[at] : cuts[at + 1]]} for at, (name, keys) in enumerate(phases.items())
    }


def _last_pass(model, systems):
    phase = Phase(name="trial", entries=tuple(system.name for system in systems), location=systems[0].location)
    (plan,) = plan_schedule(Layout(replace(model, systems=tuple(systems), phases=(phase,))))
    return plan.passes[-1]


def _shares_a_pass(last):
    return len(last.systems) > 1


def _runs_side_by_side(last):
    return len(last.systems) == 1 and not last.waits_because


def _data(draw):
    def storage():
        return {"storage": draw.choice(["table", "sparse"])}

    def relation():
        return {"targets": draw.choice(["one", "many"]), "on_target_despawn": draw.choice(["release", "despawn"])}

    return {
        "enums": {"Mood": {"values": ["calm", "alert", "angry", "gone"]}, "Layer": {"flags": ["low", "high"]}},
        "types": {"Inner": draw.struct(NUMBERS, a=draw.choice(NUMBERS))},
        "components": {
            **{name: draw.struct() for name in "ABCD"},
            "Place": {"fields": {"x": "f32", "y": "f32", "b": "u32"}},
            "Bulky": draw.struct(BULKY) | storage(),
            "Mine": {"cpp": "user::Mine", "include": "mine.hpp", "fields": {"a": "f32", "b": "u32"}} | storage(),
            "Rare": draw.struct() | {"storage": "sparse"},
            "Tag": {},
            "Flag": {"storage": "sparse"},
            "Focus": {},
        },
        "resources": {name: draw.struct(BULKY if name == "Log" else PLAIN, on="bool") for name in RESOURCES},
        "events": {name: draw.struct(PLAIN + BULKY, who="entity") for name in EVENTS},
        "relations": {
            "Link": draw.struct(PLAIN + BULKY) | {"targets": "many"},
            "Tree": draw.struct() | relation() | {"acyclic": True},
            "Bond": relation(),
        },
    }


def _dormancy(draw):
    def profile():
        return {"dormant": draw.randint(60, 200), "unloaded": draw.randint(250, 500), "interval": draw.randint(1, 4)}

    return {"dormancy": {"position": "Place", "focus": "Focus", "profiles": {"Tag": profile(), "D": profile()}}}


def _query(draw):
    first, second = draw.sample(VALUES, 2)
    return {"args": ["entity", f"read {first}", f"read optional {second}"], **draw.filters([first, second])}


def _system(draw, dormancy):
    run = draw.choices(["per entity", "per pair", "per event", "per removed", "once"], [30, 5, 2, 2, 2])[0]
    subjects = {"per pair": RELATIONS, "per event": EVENTS, "per removed": VALUES + RELATIONS}
    subject = draw.choice(subjects.get(run, [""]))
    system = {"run": f"{run} {subject}".strip()}
    if run == "once" and draw.chance(0.5):
        return system | {"args": ["random", "world"]}
    terms = _terms(draw, run, subject)
    first = "entity" if run not in ("once", "per event") and draw.chance(0.7) else "random"
    system["args"] = [first, *draw.sample(terms, len(terms))]
    if run in ("per entity", "per pair"):
        watched = draw.sample([draw.component(), subject or draw.choice(RELATIONS)], draw.randint(1, 2))
        system |= draw.filters([subject, *watched, *(term.split()[-1] for term in terms)])
        if draw.chance(0.12):
            system[draw.choice(["added", "changed", "changed"])] = watched
        if dormancy and draw.chance(0.2):
            system["states"] = draw.sample(["active", "dormant", "unloaded"], draw.randint(1, 3))
    if subject == "Tree" and run == "per pair" and draw.chance(0.6):
        system["order"] = "targets_first"
    if draw.chance(0.15):
        system["when"] = draw.condition()
    if draw.chance(0.06):
        system["effects"] = True
    return system


def _terms(draw, run, subject):
    """Few of them, so that neighbours often have just one reason to stay apart. At least one leaves a trace."""
    on_rows = run in ("per entity", "per pair")
    link = {"per pair": "target.", "per event": "who."}.get(run)
    effects = {
        f"write {draw.component()}": 12 * on_rows,
        f"write optional {draw.choice(VALUES)}": 2 * on_rows,
        f"write any {draw.component()}": 2,
        f"write {link}{draw.component()}": 6 * bool(link),
        f"write {subject}": 6 * (run == "per pair" and subject != "Bond"),
        f"write {draw.choice(RESOURCES)}": 3,
        f"send {draw.choice(EVENTS)}": 3,
        "commands": 2,
    }
    inputs = {
        f"read {draw.component()}": 6 * on_rows,
        f"read optional {draw.choice(VALUES + TAGS)}": 2 * on_rows,
        f"{draw.choice(['targets', 'sources'])} {subject or draw.choice(RELATIONS)}": on_rows,
        f"read any {draw.component()}": 3,
        f"read {link}{draw.component()}": 12 * bool(link),
        f"read {draw.choice(RESOURCES)}": 2,
        f"read {draw.choice(QUERIES)}": 1,
        "read Nearby": 3,
        f"receive {draw.choice(EVENTS)}": 1.5 * (run != "per event"),
        "target": 4 * (subject in RELATIONS),
        "time": 2,
    }
    drawn = [
        *draw.choices(list(effects), list(effects.values()), k=draw.choice([1, 1, 2])),
        *draw.choices(list(inputs), list(inputs.values()), k=draw.randint(0, 3)),
        *([f"read {subject}"] if subject else []),
    ]
    return _without_clashes(drawn)


def _without_clashes(terms):
    """Drops a term that repeats an earlier one, or writes the same component in a second way."""
    kept = {}
    for term in terms:
        verb, _, rest = term.replace("optional ", "").partition(" ")
        name = rest.replace(".", " ").split()[-1:]
        if verb == "write" and any(other.startswith("write") and other.endswith(name[0]) for other in kept.values()):
            continue
        kept.setdefault(rest if verb in ("read", "write") else term, term)
    return list(kept.values())
