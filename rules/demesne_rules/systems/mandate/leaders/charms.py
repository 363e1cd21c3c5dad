"""Charms that work on a nation. The DM applies them; none takes an action's slot."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, folded
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.dm.refereeing import enrich
from demesne_rules.systems.mandate.events.events import change_event, drop_questions, show_events
from demesne_rules.systems.mandate.leaders.leaders import (
    MDV,
    leader_named,
    leaders_of,
    legitimate_sorcerer,
)
from demesne_rules.systems.mandate.leaders.legitimacy import oust
from demesne_rules.systems.mandate.nations.backgrounds import with_might
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT, Nation, nation_named
from demesne_rules.systems.mandate.nations.traits import (
    CULTURE,
    GOVERNMENT,
    MIGHT,
    check_rating,
    one_of,
)
from demesne_rules.systems.mandate.rounds.agendas import agenda_of, sabotage_of, slots
from demesne_rules.systems.mandate.rounds.records import moving
from demesne_rules.systems.mandate.tables import MandateTables

_MOST_BELIEFS = 20


class CharmEffect(NamedTuple):
    """The particulars of what a Charm did, where it has any."""

    subject: str = ""
    amount: int = 0
    ousted: bool = False
    """Its subject is a leader, who is gone."""


class CharmWorked(DomainFact):
    charm: str
    effect: CharmEffect


class CharmLifted(DomainFact):
    subject: str


class Casting(NamedTuple):
    game: Game
    domain: DomainId
    margin: int
    amount: int | None
    subject: str

    @property
    def nation(self) -> Nation:
        return self.game.get(Nation, self.domain)


def _vigilance(game: Game, nation: Nation) -> int:
    """The better of the nation's officials and its legitimate sorcerer."""
    officials = nation.rating(GOVERNMENT) + nation.rating("Bureaucracy")
    sorcerer = legitimate_sorcerer(game, nation.domain)
    own = sorcerer.rating("Intelligence") + sorcerer.rating("Bureaucracy") if sorcerer else 0
    return max((officials + bool(nation.base(MIGHT))) // 2, (own + 1) // 2)


def _mental_defence(game: Game, nation: Nation) -> int:
    sorcerer = legitimate_sorcerer(game, nation.domain)
    if sorcerer is None:
        return (nation.rating(CULTURE) + nation.rating("Integrity")) // 2
    demand(
        MDV in sorcerer.traits, f"The MDV of {sorcerer.name} is not known.", ways_out.AMEND_LEADER
    )
    return sorcerer.rating(MDV)


def _rectify(cast: Casting) -> CharmEffect:
    events = [drawn for drawn in agenda_of(cast.game, cast.domain).events if not drawn.cancelled]
    events = [drawn for drawn in events if folded(cast.subject) in ("", folded(drawn.event))]
    demand(events, "No such Event looms over that nation.")
    change_event(cast.game, cast.domain, events[0].id, cancelled=True)
    drop_questions(cast.game, cast.domain, events[:1], "Prevented by a Charm")
    return CharmEffect(events[0].event)


def _foul_the_air(cast: Casting) -> CharmEffect:
    sabotage, penalty = sabotage_of(cast.game, cast.domain), cast.amount or max(1, cast.margin)
    lost = counted(sabotage.penalty, "success")
    demand(penalty > sabotage.penalty, f"Each of its actions already loses {lost} this round.")
    cast.game.put(sabotage.with_(penalty=penalty))
    return CharmEffect(amount=penalty)


def _idle_an_official(cast: Casting) -> CharmEffect:
    slot, last = cast.amount or 1, slots(cast.game, cast.nation)[0]
    demand(slot < last, f"Its turn has {counted(last, 'action')}, and the last cannot be wasted.")
    sabotage = sabotage_of(cast.game, cast.domain)
    demand(slot not in sabotage.wasted, f"Its action number {slot} is already to be wasted.")
    cast.game.put(sabotage.with_(wasted=(*sabotage.wasted, slot)))
    return CharmEffect(amount=slot)


def _inflict_taboo(cast: Casting) -> CharmEffect:
    actions = [action.name for action in cast.game.tables(MandateTables).actions]
    leaders = {leader.name: leader for leader in leaders_of(cast.game, cast.domain)}
    demand(cast.subject, "In subject, name the action to ban or the leader to oust.")
    subject = one_of((*actions, *leaders), cast.subject, "action or leader")
    if subject in leaders:
        oust(cast.game, leaders[subject])
        return CharmEffect(subject, ousted=True)
    demand(subject not in cast.nation.taboos, f"{subject} is already taboo there.")
    cast.game.put(cast.nation.with_(taboos=(*cast.nation.taboos, subject)))
    return CharmEffect(subject)


def _revel(cast: Casting) -> CharmEffect:
    demand(not cast.nation.in_break, "That nation is already in Limit Break.")
    cast.game.put(cast.nation.strained(BREAKING_POINT))
    return CharmEffect()


def _dictate_belief(cast: Casting) -> CharmEffect:
    demand(cast.subject, "In subject, write what the nation comes to believe.")
    demand(folded(cast.subject) not in map(folded, cast.nation.beliefs), "It already believes so.")
    demand(len(cast.nation.beliefs) < _MOST_BELIEFS, "Lift one of its beliefs first.")
    cast.game.put(cast.nation.with_(beliefs=(*cast.nation.beliefs, cast.subject)))
    return CharmEffect(cast.subject)


def _kindle_glory(cast: Casting) -> CharmEffect:
    leader = leader_named(cast.game, cast.domain, cast.subject or None)
    demand(cast.amount, "In amount, give the size of the pool in motes.")
    demand(cast.amount != leader.most_glory, f"{leader.name} already has a pool of that size.")
    cast.game.put(leader.with_(glory=0, most_glory=cast.amount))
    return CharmEffect(leader.name, cast.amount or 0)


def _mutate(cast: Casting) -> CharmEffect:
    check_rating(MIGHT, dots := cast.amount or 1, 1, 2)
    might = cast.nation.base(MIGHT)
    demand(dots > might, f"That gives Might {dots}, and the nation already has as much.")
    cast.game.put(with_might(cast.game, cast.nation, dots))
    return CharmEffect()


def _shape_wealth(cast: Casting) -> CharmEffect:
    enrich(cast.game, cast.domain, "Wyld-Shaping", cast.margin)
    return CharmEffect()


class Charm(NamedTuple):
    effect: Callable[[Casting], CharmEffect]
    resistance: Callable[[Game, Nation], int] | None = None
    secret: bool = False


CHARMS = {
    "Bureau-Rectifying Method": Charm(_rectify),
    "Foul Air of Argument Technique": Charm(_foul_the_air, _vigilance, secret=True),
    "Immanent Solar Glory": Charm(_kindle_glory),
    "Indolent Official Charm": Charm(_idle_an_official, _vigilance, secret=True),
    "Taboo-Inflicting Diatribe": Charm(_inflict_taboo, _mental_defence),
    "Wild Revelry Approach": Charm(_revel, _mental_defence),
    "Wise-Eyed Courtier Method": Charm(_dictate_belief, _mental_defence),
    "Wyld Cauldron Technology": Charm(_mutate),
    "Wyld-Shaping Technique": Charm(_shape_wealth, lambda game, nation: 0),
}


class UseCharm(DmOrder, tag="mandate-charm"):
    """The character's own roll is made at the table, and its successes are given here."""

    charm: str
    nation: str
    successes: int | None = Field(None, ge=0, le=9999)
    amount: int | None = Field(None, ge=1, le=999)
    subject: str = Field("", max_length=300)

    def is_news(self) -> bool:
        """Even one that is resisted without a roll."""
        return True

    def decree(self, game: Game) -> str:
        name, domain = one_of(CHARMS, self.charm, "Charm"), nation_named(game, self.nation)
        charm, target, margin = CHARMS[name], name_of(game, domain), 0
        if charm.resistance:
            needed = charm.resistance(game, game.get(Nation, domain))
            if self.successes is None:
                against = f" {target} resists with {needed}." if needed else ""
                raise Refusal(f"Give the successes that the character rolled.{against}")
            if (margin := self.successes - needed) < 0:
                return f"{name} fails: {target} resists with {needed}."
        with moving(game, "A Charm", domain) as changes:
            effect = charm.effect(Casting(game, domain, margin, self.amount, self.subject.strip()))
        worked = CharmWorked(domain, name, effect, changes=changes)
        game.tell(DM if charm.secret else court(domain), worked)
        if not charm.secret:
            show_events(game, domain)
        return f"{name} works on {target}."


class LiftCharm(DmOrder, tag="mandate-lift"):
    """End a taboo or a dictated belief."""

    nation: str
    subject: str

    def decree(self, game: Game) -> str:
        nation = game.get(Nation, nation_named(game, self.nation))
        held = (*nation.taboos, *nation.beliefs)
        # A suggestion holds only the first 100 characters of a long belief.
        begun = [each for each in held if folded(each[:100]) == folded(self.subject)]
        subject = begun[0] if begun else one_of(held, self.subject, "taboo or belief")
        taboos = tuple(each for each in nation.taboos if each != subject)
        beliefs = tuple(each for each in nation.beliefs if each != subject)
        game.put(nation.with_(taboos=taboos, beliefs=beliefs))
        game.tell(court(nation.domain), CharmLifted(nation.domain, subject))
        return f"{name_of(game, nation.domain)} is free of it."
