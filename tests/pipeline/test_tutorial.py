"""docs/tutorial.md, followed from top to bottom, prints what the page and the README show.

An `sh` block is run, and the `text` block after it is its output, with `...` for any text that is
left out. Every other block is a file, named by the comment on its first line.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass

import pytest

from tests.support.harness import COMMAND, REPOSITORY

# The page's two programs, as this checkout and this environment have them.
PROGRAMS = f"""
statusflow() {{ {shlex.join(COMMAND)} "$@"; }}
python() {{ {shlex.quote(sys.executable)} "$@"; }}
"""


@dataclass(frozen=True)
class Step:
    commands: str
    shown: str
    printed: str


def code_blocks(page):
    """Each fenced block's language and text, in order."""
    text = (REPOSITORY / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w*)\n(.*?)^```$", text, re.S | re.M)


def run_in_shell(commands, folder):
    result = subprocess.run(
        ["sh", "-e", "-c", PROGRAMS + commands],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(REPOSITORY)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{commands}\n{result.stderr}"
    return result.stdout


def assert_shows(shown, printed):
    checker, printed = doctest.OutputChecker(), printed.lstrip("\n")
    is_match = checker.check_output(shown, printed, doctest.ELLIPSIS)
    assert is_match, f"The page shows:\n{shown}\nBut this was printed:\n{printed}"


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    folder, steps = tmp_path_factory.mktemp("tutorial"), []
    blocks = iter(code_blocks("docs/tutorial.md"))
    for language, text in blocks:
        if language == "sh":
            output_language, shown = next(blocks)
            assert output_language == "text", f"The page shows no output for:\n{text}"
            steps.append(Step(text, shown, run_in_shell(text, folder)))
        else:
            name = re.match(r"(?:#|--) (\w+\.\w+)\n", text)
            assert name, f"This block is neither a command nor a named file:\n{text}"
            (folder / name[1]).write_text(text, encoding="utf-8")
    return steps


def test_every_command_prints_what_the_tutorial_shows(steps):
    assert any(step.commands.startswith("statusflow run") for step in steps)
    for step in steps:
        assert_shows(step.shown, step.printed)


def test_readme_shows_the_summary_of_the_tutorials_first_run(steps):
    [shown] = [text for language, text in code_blocks("README.md") if language == "text"]
    first_run = next(step for step in steps if step.commands.startswith("statusflow run"))
    assert_shows(shown, first_run.printed)
