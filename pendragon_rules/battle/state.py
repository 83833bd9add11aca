"""What is stored of a battle between its steps."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct, field

from ..combat.spoils import Share

Verdict: TypeAlias = Literal["", "decisive victory", "victory", "indecisive", "defeat", "decisive defeat"]
Place: TypeAlias = Literal["unit", "alone", "rear", "fallen", "captured"]
# How a round finds a knight. An opening is freedom with a champion in reach; beset is engaged at a penalty.
Footing: TypeAlias = Literal["", "opening", "free", "engaged", "beset"]
Errand: TypeAlias = Literal["", "none", "rescue", "horse", "prisoner", "lance"]

MOST_KNIGHTS = 30
MOST_ROUNDS = 20


class Officer(Struct):
    name: str
    # With 0, it is rolled when the battle opens.
    battle: int = 0
    # A knight in the battle who holds the post. The name and number are then his deputy's.
    character: str = ""


class Army(Struct):
    name: str
    commander: Officer
    strength: int
    circumstances: list[str] = []


class Prisoner(Struct, frozen=True):
    name: str
    ransom: int


class Followers(Struct, omit_defaults=True):
    fit: int = 0
    dead: int = 0
    wounded: int = 0
    captured: int = 0
    fled: int = 0
    prisoners: int = 0


class Warrior(Struct):
    """A knight's part in the battle. What outlasts it is on his sheet."""

    place: Place = "unit"
    # The horse under him, if any.
    horse: str = ""
    squire_lost: bool = False
    lances_broken: int = 0
    followers: Followers = field(default_factory=Followers)
    footing: Footing = ""
    foe: str = ""
    # For each round that he spent on the field, the percentage of its Glory that he earned.
    rounds: list[int] = []
    duelled: bool = False
    deeds: list[Share] = []
    prisoners: list[Prisoner] = []
    # How it ended for him, what he came away with, and the ransom that is asked for him.
    fate: str = ""
    glory: int = 0
    denarii: int = 0
    ransom: int = 0


class Situation(Struct):
    """The round that has begun and has yet to be fought."""

    tidings: str = ""
    event: str = ""
    # What the event adds to Battle rolls.
    fortune: int = 0
    # Named modifiers to the combat rolls of the knights, of those among them who charge, and of their foes.
    ours: dict[str, int] = {}
    charging: dict[str, int] = {}
    theirs: dict[str, int] = {}
    # The one proposed comes first.
    encounters: list[str] = []
    doubled: bool = False
    may_charge: bool = False
    must_charge: bool = False
    charged: bool = False


class Conroi(Struct):
    morale: int = 0
    most_morale: int = 0
    intensity: int = 0
    engaged: bool = False
    # What the enemy commander's roll left: an encounter that he may force, or a Morale loss that is spared.
    may_be_forced: bool = False
    spared_a_loss: bool = False
    # In Knight Value.
    losses: float = 0
    enemy_losses: float = 0


class Battle(Struct, kw_only=True):
    title: str
    size: str
    enemy: str
    ours: Army
    theirs: Army
    rounds: int
    battalion: Officer = field(default_factory=lambda: Officer("The battalion’s commander"))
    unit: Officer = field(default_factory=lambda: Officer("The unit’s leader"))
    status: Literal["prepared", "running", "ended"] = "prepared"
    year: int = 0
    round: int = 1
    # The round's situation is known, and the knights are choosing what to do.
    joined: bool = False
    situation: Situation = field(default_factory=Situation)
    warriors: dict[str, Warrior] = {}
    conroi: Conroi = field(default_factory=Conroi)
    # The routs and retreats that will weigh on the outcome.
    turns_of_fortune: list[str] = []
    # The key of the fight that has broken out.
    duel: str = ""
    # How often the GM has fast-forwarded it.
    hastened: int = 0
    result: Verdict = ""
    ended: datetime | None = None
    rebated: bool = False
    # Plunder, prisoners and ransoms.
    spoils: bool = True
    intensity_percent: int = 100
    glory_percent: int = 100


class Order(Struct, frozen=True, omit_defaults=True):
    """A knight's standing wishes. Whatever is left empty, he decides sensibly for himself."""

    deed: str = ""
    # The round for which the deed was chosen.
    round: int = 0
    # What he fights for, which goes into the conroi's Morale.
    passion: str = ""
    presses_on: bool = False
    defends: bool = False
    errand: Errand = ""


class Orders(Struct, frozen=True):
    knights: dict[str, Order] = {}
    # The leader's choice of encounter, and the round that it is for.
    encounter: str = ""
    round: int = 0


class Script(Struct, frozen=True):
    """What the GM lays down for a round. Whatever is left empty is rolled."""

    tidings: str = ""
    event: str = ""
    # That of the unit leader's Battle roll in classic, and of the Intensity roll in 6th edition.
    grade: Literal["", "critical", "success", "failure", "fumble"] = ""
    # A kind from the bestiary in classic, and an encounter in 6th edition.
    foe: str = ""
    modifier: int = 0
