import json

import pytest

from .keep import HERE, everything, inside, manage


def holds(now, then):
    """Whether all that was there still is. A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
@pytest.mark.slow
def test_what_a_release_stored_opens_whole_and_plays_on(version, tmp_path):
    manage(tmp_path, "restore", HERE / f"{version}.zip")
    manage(tmp_path, "migrate")
    kept = json.loads((HERE / f"{version}.json").read_text("utf-8"))
    now = everything(tmp_path, kept.get("token"))
    for part, then in kept.items():
        assert holds(now[part], then), part
    used = inside(tmp_path, "use")
    assert (used["status"], used["stored"]) == ("finished", used["replayed"])
    assert set(used["pages"]) == {200}
