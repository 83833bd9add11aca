"""Commands: the one way in. Each is a function whose annotations say what it accepts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, TypeAlias, TypeVar

from django.db import IntegrityError
from pydantic import ConfigDict, ValidationError, validate_call

from pendragon_rules.errors import RuleError, in_words

from ..accounts.sessions import Credentials
from ..models import Receipt
from .access import writing
from .campaign import Role
from .rows import write_rows
from .table import NotFound, Writing

Outcome: TypeAlias = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Outcome | None])
_RANK: dict[Role, int] = {"spectator": 0, "player": 1, "gm": 2}


class Refusal(RuleError):
    """A refusal with more to show than its message: the field at fault, a clash, or a question to confirm."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


@dataclass(frozen=True)
class Command:
    least_role: Role
    run: Callable[..., Outcome | None]
    parameters: Mapping[str, Parameter]
    light: bool


COMMANDS: dict[str, Command] = {}


def command(name: str, least_role: Role, *, light: bool = False) -> Callable[[Handler], Handler]:
    """A `light` command is quick, and touches nothing but the table: it may run twice, first on the event loop."""

    def register(handler: Handler) -> Handler:
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, defer_build=True))(handler)
        COMMANDS[name] = Command(least_role, checked, dict(list(signature(handler).parameters.items())[1:]), light)
        return handler

    return register


def taken_from(context: dict[str, Any], name: str) -> dict[str, Any]:
    """A control sends all that the page around it says (this fight, that knight), and a command takes what it names."""
    return {key: value for key, value in context.items() if name in COMMANDS and key in COMMANDS[name].parameters}


def perform(table: Writing, name: str, arguments: dict[str, Any]) -> Outcome:
    if name not in COMMANDS:
        raise RuleError("There is no such command.")
    if _RANK[table.me.role] < _RANK[COMMANDS[name].least_role]:
        raise RuleError("Only the GM can do that." if COMMANDS[name].least_role == "gm" else "Spectators only watch.")
    try:
        return COMMANDS[name].run(table, **arguments) or {}
    except ValidationError as error:
        raise Refusal(in_words(error), field=next(iter(error.errors()[0]["loc"]), "")) from None


def _receipt(user: int, command_id: str) -> str:
    return f"{user}/{command_id}"


def perform_once(table: Writing, command_id: str, name: str, arguments: dict[str, Any]) -> Outcome:
    """The unique receipt is what catches a repeat, so the usual command pays for no look-up."""
    outcome, receipt = perform(table, name, arguments), _receipt(table.me.user, command_id)
    write_rows(Receipt, [{"campaign_id": table.campaign, "command": receipt, "outcome": outcome}])
    return outcome


def execute(campaign: int, who: Credentials, command_id: str, name: str, arguments: dict[str, Any]) -> Outcome:
    """Run a command once, however often its id comes. A refused command changes nothing."""
    try:
        with writing(campaign, who.user, credentials=who) as table:
            return perform_once(table, command_id, name, arguments)
    except (RuleError, IntegrityError) as error:
        receipt = _receipt(who.user, command_id)
        first = Receipt.objects.filter(campaign=campaign, command=receipt).values_list("outcome", flat=True).first()
        if first is not None:
            return dict(first)
        if isinstance(error, IntegrityError):
            raise
        return {"error": str(error), **(error.details if isinstance(error, Refusal) else {})}


def require(allowed: object, otherwise: str | None = None, **details: object) -> None:
    if not allowed:
        raise Refusal(otherwise, **details) if otherwise else NotFound()
