"""The linters of static/ notice what the oldest supported browsers lack."""

import json
import subprocess

import pytest

from rummy_site.static_files import trimmed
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
    command = [program, "--no-color", "--stdin", "--stdin-filename", file]
    done = subprocess.run(
        command, input="\n".join(lines), cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    report = done.stdout + done.stderr
    assert done.returncode != 0
    assert [line for at, line in enumerate(lines, 1) if f"  {at}:" not in report] == [], report


TOKENS = """
const { tokenize } = require("espree");
const read = (text) => tokenize(text, { ecmaVersion: "latest", loc: true });
const sources = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(sources.flatMap(read).map((t) => [t.loc.start.line, t.value])));
"""


def test_trimming_a_script_changes_none_of_its_tokens_or_their_lines():
    needed(f"{ROOT}/node_modules/.bin/eslint", "eslint")

    def tokens(sources):
        command = ["node", "--input-type=commonjs", "--eval", TOKENS]
        return subprocess.check_output(command, input=json.dumps(sources).encode(), cwd=ROOT)

    sources = [path.read_text("utf-8") for path in (ROOT / "static/js").rglob("*.js")]
    assert tokens(sources) == tokens([*map(trimmed, sources)]) != b"[]\n"
