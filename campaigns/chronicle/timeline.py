"""The timeline: a page of entries by year and season, as some filters choose them."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, partial
from itertools import groupby
from typing import TypeVar
from urllib.parse import urlencode

from django.db import connection
from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.expressions import RawSQL
from msgspec import Struct, structs

from pendragon_rules.engine.story import listed

from ..table.campaign import Member
from ..table.commands import require
from ..table.table import Table
from .entries import BY_DATE, ENTRIES, SEASONS, Entry, latest, readable, telling_of
from .kinds import KINDS, kind_of
from .models import ChronicleEntry
from .telling import Link, Reader, Shown

R = TypeVar("R")
ENTRIES_A_PAGE = 100
PAGES_REMEMBERED = 64
LONGEST_REASONS = 100
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Filters(Struct, frozen=True):
    """Each is a parameter of the page's address."""

    who: str = ""
    family: str = ""
    kind: str = ""
    since: str = ""
    until: str = ""
    # The key of the entry at which the page before stopped.
    before: str = ""

    @classmethod
    def of(cls, parameters: Mapping[str, object]) -> "Filters":
        filters = cls(*[str(parameters.get(name, "")).strip() for name in cls.__struct_fields__])
        require(all(value.isprintable() and "~" not in value for value in structs.astuple(filters)))
        require(all(year.isdecimal() and len(year) <= 4 for year in (filters.since, filters.until) if year))
        require(len(filters.packed) <= 100 and filters.kind in ("", *KINDS))
        return filters

    @classmethod
    def unpacked(cls, subject: str) -> "Filters":
        return cls.of(dict(zip(cls.__struct_fields__, subject.split("~"), strict=False)))

    @property
    def packed(self) -> str:
        """As a live page's subject, which is short."""
        return "~".join(structs.astuple(self)).rstrip("~")

    def address(self, home: str, **changes: str) -> str:
        query = urlencode({name: value for name, value in (structs.asdict(self) | changes).items() if value})
        return f"{home}?{query}" if query else home


class Tally(Struct, frozen=True):
    year: int
    kind: str
    subject: str
    count: int
    glory: int


class Fold(Struct, frozen=True):
    label: str
    entries: tuple[Shown, ...]


class Annal(Struct, frozen=True):
    year: int
    summary: tuple[str | Link, ...]
    seasons: tuple[tuple[str, tuple[Shown | Fold, ...]], ...]


class Page(Struct, frozen=True):
    # Latest first.
    annals: list[Annal]
    # The address of the next page, and whether it holds the beginning of this one's last year.
    earlier: str
    cut_short: bool


def recalled(table: Table, work: Callable[..., R], *arguments: Hashable) -> R:
    """`work(campaign, *arguments)`, kept until an entry changes. Readers choose the arguments, so few are kept."""
    cached = table.remember(ENTRIES, work, lambda: lru_cache(PAGES_REMEMBERED)(partial(work, table.campaign)))
    return cached(*arguments)


def _earlier_than(rows: QuerySet[ChronicleEntry], key: str) -> QuerySet[ChronicleEntry]:
    if not (mark := rows.filter(key=key).values(*BY_DATE).first()):
        return rows
    earlier = Q()
    for place, column in enumerate(BY_DATE):
        earlier |= Q(**{same: mark[same] for same in BY_DATE[:place]}, **{f"{column}__lt": mark[column]})
    return rows.filter(earlier, year__lte=mark["year"])


def tallies(rows: QuerySet[ChronicleEntry]) -> list[Tally]:
    counted = rows.values_list("year", "kind", "subject").annotate(Count("year"), Sum("glory"))
    return [Tally(*row) for row in counted.filter(Q(kind__in=[k for k in KINDS if KINDS[k].one]) | ~Q(glory=0))]


def _load_page(
    campaign: int, me: Member, filters: Filters, casts: tuple[frozenset[str], ...]
) -> tuple[dict[str, Entry], Entry | None, list[Tally]]:
    """Its entries, the one that comes before them, and the figures of their years."""
    rows = readable(campaign, me).filter(*[telling_of(campaign, keys) for keys in casts])
    asked = {"kind": filters.kind, "year__gte": filters.since, "year__lte": filters.until}
    rows = rows.filter(**{column: value for column, value in asked.items() if value})
    entries = latest(_earlier_than(rows, filters.before) if filters.before else rows, ENTRIES_A_PAGE + 1)
    previous = entries.pop(next(iter(entries))) if len(entries) > ENTRIES_A_PAGE else None
    if previous:
        # A year is broken between pages only if it fills one.
        entries = {key: entry for key, entry in entries.items() if entry.year != previous.year} or entries
    years = [entry.year for entry in entries.values()]
    return entries, previous, tallies(rows.filter(year__range=(years[0], years[-1]))) if years else []


def _load_years(campaign: int, me: Member) -> list[int]:
    """It hops through the index from one year to the next, where DISTINCT would read every entry."""
    later = readable(campaign, me).filter(year__gt=RawSQL("years.year", [])).order_by("year").values("year")[:1]
    next_year, parameters = later.query.sql_with_params()
    hops = f"SELECT CAST(0 AS smallint) UNION ALL SELECT ({next_year}) FROM years WHERE year IS NOT NULL"
    with connection.cursor() as cursor:
        cursor.execute(f"WITH RECURSIVE years(year) AS ({hops}) SELECT year FROM years WHERE year > 0", parameters)
        return sorted(year for (year,) in cursor.fetchall())


def years_written(reader: Reader) -> list[int]:
    return recalled(reader.table, _load_years, reader.me)


def _counted(count: int, one: str, several: str) -> str:
    return one if count == 1 else f"{_NUMBERS[count] if count < len(_NUMBERS) else f'{count:,}'} {several}"


def summary(reader: Reader, figures: list[Tally]) -> tuple[str | Link, ...]:
    def knights(kind: str, one: str, several: str) -> list[str | Link]:
        keys = sorted(each.subject for each in figures if each.kind == kind and each.subject in reader.names)
        links = [reader.link(key) for key in keys if reader.names[key].kind == "knight"]
        joints = (
            [", "] * (len(links) - 2) + [" and "] * (len(links) > 1) + [f" {one if len(links) == 1 else several}. "]
        )
        return [piece for pair in zip(links, joints, strict=False) for piece in pair]

    counts, won = dict.fromkeys(KINDS, 0), dict[str, int]()
    for each in figures:
        counts[each.kind] = counts.get(each.kind, 0) + each.count
        won[each.subject] = won.get(each.subject, 0) + each.glory
    counted = [
        _counted(counts[name], kind.one, kind.several) for name, kind in KINDS.items() if kind.one and counts[name]
    ]
    winners = sorted((-glory, key) for key, glory in won.items() if glory > 0 and key in reader.names)
    told: list[str | Link] = [f"{listed(counted).capitalize()}. "] if counted else []
    told += knights("knighting", "is knighted", "are knighted") + knights("death", "dies", "die")
    if len(winners) > 1 and winners[0][0] < winners[1][0]:
        told += [f"Of {-sum(glory for glory, _ in winners):,} Glory, ", reader.link(winners[0][1]), " wins the most."]
    elif winners:
        told.append(f"{-sum(glory for glory, _ in winners):,} Glory is won.")
    return tuple(told)


def _awarded(awards: list[Shown]) -> str:
    """It says what for, if that is short, or a battle's Glory would seem to be that of the duel just above it."""
    titles = ["".join(piece.name if isinstance(piece, Link) else str(piece) for piece in each.title) for each in awards]
    reasons = "; ".join(dict.fromkeys(title.partition(": ")[2] for title in titles))
    total = f"{sum(each.glory for each in awards):,} Glory in {_counted(len(awards), '', 'awards')}"
    return f"{total}: {reasons}" if 0 < len(reasons) <= LONGEST_REASONS else total


def _fold(kind: str, entries: list[Shown]) -> Shown | Fold:
    if kind == "glory":
        return entries[0] if len(entries) == 1 else Fold(_awarded(entries), tuple(entries))
    return Fold(f"{kind_of(kind).label} ({len(entries)})", tuple(entries))


def _folded(entries: list[Shown]) -> tuple[Shown | Fold, ...]:
    """The routine lines between one tale and the next are gathered, kind by kind, after the news."""
    story: list[Shown | Fold] = []
    routine: dict[str, list[Shown]] = {}
    for entry in [*entries, None]:
        if entry is None or entry.weight == "tale":
            story += [_fold(kind, lines) for kind, lines in routine.items()]
            routine = {}
        if entry:
            (routine.setdefault(entry.kind, []) if entry.weight == "routine" else story).append(entry)
    return tuple(story)


def annals(reader: Reader, entries: Mapping[str, Entry], figures: list[Tally], *, fold: bool) -> list[Annal]:
    """Oldest first, as the entries are."""
    found = []
    for year, its in groupby(entries.items(), key=lambda item: item[1].year):
        seasons = [
            (SEASONS[season], (_folded if fold else tuple)([reader.show(*item) for item in items]))
            for season, items in groupby(its, key=lambda item: item[1].season)
        ]
        found.append(Annal(year, summary(reader, [each for each in figures if each.year == year]), tuple(seasons)))
    return found


def page_of(reader: Reader, filters: Filters) -> Page:
    casts = [frozenset([filters.who])] if filters.who else []
    if filters.family:
        casts.append(frozenset(key for key, named in reader.names.items() if filters.family in named.families))
    # One who is unknown to the reader appears nowhere, as far as he can tell.
    casts = [keys.intersection(reader.names) for keys in casts]
    entries, previous, figures = recalled(reader.table, _load_page, reader.me, filters, tuple(casts))
    found = annals(reader, entries, figures, fold=not filters.kind)
    earlier = filters.address(reader.home, before=next(iter(entries))) if previous else ""
    return Page(found[::-1], earlier, previous is not None and previous.year == found[0].year)
