"""A campaign at one version. Readers share it; a writer works on a copy, which replaces it after the commit."""

import secrets
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, Generic, Self, TypeVar, cast

import msgspec
from msgspec import structs

from pendragon_rules.actor import Scene
from pendragon_rules.edition import Edition
from pendragon_rules.editions import edition_for
from pendragon_rules.engine.changes import Change, differences, value_at, with_value
from pendragon_rules.engine.story import Line
from pendragon_rules.errors import RuleError

from .campaign import FACTS, MEMBERS, ONLY, Facts, Member
from .events import Event, last_sequence, load_events, save_events
from .reads import READS
from .recent import LOG_LENGTH, Recent, cut_to_length
from .store import STORES, Saved, Store

T = TypeVar("T")
R = TypeVar("R")
_HISTORY = "history"
BOOKKEEPERS: list[Callable[["Writing", Scene, Event], None]] = []


class NotFound(RuleError):
    """Gone, or not for this viewer's eyes: he cannot tell which."""

    def __init__(self) -> None:
        super().__init__("That is not at this table, or no longer.")


class _Shelf(Generic[T]):
    """What has been loaded from one store. Its documents are never changed, only replaced."""

    def __init__(self) -> None:
        # Replaced whenever a document is.
        self.mark = object()
        self.complete = False
        self.documents: dict[str, T | None] = {}
        self.remembered: dict[Hashable, Any] = {}

    def copy(self) -> "_Shelf[T]":
        shelf: _Shelf[T] = _Shelf()
        shelf.complete, shelf.documents, shelf.remembered = self.complete, self.documents.copy(), self.remembered.copy()
        shelf.mark = self.mark
        return shelf


class Table:
    def __init__(self, campaign: int, version: int) -> None:
        self.campaign = campaign
        self.version = version
        self._shelves: dict[str, _Shelf[Any]] = {}
        self._log: list[Recent] | None = None
        self._sequence: int | None = None

    def _shelf(self, name: str) -> _Shelf[Any]:
        if (reads := READS.get()) is not None:
            reads.add(name)
        return self._shelves.get(name) or self._shelves.setdefault(name, _Shelf())

    def changed_since(self, earlier: "Table") -> set[str]:
        """The names of the stores that have been read there, and may differ here."""
        shelves = self._shelves
        return {
            name
            for name, shelf in earlier._shelves.copy().items()
            if name not in shelves or shelves[name].mark is not shelf.mark
        }

    def marks(self, *stores: Store[Any]) -> list[object]:
        """Equal for as long as none of these stores changes."""
        return [self._shelf(store.name).mark for store in stores]

    def many(self, store: Store[T], keys: Collection[str]) -> dict[str, T]:
        documents = self._shelf(store.name).documents
        if missing := [key for key in keys if key not in documents]:
            documents.update(dict.fromkeys(missing) | store.load(self.campaign, missing))
        return {key: document for key in keys if (document := documents[key]) is not None}

    def find(self, store: Store[T], key: str) -> T | None:
        known: T | None = self._shelf(store.name).documents.get(key)
        return self.many(store, (key,)).get(key) if known is None else known

    def get(self, store: Store[T], key: str) -> T:
        if (document := self.find(store, key)) is None:
            raise NotFound
        return document

    def current(self, store: Store[T]) -> dict[str, T]:
        shelf = self._shelf(store.name)
        if not shelf.complete:
            shelf.documents = store.load(self.campaign, None) | shelf.documents
            shelf.complete = True
        documents = sorted(shelf.documents.copy().items(), key=lambda item: item[0])
        return {key: document for key, document in documents if document is not None and store.is_current(document)}

    def remember(self, store: Store[Any] | None, what: Hashable, work: Callable[[], R]) -> R:
        """Keep a result until that store next changes. With no store, until the next event."""
        remembered = self._shelf(store.name if store else _HISTORY).remembered
        if what not in remembered:
            remembered[what] = work()
        return cast(R, remembered[what])

    def keep(self, store: Store[Any], what: Hashable, inputs: object, work: Callable[..., R], *arguments: object) -> R:
        """Keep a result until that store next changes, or it is asked for with other `inputs`."""
        remembered = self._shelf(store.name).remembered
        if (kept := remembered.get(what)) is None or kept[0] != inputs:
            kept = remembered[what] = (inputs, work(*arguments))
        return cast(R, kept[1])

    @property
    def facts(self) -> Facts:
        return self.get(FACTS, ONLY)

    @property
    def edition(self) -> Edition:
        facts = self.facts
        return self.remember(
            FACTS, "edition", lambda: edition_for(facts.edition, facts.house_rules, facts.table_changes)
        )

    @property
    def members(self) -> dict[int, Member]:
        return self.remember(MEMBERS, "all", lambda: {member.user: member for member in self.current(MEMBERS).values()})

    @property
    def log(self) -> list[Recent]:
        """The latest events that the table's log shows, newest first."""
        self._shelf(_HISTORY)
        if self._log is None:
            self._log = cut_to_length([*map(Recent.of, load_events(self.campaign, newest=LOG_LENGTH, quiet=False))])
        return self._log

    def scene(self, stamp: str = "") -> Scene:
        return Scene(self.edition, self.facts.now, stamp)


class Writing(Table):
    """A command's view of the table. It edits drafts, and `record` turns the difference into an event."""

    def __init__(self, before: Table, me: Member) -> None:
        super().__init__(before.campaign, before.version + 1)
        self.me = me
        self._shelves, self._copied = before._shelves.copy(), set[str]()
        self._log, self._sequence = before._log, before._sequence
        self._drafts: dict[tuple[str, str], Any] = {}
        self._originals: dict[str, dict[str, Any]] = {}
        self._undone: set[int] = set()
        self._made: set[str] = set()
        self.events: list[Event] = []
        self.after_commit: list[Callable[[], None]] = []

    def _shelf(self, name: str) -> _Shelf[Any]:
        """Readers share the shelves, so each is copied when it is first touched."""
        if name not in self._copied:
            self._copied.add(name)
            self._shelves[name] = super()._shelf(name).copy()
        return self._shelves[name]

    def fork(self) -> Self:
        """A scratch copy for a preview. Nothing done to it is stored."""
        return type(self)(self, self.me)

    def new_key(self) -> str:
        """Keys sort in the order of their making, and cannot be guessed."""
        self._made.add(key := f"{self.version:06x}{len(self._made) + 1:04x}{secrets.token_hex(2)}")
        return key

    def edit(self, store: Store[T], key: str) -> T:
        if (store.name, key) not in self._drafts:
            self.put(store, key, msgspec.convert(msgspec.to_builtins(self.get(store, key)), store.document))
        if (draft := self._drafts[store.name, key]) is None:
            raise NotFound
        return cast(T, draft)

    def put(self, store: Store[T], key: str, document: T | None) -> None:
        """Replace a document, or with None retire it."""
        if key in self._made:
            # So that the database is not asked what stood there.
            self._shelf(store.name).documents.setdefault(key, None)
        self._drafts[store.name, key] = document

    def create(self, store: Store[T], document: T) -> str:
        self.put(store, key := self.new_key(), document)
        return key

    def discard_drafts(self) -> None:
        self._drafts.clear()

    def value(self, path: tuple[str, ...]) -> Any:
        """What stands at a path of store, key and fields, as plain data in the shape that a stored event has."""
        name, key = path[:2]
        document = self._drafts[name, key] if (name, key) in self._drafts else self.find(STORES[name], key)
        return value_at(msgspec.json.decode(msgspec.json.encode(document)), path[2:])

    def set_value(self, path: tuple[str, ...], value: Any) -> None:
        store, data = STORES[path[0]], with_value(self.value(path[:2]), path[2:], value)
        self.put(store, path[1], None if data is None else msgspec.convert(data, store.document))

    def settle(self) -> list[Change]:
        """Make the drafts the table's documents, and return what that changes in the story."""
        changes: list[Change] = []
        drafts, self._drafts = self._drafts, {}
        for (name, key), draft in drafts.items():
            store, shelf = STORES[name], self._shelf(name)
            if (before := self.find(store, key)) != draft:
                self._originals.setdefault(name, {}).setdefault(key, before)
                shelf.documents[key], shelf.remembered, shelf.mark = draft, {}, object()
                if store.in_history:
                    changes += differences(msgspec.to_builtins(before), msgspec.to_builtins(draft), (name, key))
        return changes

    def record(self, event: Event, reads: Iterable[tuple[str, ...]] = (), scene: Scene | None = None) -> Event:
        """`reads` are values that it rests on without changing: undoing those undoes it too.

        The Glory, money and annals of its `scene` are booked as part of it.
        """
        if scene:
            for book in BOOKKEEPERS:
                book(self, scene, event)
        changes = self.settle()
        event.undoable = event.undoable and bool(changes)
        event.changes = changes + [Change(path, self.value(path), self.value(path)) for path in reads]
        event.lines = [line for line in event.lines if line.text]
        event.sequence = self._sequence = self.sequence + 1
        event.author, event.game_time = self.me.name, self.facts.now
        self.events.append(event)
        return event

    def tell(
        self,
        kind: str,
        text: str,
        subject: str = "",
        *,
        secret: bool = False,
        quiet: bool = False,
        undoable: bool = True,
    ) -> Event:
        """Record an event of one plain sentence."""
        return self.record(
            Event(kind=kind, lines=[Line([text])], subject=subject, secret=secret, quiet=quiet, undoable=undoable)
        )

    @property
    def sequence(self) -> int:
        """That of the latest event."""
        if self._sequence is None:
            self._sequence = last_sequence(self.campaign)
        return self._sequence

    def mark_undone(self, event: Event) -> None:
        self._undone.add(event.sequence)

    def flush(self) -> Table:
        """Write it all to the database, and return the table as readers should see it after the commit."""
        self.settle()
        for name, store in STORES.items():
            documents = self._shelf(name).documents if name in self._originals else {}
            saved: list[Saved[Any]] = [(key, old, documents[key]) for key, old in self._originals.get(name, {}).items()]
            for key, _, new in saved:
                if new is not None:
                    store.verify(self, key, new)
                    for follow in store.on_saving:
                        follow(self, key)
            if saved := [(key, old, new) for key, old, new in saved if old != new]:
                store.save(self.campaign, saved)
        save_events(self.campaign, self.events, self._undone)
        after = Table(self.campaign, self.version)
        after._shelves, after._sequence, after._log = self._shelves, self._sequence, self._log
        if self.events:
            after._shelves.pop(_HISTORY, None)
        if self.events and self._log is not None:
            added = [Recent.of(event) for event in self.events[::-1] if not event.quiet]
            log = cut_to_length(added + self._log)
            after._log = [structs.replace(e, undone=True) if e.sequence in self._undone else e for e in log]
        return after
