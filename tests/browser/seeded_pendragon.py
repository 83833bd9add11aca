"""The `pendragon` command, but each new campaign starts the dice afresh: a test meets the same ones in any order."""

import random

from django.db.models.signals import post_save

from campaigns.table import dice
from pendragon_rules.engine.procedure import dice_from
from pendragon_site.cli import main


def start_afresh(created, **_):
    from combat.tournament import entries

    if created:
        dice.system_dice, entries.new_seed = dice_from(random.Random(1).random), lambda: 1


if __name__ == "__main__":
    post_save.connect(start_afresh, sender="campaigns.Campaign")
    main()
