import pytest
from django.db import connection

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


def test_a_pool_full_of_dead_connections_is_renewed_at_the_first_use(transactional_db):
    pool = connection.pool
    pool.pop_stats()
    connection.close()
    first, *others = [pool.getconn() for _ in range(pool.max_size - 2)]
    for other in others:
        first.execute("SELECT pg_terminate_backend(%s, 5000)", [other.info.backend_pid])
        pool.putconn(other)
    pool.putconn(first)

    for _ in range(pool.max_size):
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        connection.close()
    assert pool.pop_stats()["returns_bad"] == 1
