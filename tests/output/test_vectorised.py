"""Reads the machine code that a user's Release build makes of each loop."""

import json
import re
import shlex

from swath.load import load_schema

BUILDS = {"run_baseline": r"\b{}p[sd] .*%xmm", "run_avx2": r"\bv{}p[sd] .*%ymm"}


def scalar_loops(project, compiler, schema, operation):
    """The builds of each system that never apply `operation` to a whole register of numbers."""
    lines = ["cmake_minimum_required(VERSION 3.21)", "project(game CXX)", "find_package(swath REQUIRED)"]
    project.write({"CMakeLists.txt": "\n".join([*lines, f'swath_add_world(world SCHEMA "{schema}")'])})
    project.configure(CMAKE_BUILD_TYPE="Release", CMAKE_CXX_COMPILER=compiler)
    commands = json.loads((project.binary / "compile_commands.json").read_text())
    (command,) = (entry["command"] for entry in commands if "/loops/" in entry["file"])
    project.run(*shlex.split(command), "-o", "loops.o")
    listing = project.run("objdump", "--disassemble", "loops.o")
    functions = re.findall(r"^\w+ <_ZN5swath4core\d+(run_baseline|run_avx2)I(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
    return {
        (system.name, build)
        for system in load_schema(schema).systems
        for build, instruction in BUILDS.items()
        if not any(
            re.search(instruction.format(operation), code)
            for found, mangled, code in functions
            if found == build and re.search(rf"\d{system.name}_kernel", mangled)
        )
    }


def test_every_loop_of_the_frame_is_vectorised(project, compiler, checkout):
    assert scalar_loops(project, compiler, checkout / "schema/frame/frame.yaml", "mul") == set()


def test_ordinary_bodies_are_vectorised_unless_they_call_out(project, compiler, checkout):
    scalar = scalar_loops(project, compiler, checkout / "tests/output/ordinary/ordinary.yaml", "div")
    assert scalar == {("calling_out", build) for build in BUILDS}
