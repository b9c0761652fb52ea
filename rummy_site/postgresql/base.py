from typing import Any

from django.db import DatabaseError
from django.db.backends.postgresql import base
from psycopg import OperationalError

from games.web.refusals import InDoubt


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks each pooled connection before use, and renews them all when one is dead.

    CONN_HEALTH_CHECKS tries the dead ones in turn, with a doubling pause between them. Every
    table would wait through those pauses.
    """

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.drain()
                pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection

    def commit(self) -> None:
        try:
            super().commit()
        except DatabaseError as error:
            if self.connection.broken:
                raise InDoubt(*error.args) from error
            raise
