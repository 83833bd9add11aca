"""Knights whom an ended battle has left held for ransom. They go to no occasion until the GM frees them."""

from campaigns.home.waiting import WAITING, Task
from campaigns.live.regions import View
from campaigns.table.table import Table
from campaigns.templating import url

from ..attendance import CAPTIVITY, in_play
from . import models
from .store import BATTLES


def captives(table: Table) -> dict[str, str]:
    """The key of the battle at which each was taken."""

    def find() -> dict[str, str]:
        ended = models.Battle.objects.filter(campaign=table.campaign, status="ended")
        # The database narrows them down, so that a long campaign's battles are not all loaded.
        keys = ended.filter(state__warriors__icontains='"captured"').values_list("key", flat=True)
        battles = table.many(BATTLES, list(keys)).items()
        return {who: key for key, battle in battles for who, warrior in battle.warriors.items() if warrior.ransom}

    return table.remember(BATTLES, "captives", find)


def _taken_at(table: Table, who: str) -> str:
    return table.get(BATTLES, battle).title if (battle := captives(table).get(who)) else ""


def _ransoms_to_settle(view: View) -> list[Task]:
    table = view.table
    held = captives(table) if view.me.is_gm else {}
    return [
        Task(
            f"{knight.name} is held for ransom since “{_taken_at(table, who)}”.",
            "Settle it",
            url("battle", table.campaign, held[who]),
        )
        for who, knight in in_play(table, held).items()
    ]


CAPTIVITY.append(_taken_at)
WAITING.append(_ransoms_to_settle)
