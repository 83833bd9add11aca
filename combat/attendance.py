"""Who can take part in an occasion, and who has left it for good."""

from collections.abc import Callable, Iterable

from campaigns.table.commands import require
from campaigns.table.table import Table
from characters.store import CHARACTERS, Character, fight_of
from pendragon_rules.derived import can_take_the_field

# Each gives the title of what a character was taken prisoner in, while he is still held.
CAPTIVITY: list[Callable[[Table, str], str]] = []


def why_gone(character: Character) -> str:
    """Empty while he is in play. It is read from the sheet each time, so that undoing a death gives his place back."""
    reasons = {"deleted": character.deleted, "dead": character.has("dead"), "retired": character.retired}
    return next((reason for reason, holds in reasons.items() if holds), "")


def in_play(table: Table, keys: Iterable[str]) -> dict[str, Character]:
    return {key: each for key, each in table.many(CHARACTERS, list(keys)).items() if not why_gone(each)}


def require_in_play(table: Table, key: str) -> Character:
    character = table.get(CHARACTERS, key)
    require(character.role in ("knight", "npc"))
    require(not why_gone(character), f"{character.name} is {why_gone(character)}.")
    return character


def _captivity(table: Table, key: str) -> str:
    return next((f"held for ransom since “{title}”." for taken_at in CAPTIVITY if (title := taken_at(table, key))), "")


def require_at_liberty(table: Table, key: str) -> None:
    held = _captivity(table, key)
    require(not held, f"{table.get(CHARACTERS, key).name} is {held}")


def hindrance(table: Table, key: str, character: Character) -> str:
    """What keeps one who is in play from taking part, to follow "he is". Empty if nothing does."""
    if fray := fight_of(table, key):
        return f"in {fray}, and cannot take part until it ends."
    return lasting_hindrance(table, key, character)


def lasting_hindrance(table: Table, key: str, character: Character) -> str:
    """The same, leaving aside a fight that he is in."""
    if held := _captivity(table, key):
        return held
    return "" if can_take_the_field(character, table.edition) else "in no state to take part."


def is_free(table: Table, key: str, character: Character) -> bool:
    return not why_gone(character) and not hindrance(table, key, character)


def require_free(table: Table, key: str) -> Character:
    character = require_in_play(table, key)
    why = hindrance(table, key, character)
    require(not why, f"{character.name} is {why}")
    return character
