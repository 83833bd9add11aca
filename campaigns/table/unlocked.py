"""A `light` command, played on the cached table without the database, and then stored in one trip."""

from typing import Any

from django.core.exceptions import SynchronousOnlyOperation
from django.db import IntegrityError, ProgrammingError
from msgspec import Struct

from pendragon_rules.errors import RuleError

from ..accounts.sessions import STILL_GOOD, Credentials
from ..models import Campaign
from .access import cached, committed
from .commands import COMMANDS, Outcome, perform_once
from .rows import Held, holding_rows, write_at_once
from .table import Table, Writing

# The column may not be null.
_RAISE_OR_FAIL = f"""UPDATE {Campaign._meta.db_table}
    SET version = CASE WHEN version = %s AND {STILL_GOOD} THEN version + 1 END WHERE id = %s"""


class Played(Struct, frozen=True):
    who: Credentials
    outcome: Outcome
    writing: Writing
    after: Table
    rows: Held

    def store(self) -> bool:
        """It stores nothing if the table was out of date, the credentials have lapsed or the command is a repeat."""
        parameters = [self.after.version - 1, *self.who.parameters(), self.after.campaign]
        try:
            write_at_once(_RAISE_OR_FAIL, parameters, self.rows)
        except (IntegrityError, ProgrammingError):
            # The second is PostgreSQL refusing to write one row twice in a statement.
            return False
        committed(self.writing, self.after)
        return True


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
