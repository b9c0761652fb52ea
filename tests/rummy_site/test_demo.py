import io

import pytest
from django.core.management import call_command


@pytest.mark.django_db(transaction=True)
def test_each_sample_opens_by_its_printed_path(client):
    out = io.StringIO()
    call_command("demo", stdout=out)
    paths = dict(line.split(": ") for line in out.getvalue().splitlines())
    assert list(paths) == ["table", "crowded", "pad", "league"]
    for path in paths.values():
        assert "data-accept" in client.get(path).text
        assert "<bdi>" in client.post(path, follow=True).text
