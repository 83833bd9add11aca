import random

import pytest
from hypothesis import HealthCheck, settings

from campaigns.table import dice as server
from campaigns.table.access import forget_tables
from pendragon_rules.engine.procedure import Roll, dice_from

from .table.cast import Game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class LoadedDice:
    """The server's dice: seeded, except for the faces that a test loads by purpose, or by character and purpose."""

    def __init__(self):
        self.loaded = {}
        self.seed(0)

    def seed(self, number):
        self.otherwise = dice_from(random.Random(number).random)

    def load(self, who=None, **faces):
        self.loaded |= {(who, purpose): list(each) for purpose, each in faces.items()}

    def __call__(self, request):
        faces = self.loaded.get((request.who, request.purpose)) or self.loaded.get((None, request.purpose))
        if faces and isinstance(request, Roll):
            return [faces.pop(0) for _ in range(request.count)]
        return self.otherwise(request)


@pytest.fixture
def dice(monkeypatch):
    monkeypatch.setattr(server, "system_dice", LoadedDice())
    return server.system_dice


@pytest.fixture
def game(db, dice):
    """A classic campaign with the standing cast."""
    forget_tables()
    return Game("classic")


@pytest.fixture
def sixth(db, dice):
    forget_tables()
    return Game("sixth")


@pytest.fixture(params=["classic", "sixth"])
def either(request, db, dice):
    forget_tables()
    return Game(request.param)
