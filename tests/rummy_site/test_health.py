def test_healthz_answers(client, db):
    assert client.get("/healthz").status_code == 200
