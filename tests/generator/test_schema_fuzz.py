"""However a schema is mangled, the loader gives a model or located errors, never another exception."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from swath.diagnostics import SchemaError
from swath.load import load_schema

SCHEMA = """\
name: game
bodies: systems.hpp
enums: {Mood: {values: [calm, alert]}, Layer: {flags: [player, enemy]}}
types:
  Range: &range {fields: {low: f32 = 0.5, high: u8 = 0x10}}
  Body: {cpp: "phys::Body<int>", include: [phys.hpp, <memory>], copy: false}
components:
  Position: {<<: *range, storage: sparse, doc: Where it is}
  Frozen:
  Rigid: {transient: true, fields: {body: Body}}
  Brain:
    fields:
      mood: Mood = calm
      sees: Layer = player | enemy
      home: vec3 = [0, 1, 0]
      pup: Prefab = Wolf
      name: string = "a b"
      spans: {type: list<Range>, count: 1, default: [[{low: 1}]]}
resources: {Mode: {fields: {paused: bool = no}}, Screen: {cpp: Screen, extern: true}}
events: {Damage: {fields: {victim: entity}}}
relations: {ChildOf: {fields: {ticks: u32}, targets: one, acyclic: true, on_target_despawn: despawn}}
prefabs:
  Wolf: {components: {Position: {low: 1}, Rigid: {}}}
  Alpha: {extends: Wolf, components: {Brain: {home: {x: 1}}}}
queries: {Players: {args: [entity, read optional Position], with: [Frozen]}}
systems:
  move: {args: [write Rigid, read Players, send Damage], without: [target of ChildOf], when: not Mode.paused}
  hurt: {run: per event Damage, args: [read Damage, write victim.Position, write Screen]}
  grow: {run: per pair ChildOf, order: targets_first, args: [write ChildOf, read target.Brain], changed: [Brain]}
  lose: {run: per removed Position, args: [entity, read Position, read any Brain]}
  boot: {run: once, args: [world, time], effects: true}
schedule:
  setup: {systems: [boot], run: first}
  physics: {systems: [move, flush], step: 1/50, max_steps: 4}
  rest: [hurt, grow, lose]
"""
TOKENS = re.findall(r"\w+|\W", SCHEMA)
WORDS = [token for token in TOKENS if token.isalnum()]
ODDITIES = ["", "~", "[]", "{}", "''", "' '", "[[a]]", "{a: b}", "*range", "1e999", "é", "\t", "\0", ".", "import"]

# Swapping words keeps the YAML valid, which is how most edits reach the later stages.
word_edits = st.tuples(
    st.sampled_from([index for index, token in enumerate(TOKENS) if token.isalnum()]),
    st.sampled_from(WORDS + ODDITIES),
)
any_edits = st.tuples(st.integers(0, len(TOKENS) - 1), st.sampled_from(TOKENS + ODDITIES) | st.text(max_size=3))


def test_the_unmangled_schema_loads(tmp_path):
    (tmp_path / "game.yaml").write_text(SCHEMA)
    assert len(load_schema(tmp_path / "game.yaml").systems) == 5


def test_a_mangled_schema_gives_a_model_or_located_errors(tmp_path):
    path = tmp_path / "game.yaml"

    @settings(max_examples=200, derandomize=True, deadline=None, database=None)
    @given(st.lists(word_edits, max_size=6), st.lists(any_edits, max_size=1))
    def check(words, others):
        edits = dict(words + others)
        path.write_text("".join(edits.get(index, token) for index, token in enumerate(TOKENS)), encoding="utf-8")
        try:
            lines = []
            load_schema(path)
        except SchemaError as error:
            lines = str(error).split("\n")
        assert all(re.fullmatch(r".*game\.yaml:[1-9]\d*:[1-9]\d*: error: \S.*", line) for line in lines)

    check()
