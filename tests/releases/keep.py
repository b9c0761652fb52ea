"""Keep a sample of what this release stores: `python -m tests.releases.keep`, once, at release."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def manage(folder, *arguments):
    """Run a command on the SQLite database in `folder`, and return what it prints."""
    environment = {**os.environ, "RUMMY_DATA_DIR": str(folder), "PYTHONUTF8": "1"}
    for name in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE"):
        environment.pop(name, None)
    command = [sys.executable, "manage.py", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def inside(folder, function, *arguments):
    """Call a function of `contents` in a process that uses that database."""
    call = f"contents.{function}(*{arguments!r})"
    code = f"import json; from tests.releases import contents; print(json.dumps({call}))"
    return json.loads(manage(folder, "shell", "--verbosity=0", "--command", code))


def everything(folder, token):
    contents = inside(folder, "read")
    if token:
        contents |= {"token": token, "its_tables": inside(folder, "tables_of", token)}
    tables = [manage(folder, "standings", "--league", name) for name in contents["leagues"]]
    return {**contents, "standings": [list(csv.DictReader(text.splitlines())) for text in tables]}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    sheet = ROOT / "tests/scorepad/exchange/sheets/persian.csv"
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo")
        manage(folder, "import_games", sheet, "--league", "باشگاه")
        token = inside(folder, "add_more")
        manage(folder, "backup", HERE / f"{version}.zip")
        contents = everything(folder, token)
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
    (HERE / f"{version}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
