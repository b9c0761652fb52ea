"""Keeps the log readable while Redis is down."""

import logging


class BriefRedisOutage(logging.Filter):
    """channels-redis logs a long traceback every second, and another for each socket that closes.

    One line says as much. Any other error keeps its traceback.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        # Imported here, so that a server without Redis never loads it.
        from redis import ConnectionError as RedisIsDown

        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, RedisIsDown):
            record.msg, record.args, record.exc_info = "Redis is out of reach: %s", (error,), None
        return True
