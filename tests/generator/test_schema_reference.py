"""docs/schema.md agrees with the loader."""

import re
from pathlib import Path

import pytest

from swath.load import load_schema
from swath.parse import grammar

REFERENCE = (Path(__file__).parents[2] / "docs/schema.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_loads(tmp_path, example):
    path = tmp_path / "game.yaml"
    path.write_text(example if example.startswith("name:") else f"name: game\n{example}")
    assert load_schema(path).name == "game"


def test_every_key_and_term_is_described():
    words = {*grammar.TOP_LEVEL_KEYS, *grammar.FIELD_KEYS, *grammar.BARE_TERMS, *grammar.SUBJECT_TERMS}
    words.update(key for section in grammar.SECTIONS.values() for key in section.keys)
    assert not words.difference(re.findall(r"`(\w+)", REFERENCE))
