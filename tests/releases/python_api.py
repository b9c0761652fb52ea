"""Which of a release's functions and classes a later checkout has broken."""

from fnmatch import fnmatch

import griffe

PACKAGES = ("games", "scorepad")
# Only the server itself calls these, so they were never offered.
INTERNAL = """
    *.views *.forms *.consumers *.receivers *.admin *.apps *.urls *.routing *.demo *.management
    *.migrations games.web.lanes games.web.heartbeat games.bots.worker games.bots.pool
    games.coach.thinking games.live.relay games.live.crowding games.live.frames games.live.sight
    games.live.alarm scorepad.exchange.apart scorepad.exchange.process scorepad.exchange.memory
    scorepad.exchange.controls scorepad.exchange.importing scorepad.exchange.reading
"""
OFFERED_WITHIN = """
    games.web.views games.web.forms games.web.consumers scorepad.exchange.reading.read
"""


def _is_within(path, patterns):
    return any(fnmatch(path, name) or fnmatch(path, f"{name}.*") for name in patterns.split())


def _is_offered(path):
    return _is_within(path, OFFERED_WITHIN) or not _is_within(path, INTERNAL)


def _offered(module):
    for member in module.members.values():
        if member.is_alias:
            if member.is_exported and _is_offered(member.path):
                yield member
        elif member.is_module:
            yield from _offered(member)
        elif not member.is_attribute and member.is_public and _is_offered(member.path):
            yield member


def _load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    for package in PACKAGES:
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def _alone(member):
    """griffe compares the members of two objects, so each gets a module to itself."""
    holder = griffe.Module("offered")
    holder.members["it"] = member.final_target if member.is_alias else member
    return holder


def breaks(release, checkout):
    then, now = _load(release), _load(checkout)
    for package in PACKAGES:
        for member in _offered(then[package]):
            try:
                heir = _alone(now[member.path])
            except (KeyError, griffe.AliasResolutionError):
                yield f"{member.path}: gone"
                continue
            for breakage in griffe.find_breaking_changes(_alone(member), heir):
                if breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                    yield f"{breakage.obj.path}: {breakage.kind.value}"
