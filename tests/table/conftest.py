from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync
from django.db import connections
from django.http import HttpResponse

from campaigns import errands
from campaigns.live import threads
from campaigns.table.access import forget_tables
from pendragon_site.archive.unpacking import import_campaign

from .cast import Game


@async_to_sync
async def _joined(chunks):
    return b"".join([chunk async for chunk in chunks])


@pytest.fixture(autouse=True)
def errands_at_once(monkeypatch):
    """No other process or thread could see a test's transaction. tests/server and tests/browser send real errands."""
    monkeypatch.setattr(errands, "_run", lambda errand, arguments, file: errand(file, *arguments))
    monkeypatch.setattr(errands, "start", lambda errand, *arguments, **_: errand(*arguments))
    monkeypatch.setattr(errands, "StreamingHttpResponse", lambda chunks, **rest: HttpResponse(_joined(chunks), **rest))


@pytest.fixture
def bring_in(tmp_path):
    def bring(archive, gm):
        (tmp_path / "in.zip").write_bytes(archive)
        return import_campaign(tmp_path / "in.zip", gm)

    return bring


@pytest.fixture
def shared(transactional_db, dice, monkeypatch):
    """A game that a database thread can see, for tests with a socket."""
    forget_tables()
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(threads, "_threads", thread)
        yield Game("classic")
        thread.submit(connections.close_all).result()
