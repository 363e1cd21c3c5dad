"""The Policy, Structure and Assets sheet. It is kept, and has no effect on any roll."""

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import read_count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.nations.nations import Profile, nation_named, sheet_of
from demesne_rules.systems.mandate.nations.traits import check_rating, one_of
from demesne_rules.systems.mandate.tables import MandateTables

SIZE, INFLUENCE = "Size", "Influence"
MOST_SIZE = 20
MOST_INFLUENCE = 1_000_000
PARTS = {
    "Policy": ("Motivation", "Intimacies"),
    "Structure": ("Subsidiaries", "Parents", "Partners", "Chain of Command"),
    "Assets": (SIZE, "Competence", INFLUENCE, "Wealth", "Reach", "Special Assets", "Capital"),
}
HEADINGS = tuple(heading for part in PARTS.values() for heading in part)


class Dossier(CourtEntity, tag="mandate.dossier"):
    notes: dict[str, str] = Field(default_factory=dict)
    influence: dict[DomainId, int] = Field(default_factory=dict)


def usable_influence(world: World, size: int) -> int:
    table = world.tables(MandateTables).influence
    return table[size] if size < len(table) else 10 * usable_influence(world, size - 5)


class PolicyWritten(DomainFact):
    heading: str
    cleared: bool


class WritePolicy(RulerOrder, tag="mandate-policy"):
    """With no value, the entry is cleared."""

    entry: str
    value: str = Field("", max_length=300)
    over: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        heading, value = one_of(HEADINGS, self.entry, "entry"), " ".join(self.value.split())
        dossier = game.of(Dossier, domain.id)
        demand(self.over or heading != INFLUENCE, "In over, name the nation that you influence.")
        demand(heading == INFLUENCE or not self.over, "Only Influence takes over. Leave it out.")
        if heading == SIZE:
            size = _whole(heading, value, MOST_SIZE) if value else None
            game.put(game.get(Profile, domain.id).with_(size=size))
        elif self.over:
            points = _whole(heading, value or "0", MOST_INFLUENCE)
            influence = dossier.influence | {nation_named(game, self.over): points}
            game.put(dossier.with_(influence={k: v for k, v in influence.items() if v}))
        else:
            notes = dossier.notes | {heading: value}
            game.put(dossier.with_(notes={k: v for k, v in notes.items() if v}))
        game.tell(court(domain.id), PolicyWritten(domain.id, heading, cleared=not value))
        return f"{heading} is {'recorded' if value else 'cleared'}."


def _whole(heading: str, value: str, most: int) -> int:
    try:
        number = read_count(value)
    except ValueError as error:
        raise Refusal(f"{heading}: {error}.") from None
    check_rating(heading, number, 0, most)
    return number
