from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.moves import DRAW
from games.live import turns
from tests.support.tables import Game


def test_an_ordinary_move_takes_three_statements(db, deal, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        game = Game().start(deal)
    table_id, user_id = game.pk, game.users[0].pk
    with CaptureQueriesContext(connection) as queries:
        turns.submit(table_id, 0, DRAW, 1, "first", user_id=user_id)
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "INSERT", "UPDATE"]
