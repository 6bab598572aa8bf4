"""The guard against a wrong plan: random worlds must run the same tuned as plain, on any threads.

`SWATH_PLAN_SEEDS="2 3 4" pytest tests/plans` tries other schemas. Odd seeds have dormancy.
"""

import json
import os
from pathlib import Path
from unittest import mock

import pytest
from random_schema import bodies_of, random_schedule, random_schema

from swath.load import load_schema
from swath.render import render_world

SEEDS = [int(seed) for seed in os.environ.get("SWATH_PLAN_SEEDS", "1").split()]
SYSTEMS = 90
SCHEDULES = 4

# Loops mention no schedule, so each program takes them from one library, and brings only the files that hold its plan.
CMAKE = f"""
cmake_minimum_required(VERSION 3.21)
project(plans CXX)
find_package(swath REQUIRED)
swath_add_world(world SCHEMA fuzz.yaml)
target_include_directories(world PUBLIC "{Path(__file__).parent}")
add_library(compare OBJECT "{Path(__file__).with_name("compare.cpp")}")
target_link_libraries(compare PUBLIC world)
file(GLOB plans CONFIGURE_DEPENDS RELATIVE "${{CMAKE_SOURCE_DIR}}" plan_*)
foreach(plan IN LISTS plans)
  file(GLOB sources ${{plan}}/fuzz/world.cpp ${{plan}}/fuzz/dormancy.cpp)
  add_executable(${{plan}} ${{sources}})
  target_link_libraries(${{plan}} PRIVATE compare)
endforeach()
"""


class RandomWorld:
    def __init__(self, project, seed):
        self.project, self.schema = project, random_schema(seed, SYSTEMS)
        project.write({"CMakeLists.txt": CMAKE, "systems.hpp": bodies_of(self.schema)})
        self.unscheduled = self._load("fuzz.yaml")
        self._load("fuzz.yaml", schedule=random_schedule(0, self.unscheduled))
        project.configure(CMAKE_BUILD_TYPE="Release", CMAKE_CXX_FLAGS_RELEASE="")

    def differences(self, name, schedule_seed):
        model = self._load(f"{name}.yaml", schedule=random_schedule(schedule_seed, self.unscheduled))
        self.project.write({f"plan_{name}/{path}": text for path, text in render_world(model).items()})
        self.project.configure(CMAKE_BUILD_TYPE="Release", CMAKE_CXX_FLAGS_RELEASE="")
        self.project.build(f"plan_{name}")
        return self.project.output_of(f"plan_{name}")

    def _load(self, name, **sections):
        self.project.write({name: json.dumps(self.schema | sections, indent=1)})
        return load_schema(self.project.source / name)


@pytest.fixture(scope="module", params=SEEDS)
def world(request, new_project):
    return RandomWorld(new_project(), request.param)


@pytest.mark.parametrize("schedule", range(SCHEDULES))
def test_every_way_of_running_gives_the_same_world(world, schedule):
    assert world.differences(schedule, schedule) == ""


def test_a_planner_that_overlooks_conflicts_is_caught(world):
    with mock.patch("swath.plan._conflict", return_value=None):
        assert "tuned differs from plain" in world.differences("wrong", 0)
