import asyncio
import threading

from asgiref.sync import sync_to_async
from django.db import connection

from games.web import broadcast


def test_a_write_that_ends_after_the_servers_loop_has_stopped_does_not_hang(transactional_db):
    loop = asyncio.new_event_loop()
    loop.call_soon(broadcast.use_running_loop)
    loop_stopped, sent = threading.Event(), threading.Event()

    def write():
        loop.call_soon_threadsafe(loop.stop)
        loop_stopped.wait()
        broadcast.publish("live.table.1", {"type": "table.changed"})
        connection.close()
        sent.set()

    writing = loop.create_task(sync_to_async(write)())
    loop.run_forever()
    loop_stopped.set()
    ended_by_itself = sent.wait(20)
    loop.run_until_complete(writing)
    loop.close()
    assert ended_by_itself
