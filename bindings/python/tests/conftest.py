import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def program(root):
    return os.environ.get("MINMAXER", root / "target/debug/minmaxer")


@pytest.fixture
def cli(program):
    """Runs `minmaxer wars ... --json`."""
    return lambda *words: json.loads(subprocess.check_output([program, "wars", *map(str, words), "--json"]))
