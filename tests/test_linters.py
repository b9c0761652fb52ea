"""The linters of static/ notice what the oldest supported browsers lack."""

import subprocess

import pytest

from tests.support.programs import needed
from tests.support.server import ROOT

pytestmark = pytest.mark.slow

STYLES = (
    "a { mask: none; }",
    'a::after { content: "✓" / ""; }',
    'a::after { content: var(--sign) / ""; }',
    "a { text-decoration: underline 2px; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { user-select: none; }",
)
SCRIPTS = (
    "[].toSorted();",
    "Object.groupBy([], String);",
    "/(?<=a)b/.test('');",
    "new OffscreenCanvas(1, 1);",
    "misspelt();",
)


@pytest.mark.parametrize(
    ("linter", "file", "lines"),
    [("stylelint", "static/css/new.css", STYLES), ("eslint", "static/js/new.js", SCRIPTS)],
)
def test_each_faulty_line_is_reported(linter, file, lines):
    program = needed(f"{ROOT}/node_modules/.bin/{linter}", linter)
    command = [program, "--stdin", "--stdin-filename", file]
    done = subprocess.run(
        command, input="\n".join(lines), cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    report = done.stdout + done.stderr
    assert done.returncode != 0
    assert [line for at, line in enumerate(lines, 1) if f"  {at}:" not in report] == [], report
