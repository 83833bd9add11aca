"""A `light` command is played on the cached table, without the database, and stored along with other tables'."""

from typing import Any

from django.core.exceptions import SynchronousOnlyOperation
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone
from msgspec import Struct, structs

from pendragon_rules.errors import RuleError

from ..accounts.sessions import STILL_GOOD, Credentials
from ..models import Campaign
from .access import cached, committed
from .commands import COMMANDS, Outcome, perform_once
from .rows import Held, as_json, holding_rows, insert_from_json, one_row, write_rows
from .table import Table, Writing

_CAMPAIGNS = Campaign._meta.db_table
_RAISE_ONE = (
    f"UPDATE {_CAMPAIGNS} SET version = version + 1 WHERE id = %s AND version = %s AND {STILL_GOOD} RETURNING id"
)
# A campaign that is locked is passed over, so that it holds up no other.
_RAISE_MANY = f"""UPDATE {_CAMPAIGNS} SET version = version + 1 WHERE id = ANY(ARRAY(
    SELECT locked.id
    FROM json_to_recordset(%s) AS sent(id bigint, version bigint, "user" bigint, session text, password_hash text),
    LATERAL (
        SELECT id FROM {_CAMPAIGNS} WHERE id = sent.id AND version = sent.version
        AND {STILL_GOOD % ("sent.session", "%s", "sent.user", "sent.password_hash")} FOR NO KEY UPDATE SKIP LOCKED
    ) locked
)) RETURNING id"""


class Played(Struct, frozen=True):
    who: Credentials
    outcome: Outcome
    writing: Writing
    after: Table
    rows: Held


def play_unlocked(
    campaign: int, who: Credentials, command_id: str, name: str, arguments: dict[str, Any]
) -> Played | None:
    """On the event loop, where Django refuses every query. None if it must run under the lock."""
    if name not in COMMANDS or not COMMANDS[name].light or not (before := cached(campaign)):
        return None
    try:
        if (me := before.members.get(who.user)) is None:
            return None
        with holding_rows() as rows:
            table = Writing(before, me)
            outcome = perform_once(table, command_id, name, arguments)
            return Played(who, outcome, table, table.flush(), rows)
    except (RuleError, SynchronousOnlyOperation):
        # Only under the lock is it certain why a command fails, or that it does.
        return None


def store_together(plays: dict[int, Played]) -> set[int]:
    """In one commit. It gives the campaigns stored: not those whose table or credentials were out of date."""
    try:
        stored = _in_one_statement(plays) if connection.vendor == "postgresql" else _one_by_one(plays)
    except OperationalError:
        raise
    except DatabaseError:
        # Such as a repeated command's receipt. Under the lock, each will find whether the fault is its own.
        return set()
    for campaign in stored:
        committed(plays[campaign].writing, plays[campaign].after)
    return stored


def _in_one_statement(plays: dict[int, Played]) -> set[int]:
    sent, held = [], Held()
    for campaign, played in plays.items():
        sent.append({"id": campaign, "version": played.after.version - 1, **structs.asdict(played.who)})
        for shape, rows in played.rows.items():
            held.setdefault(shape, []).extend(rows)
    # In one order, so that there are few statements for PostgreSQL to prepare.
    shapes = sorted(held, key=lambda shape: shape[0]._meta.db_table)
    inserts = [
        f"write{number} AS ({insert_from_json(*shape, 'campaign_id IN (SELECT id FROM raised)')})"
        for number, shape in enumerate(shapes)
    ]
    statement = f"WITH raised AS ({_RAISE_MANY}), {', '.join(inserts)} SELECT id FROM raised"
    with connection.cursor() as cursor:
        cursor.execute(statement, [as_json(sent), timezone.now(), *[as_json(held[shape]) for shape in shapes]])
        return {campaign for (campaign,) in cursor.fetchall()}


def _one_by_one(plays: dict[int, Played]) -> set[int]:
    stored = set()
    with transaction.atomic():
        for campaign, played in plays.items():
            if one_row(_RAISE_ONE, campaign, played.after.version - 1, *played.who.parameters()):
                stored.add(campaign)
                for (model, _), rows in played.rows.items():
                    write_rows(model, rows)
    return stored
