"""The files that the manual tells a host to install, as they stand.

tests/browser/test_operating.py plays through Caddy and nginx.
"""

import re
from types import SimpleNamespace

import pytest
import yaml

from rummy_site import environment
from tests.support import nginx
from tests.support.caddy import CADDYFILE
from tests.support.installation import fetch
from tests.support.programs import needed
from tests.support.server import HOST, ROOT


@pytest.mark.slow
def test_nginx_starts_with_no_certificate_and_shows_certbots_proof_before_and_after():
    needed("nginx", "/usr/sbin/nginx")
    with nginx.Nginx() as proxy:
        plain, proof = SimpleNamespace(port=proxy.plain_port), ".well-known/acme-challenge/token"
        (proxy.folder / proof).parent.mkdir(parents=True)
        (proxy.folder / proof).write_text("ours")
        assert fetch(plain, f"/{proof}", Host=HOST).body == b"ours"
        proxy.stop()
        proxy.add_https(plain)
        proxy.start()
        assert fetch(plain, f"/{proof}", Host=HOST).body == b"ours"
        assert fetch(plain, "/pad/", Host=HOST).headers["Location"] == f"{proxy.url}/pad/"


def test_compose_passes_on_every_setting_and_publishes_only_caddy():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    settings = {name for name in environment.known if re.match(r"RUMMY_|\w+_URL", name)}
    assert "EMAIL_URL" in settings
    assert settings - set(services["app"]["environment"]) == {"RUMMY_DEBUG"}
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert ROOT / services["caddy"]["volumes"][0].split(":")[0] == CADDYFILE
    assert set(re.findall(r"{\$(\w+)", CADDYFILE.read_text())) == set(
        services["caddy"]["environment"]
    )
