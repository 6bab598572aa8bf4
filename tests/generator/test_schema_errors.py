"""Rejected schemas beside their diagnostics. `»` marks where each error points, and no other error may appear."""

from pathlib import Path

import pytest

from swath.diagnostics import SchemaError
from swath.load import load_schema

# Imported by every case, so that each holds only its mistake.
LIBRARY = """
enums:
  Mood: {values: [calm, alert]}
  Layer: {flags: [player, enemy]}
types:
  Range: {fields: {low: f32, high: f32}}
  Texture: {cpp: gfx::Texture}
  Handle: {cpp: phys::Handle, copy: false}
  Handles: {fields: {all: list<Handle>}}
components:
  Position: {fields: {x: f32, y: f32}}
  Frozen:
  Sprite: {cpp: gfx::Sprite}
  Rigid: {transient: true, fields: {mass: f32, bodies: Handles}}
resources:
  Mode: {fields: {paused: bool, level: u8}}
events:
  Damage: {fields: {victim: entity, amount: f32}}
relations:
  Hunting: {fields: {ticks: u32}}
  ChildOf: {acyclic: true}
queries:
  Bodies: {args: [read Rigid]}
"""


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def errors_of(path):
    with pytest.raises(SchemaError) as caught:
        load_schema(Path(path))
    return str(caught.value).splitlines()


def assert_rejected(marked, *fragments):
    Path("library.yaml").write_text(LIBRARY)
    Path("game.yaml").write_text(marked.replace("»", ""), encoding="utf-8")
    places = []
    for number, line in enumerate(marked.split("\n"), 1):
        parts = line.split("»")
        places += [f"game.yaml:{number}:{len(''.join(parts[:end])) + 1}" for end in range(1, len(parts))]
    errors = errors_of("game.yaml")
    assert [error.partition(": error: ")[0] for error in errors] == places, errors
    for error, fragment in zip(errors, fragments, strict=True):
        assert fragment in error


def assert_rejected_with_library(marked, *fragments):
    assert_rejected(f"name: game\nimport: library.yaml\n{marked}\n", *fragments)


def table(cases):
    return pytest.mark.parametrize(("text", "message"), cases, ids=[text[:60] for text, _ in cases])


def numbered(pattern, count):
    return ", ".join(pattern.replace("#", str(number)) for number in range(count))


@table(
    [
        ("»", "the file is empty"),
        ("»# only a comment", "the file is empty"),
        ("»{}", "the schema is empty"),
        ("»- name: game", "expected a mapping for the schema, found a list"),
        ("»systems: {s: {args: [read Position]}}", "no name; add one, such as 'name: game', or if this is a module"),
        ("name: game\n---\n»name: other", "one YAML document"),
        ("name: game\n»name: other", "duplicate key 'name'; the first is on line 1"),
        ("name: game\ncomponents:\n»\tTag: {}", "indent with spaces"),
        ("name: game\ncomponents:\n  A: {}\n »B: {}", "check the indentation"),
        ("name: game\ncomponents: {A: {}\n»systems: {}", "from line 2 on"),
        ("name:»\u00a0game\nbodies: a.hpp", "no-break space"),
        ("»```yaml\nname: game\n```", "remove the Markdown fence"),
        ("name: game\n»\x00", "save the file as UTF-8"),
        ("name: game\ncomponents: »*other", "unknown anchor 'other'"),
        ("name: game\ncomponents: &self {A: »*self}", "never inside it"),
        ("name: game\ncomponents: {<<: »Tag}", "'<<' merges mappings"),
        ("name: game\ncomponents: {»[A]: {}}", "a key must be a name"),
        ("name: game\ncomponents: »!include more.yaml", "as a tag"),
        ("name: game\nx: " + "[" * 64 + "»" + "[" * 100_000, "nested more than 64 levels"),
        ("name: game\n»component: {A: }\nsystems: {s: {args: [read A]}}", "did you mean 'components'?"),
        ("name: game\ncomponents: »[A]\nsystems: {s: {args: [read A]}}", "found a list"),
        ("name: game\ntypes: {A: }\n»types: {B: {fields: {a: A}}, C: {fields: {b: B}}}", "duplicate key 'types'"),
        ("name: game\nimport: »librar.yaml\nsystems: {s: {args: [read Position]}}", "did you mean 'library.yaml'?"),
        ("name: game\nimport: ».", "cannot read '.'"),
        ("name: game\nimport: »game.yaml", "import cycle: game.yaml -> game.yaml"),
        ("name: game\nbodies: »a.hpp;b.hpp", "not a plain path"),
        ("name: game\nbodies: »${HOME}/a.hpp", "not a plain path"),
        ('name: game\nbodies: »"a.hpp\\n#define x"', "'a.hpp\\n#define x' is not a plain path"),
        *((f"name: »{name}", "global namespace") for name in ("std", "swath", "main", "time", "index", "logf")),
        ("name: »my-game", "use ASCII letters"),
        ("name: »linux", "a macro"),
        ("name: Game\nresources: {»Game: }", "the schema's own name"),
    ]
)
def test_a_bad_file_gets_one_located_error(text, message):
    assert_rejected(text, message)


@table(
    [
        ("»x:f32", "put a space after the colon: 'x: f32'"),
        ("x: f32, »y", "field 'y' has no type"),
        ("»x: {default: 1}", "field 'x' has no type"),
        ("x: f32, »x: f64", "duplicate key 'x'"),
        ("x: »float", "did you mean 'f32'?"),
        ("x: »std::uint8_t", "did you mean 'u8'?"),
        ("x: list<»Rnage>", "did you mean 'Range'?"),
        ("x: »vector<f32>", "write a list as list<f32>"),
        ('x: »"f32[4]"', "{type: f32, count: 4}"),
        ("x: f32»[4]", "{type: f32, count: 4}"),
        ("x: »100", "the type comes first"),
        ("x: »Position", "is a component, which a field cannot hold"),
        ("x: »Prefab", "once 'prefabs' declares one"),
        ("x: {»typ: f32}", "did you mean 'type'?"),
        ("x: {type: f32, count: »0}", "expected 1 to 1048576"),
        ("x: u8 = »256", "expected 0 to 255"),
        ("x: u32 = »-1", "out of range"),
        ("x: i64 = »9223372036854775808", "out of range"),
        ("x: i32 = »1e999999", "out of range"),
        ("x: i32 = »1.5", "expected a whole number"),
        ("x: i32 = »010", "could be octal or decimal"),
        ("x: f32 = »1e39", "out of range for f32"),
        ("x: f32 = »1e-60", "out of range for f32"),
        ("x: f64 = »1e309", "out of range for f64"),
        ("x: f32 = »1/0", "divides by zero"),
        ("x: f32 = »fast", "expected a number"),
        ("x: »f32 = 1,5", "a comma ends a value"),
        ("x: f32 =»", "the default after '=' is missing"),
        ("x: bool = »maybe", "expected true or false"),
        ("x: Mood = »clam", "did you mean 'calm'?"),
        ("x: Layer = »player | enemi", "did you mean 'enemy'?"),
        ("x: entity = »3", "an entity takes no value"),
        ("x: Texture = »grass", "'Texture' is opaque"),
        ("x: vec3 = »1", "expected a list of 3 values"),
        ("x: vec3 = »[0, 1, 0]", "quote the whole 'type = default'"),
        ('x: "vec3 = [0, »up, 0]"', "expected a number"),
        ('x: »string = "a, b, c"', "a comma ends a value"),
        ("x: {type: vec3, default: »[0, 1]}", "expected a list of 3 values in [ ], found 2"),
        ("x: {type: vec2, default: {»z: 1}}", "expected 'x' or 'y'"),
        ("x: {type: u8, count: 2, default: »[1, 2, 3]}", "found 3"),
        ("x: {type: Range, default: {»lo: 1}}", "did you mean 'low'?"),
        ("x: {type: f32 = 1, »default: 2}", "keep one of them"),
        ("»x: Handle", "holds the move-only 'Handle'; add 'transient: true'"),
        ("»x: list<Handles>", "holds the move-only 'Handles'"),
        *((f"»{name}: f32", "a C++ keyword") for name in ("class", "and", "default", "co_await")),
        *((f"»{name}: f32", "a macro") for name in ("errno", "linux", "NULL", "EDOM", "INT8_MAX", "M_PI", "assert")),
        *((f"»{name}: f32", "C++ reserves") for name in ("_X", "a__b")),
        *((f"»{name}: f32", "use ASCII letters") for name in ("größe", "2d", "max hp")),
        (f"»{'x' * 129}: f32", "the limit is 128 characters"),
        (numbered("f#: u8", 1024) + ", »x: u8", "too many fields"),
    ]
)
def test_a_bad_field_gets_one_located_error(text, message):
    assert_rejected_with_library(f"components: {{C: {{fields: {{{text}}}}}}}", message)


@table(
    [
        ("components:\n  C: {»x: f32}\nsystems: {s: {args: [write C]}}", "fields go under 'fields:'"),
        ("components:\n  C: {»feilds: {x: f32}}\nprefabs: {P: {components: {C: {x: 1}}}}", "did you mean 'fields'?"),
        ("components:\n  C: {fields: {x: »real}}\nprefabs: {P: {components: {C: {x: 1}}}}", "unknown type 'real'"),
        ("components:\n  C:\n    fields:\n      »x:f32", "put a space after the colon"),
        ("components:\n  C:\n    fields:\n      x: f32\n      »y:f32\n      z: f32", "put a space after the colon"),
        ('components:\n  C:\n    fields:\n      x: string = »"a # b"', "cut short"),
        ("components:\n  C:\n    fields:\n      x: Range = {low»: 1}", "quote the whole 'type = default'"),
        ("components: {C: {storage: »spares}}", "did you mean 'sparse'?"),
        ("components: {C: {doc: »Slow, steady}}", "a comma ends a value"),
        ('components: {C: {»doc: "a\\0b"}}', "control character"),
        ('components: {Tag:, C: {doc: »"\\ud800"}}', "surrogate"),
        ("components: {»C: {cpp: A, copy: false}}", "is move-only; add 'transient: true'"),
        ("components: {»C: {cpp: '::gfx::Sprite'}}", "are both the C++ type"),
        ("components: {C: {»include: a.hpp}}", "'include' needs 'cpp'"),
        ("components: {C: {cpp: A, include: »'a\".hpp'}}", "not a plain path"),
        ("components: {C: {cpp: »std::tuple<int, float, int>}}", "a comma ends a value"),
        *(
            (f"types: {{T: {{cpp: »'{cpp}'}}}}", "not a plain C++ type name")
            for cpp in ("A; int x", "A // b", "A /* b */", "struct {}", "A<int", "A, B", "A&", "A()", "const A", "void")
        ),
        ("components: {»C: {fields: {x: {type: f64, count: 1000000}}}}", "the limit is 4 MiB"),
        *((f"components: {{»{name}: }}", "used by the generated code") for name in ("World", "Phase", "std")),
        ("components: {»vec3: }", "a built-in field type"),
        ("components: {»alloca: }", "a macro"),
        ("components: {»Range: }", "already declared as a type at library.yaml:6:3"),
        ("components: {»Position: }", "already declared as a component"),
        ("components: {" + numbered("C#: ", 4092) + ", »Last: }", "too many components; the limit is 4096"),
        ("types: {A: {fields: {b: B}}, B: {fields: {»all: list<A>}}}", "contains itself: 'A' -> 'B' -> 'A'"),
        ("types: {A: {fields: {»a: {type: A, default: {a: {}}}}}}", "contains itself"),
        ("enums: {»E: {values: []}}", "enum 'E' is empty"),
        ("enums: {E: {values: [a], »flags: true}}", "not both"),
        ("enums: {E: {values: [a, »a]}}", "duplicate value 'a'"),
        ("enums: {E: {values: [»new]}}", "a C++ keyword"),
        ("enums: {E: {flags: [" + numbered("f#", 64) + ", »last]}}", "too many flags"),
        ("resources: {R: {»extern: true}}", "'extern' needs 'cpp'"),
        ("events: {E: {»cpp: A}}", "events cannot be opaque"),
        ("events: {E: {fields: {»x: Handle}}}", "only a transient component or resource"),
        ("relations: {R: {targets: »1}}", "expected 'many' or 'one'"),
        ("prefabs: {P: {components: {»Positon: {}}}}", "did you mean 'Position'?"),
        ("prefabs: {P: {components: {»Mode: {}}}}", "'Mode' is a resource; expected a component"),
        ("prefabs: {P: {components: {Position: {»z: 1}}}}", "'Position' has no field 'z'"),
        ("prefabs: {P: {components: {Position: »[1, 2]}}}", "expected a mapping of the fields"),
        ("prefabs: {P: {components: {Sprite: »{x: 1}}}}", "is opaque"),
        ("prefabs: {P: {components: {Rigid: {bodies: »{all: [{}]}}}}}", "is move-only"),
        ("prefabs: {P: {extends: »Wolf}}", "unknown prefab 'Wolf'"),
        ("prefabs: {A: {extends: B}, B: {»extends: A}}", "extends itself: 'A' -> 'B' -> 'A'"),
        ("prefabs: {A: , B: , C: {extends: [A, »B]}}", "only one other"),
        ("queries: {Q: {args: [»write Position]}}", "a query cannot take 'write Position'"),
        ("queries: {Q: {args: [»read Mode]}}", "a query cannot take"),
        ("queries: {Q: {args: [entity, »entity]}}", "repeats"),
        ("systems: {»flush: }", "applying commands"),
        ("systems: {»delete: }", "a C++ keyword"),
        ("systems:\n  s:\n    args: »read Position, time", "put a list in brackets: '[read Position, time]'"),
        ("systems: {" + numbered("s#: {changed: Hunting}", 64) + ", »s: {added: Hunting}}", "the limit is 64"),
    ]
)
def test_a_bad_declaration_gets_one_located_error(text, message):
    assert_rejected_with_library(text, message)


@table(
    [
        ("args: [read »Positon]", "did you mean 'Position'?"),
        ("args: [»raed Position]", "did you mean 'read Position'?"),
        ("args: [»Position]", "did you mean 'read Position' or 'write Position'?"),
        ("args: [»command]", "did you mean 'commands'?"),
        ("args: [»read Position time]", "with commas between them"),
        ("args: [»without Frozen]", "'without: [Frozen]'"),
        ("args: [»read: Position]", "without colons"),
        ("args: »read Position, write Sprite", "a comma ends a value"),
        ("args: [read »Position.x]", "drop '.x'"),
        ("args: [read »Range]", "'Range' is a type"),
        ("args: [read optional »Mode]", "'Mode' is a resource; expected a component"),
        ("args: [send »Position]", "expected an event"),
        ("args: [»write Frozen]", "'with: [Frozen]'"),
        ("args: [»write any Frozen]", "no fields to write"),
        ("args: [»write Bodies]", "a query only reads"),
        ("args: [»read Damage]", "'run: per event Damage'"),
        ("args: [»read Hunting]", "'run: per pair Hunting'"),
        ("args: [»target]", "'per pair' or 'per removed'"),
        ("args: [»read target.Position]", "'per pair' or 'per event'"),
        ("args: [»world]", "runs 'once'"),
        ("args: [read Position, »write Position]", "keep the 'write'"),
        ("args: [read Position, »read optional Position]", "repeats 'read Position'"),
        ("args: [read any Position, »write any Position]", "repeats 'read any Position'"),
        ("args: [time, »time]", "'time' repeats 'time'"),
        ("args: [write Position, »write any Position]", "could overwrite each other"),
        ("args: [write Rigid, »read any Rigid]", "needs a copy of 'Rigid'"),
        ("args: [write Rigid, »read Bodies]", "needs a copy of 'Rigid'"),
        ("args: [»read Position], without: Position", "contradicts"),
        ("with: [Frozen], without: [»Frozen]", "already in 'with'"),
        ("any_of: [Frozen, »Frozen]", "already in 'any_of'"),
        ("with: [target of »Frozen]", "expected a relation"),
        ("with: [»not Frozen]", "'target of R'"),
        ("changed: [»Mode]", "expected a component or relation"),
        ("added: [Frozen, »Frozen]", "already in 'added'"),
        ("run: »per pairs Hunting, args: [target]", "did you mean 'per pair'?"),
        ("run: »per pair", "and one relation"),
        ("run: »manual", "belongs on a phase"),
        ("run: per event »Position, args: [write victim.Position]", "expected an event"),
        ("run: per pair Hunting, args: [write optional Position, »write target.Position]", "overwrite each other"),
        ("run: per pair Hunting, args: [write Rigid, »read target.Rigid]", "needs a copy of 'Rigid'"),
        ("run: per pair Hunting, args: [»read source.Position]", "only 'target'"),
        ("run: per pair ChildOf, args: [»write ChildOf]", "no fields to write"),
        ("run: per pair Hunting, »order: targets_first", "add 'acyclic: true' to 'Hunting'"),
        ("»order: targets_first", "add 'run: per pair R'"),
        ("run: per event Damage, args: [»write Damage]", "use 'read Damage'"),
        ("run: per event Damage, args: [»read victm.Position]", "did you mean 'victim'?"),
        ("run: per event Damage, args: [»read amount.Position]", "needs an entity field 'amount'"),
        ("run: per event Damage, args: [»entity]", "set 'run'"),
        ("run: per event Damage, »with: [Frozen]", "'with' needs a system that runs 'per entity' or 'per pair'"),
        ("run: per removed Frozen, args: [»read Position]", "use 'read any Position'"),
        ("run: per removed Frozen, args: [»target]", "needs a relation"),
        ("run: per removed Position, args: [»write Position]", "use 'read Position'"),
        ("run: once, args: [»write Position]", "use 'write any Position'"),
        ("run: once, »changed: [Position]", "'changed' needs a system"),
        ("run: once, args: [world, »read any Position]", "cannot go with 'world'"),
        ("when: »paused", "as in 'Mode.playing'"),
        ("when: »!Mode.paused ", "write 'not'"),
        ("when: not »Mode.pause", "did you mean 'paused'?"),
        ("when: »Mode.level", "no bool field 'level'"),
        ("when: »Position.x", "expected a resource"),
        ("effects: »[Mode]", "expected true or false"),
    ]
)
def test_a_bad_system_gets_one_located_error(text, message):
    assert_rejected_with_library(f"systems: {{s: {{{text}}}}}", message)


@table(
    [
        ("p: [move, »move]", "already in phase 'p'"),
        ("p: [move], q: [»move]", "already in phase 'p'"),
        ("p: [»mvoe]", "did you mean 'move'?"),
        ("p: {systems: [move], step: »0}", "a positive number of seconds"),
        ("p: {systems: [move], step: »inf}", "a positive number of seconds"),
        ("p: {systems: [move], step: »20ms}", "expected a number"),
        ("p: {systems: [move], step: 1/50, max_steps: »0}", "out of range"),
        ("p: {systems: [move], »max_steps: 2}", "limits a fixed step"),
        ("p: {systems: [move], »step: 1/50, run: first}", "remove 'step' or 'run'"),
        ("p: {systems: [move], run: »once}", "expected 'first' or 'manual'"),
        ("»default: [move]", "a C++ keyword"),
    ]
)
def test_a_bad_phase_gets_one_located_error(text, message):
    assert_rejected_with_library(f"systems: {{move: }}\nschedule: {{{text}}}", message)


def test_mistakes_of_every_stage_come_together_in_file_order():
    assert_rejected_with_library(
        "schedule: {p: [a]}\n"
        "systems:\n"
        "  a: {args: [time, »time, read »Speeed]}\n"
        "  »b: {}\n"
        "resources: {»R: {cpp: gfx::Sprite}}\n"
        "components: {Speed: {fields: {»class: u8 = »300}}}",
        *("repeats", "did you mean 'Speed'?", "is in no phase", "both the C++ type", "keyword", "out of range"),
    )


def test_a_filter_that_excludes_what_a_system_waits_for_is_refused():
    assert_rejected_with_library(
        "systems:\n  »a: {changed: Position, without: Position}\n  »b: {run: per pair Hunting, without: Hunting}",
        "both 'changed' and 'without'",
        "both 'run' and 'without'",
    )


def test_an_imported_module_is_named_by_a_path_that_opens():
    Path("world/parts").mkdir(parents=True)
    Path("world/game.yaml").write_text("name: game\nimport: parts/a.yaml\n")
    Path("world/parts/a.yaml").write_text("import: ../b.yaml\n")
    Path("world/b.yaml").write_text("name: b\nimport: parts/a.yaml\n")
    named, cycle = errors_of("world/game.yaml")
    assert named.startswith("world/b.yaml:1:1: error: an imported module takes no 'name'")
    assert cycle.startswith("world/b.yaml:2:9: error: import cycle: parts/a.yaml -> b.yaml -> parts/a.yaml")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (None, "game.yaml:1:1: error: cannot read 'game.yaml'"),
        ("name: game\n# 90°\n".encode("latin-1"), "game.yaml:2:5: error: cannot read this character"),
        (b"#" * (9 << 20), "game.yaml:1:1: error: the file is over 8 MiB"),
        (b'a: {b:}\nc: "\\U00110000"', "game.yaml:1:1: error: invalid YAML escape"),
    ],
    ids=["missing", "latin-1", "huge", "escape"],
)
def test_an_unreadable_file_gets_one_error(content, expected):
    if content:
        Path("game.yaml").write_bytes(content)
    (error,) = errors_of("game.yaml")
    assert error.startswith(expected)


@pytest.mark.parametrize("level", ["[*a#, *a#, *a#]", "{<<: [*a#, *a#, *a#]}"])
def test_an_alias_bomb_is_refused(level):
    levels = (f"a{n + 1}: &a{n + 1} {level.replace('#', str(n))}\n" for n in range(40))
    Path("game.yaml").write_text("a0: &a0 {x: y}\n" + "".join(levels))
    (error,) = errors_of("game.yaml")
    assert "more than 1000000 YAML nodes" in error


def test_long_chains_of_types_and_imports_are_refused_without_recursing():
    types = "".join(f"  T{n}: {{fields: {{next: T{n + 1}}}}}\n" for n in range(2000))
    Path("game.yaml").write_text(f"name: game\ntypes:\n{types}  T2000:\n")
    assert all("nested more than 32 deep" in error for error in errors_of("game.yaml"))

    for n in range(70):
        Path(f"{n}.yaml").write_text(f"import: {n + 1}.yaml\n" + "name: game" * (n == 0))
    (error,) = errors_of("0.yaml")
    assert "too many imports" in error


def test_a_flood_of_errors_is_cut_off():
    Path("game.yaml").write_text(f"name: game\ncomponents: {{{numbered('bad-#: ', 3000)}}}")
    errors = errors_of("game.yaml")
    assert len(errors) == 1001
    assert "too many errors" in errors[-1]
