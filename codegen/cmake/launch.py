"""Runs the Swath package in a given folder, installed or not: `launch.py PACKAGE ARGUMENT...`.

Putting the folder's parent on the path would also expose its neighbours, which may belong to another Python.
"""

import importlib.machinery
import importlib.util
import runpy
import sys
from pathlib import Path

package = Path(sys.argv.pop(1))
loader = importlib.machinery.SourceFileLoader("swath", str(package / "__init__.py"))
spec = importlib.machinery.ModuleSpec("swath", loader, origin=loader.path)
spec.submodule_search_locations = [str(package)]
sys.modules["swath"] = importlib.util.module_from_spec(spec)
loader.exec_module(sys.modules["swath"])
runpy.run_module("swath", run_name="__main__")
