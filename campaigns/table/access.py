"""Reading and writing a campaign. Every write is one transaction that begins by raising its version."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import transaction
from django.db.models import BigIntegerField

from ..accounts.sessions import STILL_GOOD, Credentials, SignedOut
from ..models import Campaign
from .campaign import Member
from .rows import one_row
from .table import NotFound, Table, Writing

CACHED_TABLES = 500
_RAISE_VERSION = f"UPDATE {Campaign._meta.db_table} SET version = version + 1 WHERE id = %s RETURNING version"
_VERSION = f"SELECT version FROM {Campaign._meta.db_table} WHERE id = %s"

_tables: OrderedDict[int, Table] = OrderedDict()
_cache_lock = Lock()


def _at_version(campaign: int, version: int) -> Table:
    table = _tables.get(campaign)
    return table if table and table.version == version else Table(campaign, version)


def _keep(table: Table) -> Table:
    with _cache_lock:
        _tables[table.campaign] = table
        _tables.move_to_end(table.campaign)
        if len(_tables) > CACHED_TABLES:
            _tables.popitem(last=False)
    return table


def forget_tables() -> None:
    """For when the database has been replaced under this process."""
    _tables.clear()


def reading(campaign: int) -> Table:
    if campaign > BigIntegerField.MAX_BIGINT or not (row := one_row(_VERSION, campaign)):
        raise NotFound
    return _keep(_at_version(campaign, row[0]))


def cached(campaign: int) -> Table | None:
    """Perhaps out of date."""
    return _tables.get(campaign)


def just_written(campaign: int) -> Table:
    """The table that this process's last write left, with no query."""
    return cached(campaign) or reading(campaign)


@contextmanager
def writing(
    campaign: int, user: int, *, newcomer: Member | None = None, credentials: Credentials | None = None
) -> Iterator[Writing]:
    """Only a member may write, or the `newcomer` who is being seated. A socket's `credentials` must be good."""
    with transaction.atomic():
        if credentials:
            row = one_row(f"{_RAISE_VERSION}, {STILL_GOOD}", campaign, *credentials.parameters())
            if row and not row[1]:
                raise SignedOut
        else:
            row = one_row(_RAISE_VERSION, campaign)
        before = _at_version(campaign, row[0] - 1) if row else None
        me = before and (before.members.get(user) or newcomer)
        if not (before and me):
            raise NotFound
        table = Writing(before, me)
        yield table
        after = table.flush()
    committed(table, after)


def committed(table: Writing, after: Table) -> None:
    _keep(after)
    for action in table.after_commit:
        action()
