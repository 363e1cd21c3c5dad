"""Making, keeping and breaking the peace."""

from collections.abc import Callable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import AGREE_OR_DECLINE, Offer, is_waiting, propose
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import Footing, footing_of
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty, end_war
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.systems.mandate.actions.caveats import BindsBothWays, Caveat
from demesne_rules.systems.mandate.actions.consent import has_agreed
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, by_the_margin, demand
from demesne_rules.systems.mandate.actions.results import (
    InVain,
    NoticeGiven,
    Result,
    TreatiesRenewed,
    TreatiesViolated,
    TreatyOffered,
    TreatyRefused,
    TreatySealed,
)
from demesne_rules.systems.mandate.nations.nations import Violation
from demesne_rules.systems.mandate.nations.relations import (
    Bond,
    Tie,
    bind,
    pact_of,
    treaties,
)
from demesne_rules.systems.mandate.rounds.agendas import OfANation
from demesne_rules.systems.mandate.settings import MandateSettings

_FORCED_PEACE = 5
OFFERED = {Tie.WAR: "peace", Tie.PACT: "a pact", Tie.ALLIANCE: "an alliance"}


class TreatyOffer(OfANation, Offer, tag="mandate.offer"):
    """To end a war, or to make a treaty."""

    answers = AGREE_OR_DECLINE
    custom = answers.custom("treaties between nations")

    sender: DomainId
    tie: Tie
    turns: int

    def concerns(self, nation: DomainId) -> bool:
        return nation in (self.domain, self.sender)

    def asked_by(self) -> DomainId:
        return self.sender

    def subject(self, world: World) -> str:
        return OFFERED[self.tie]

    def check(self, world: World) -> None:
        sides = self.sender, self.domain
        footing, pact = footing_of(world, *sides), pact_of(world, *sides)
        possible = {
            Tie.WAR: footing is Footing.WAR,
            Tie.PACT: not pact,
            Tie.ALLIANCE: pact and footing is Footing.PEACE,
        }
        demand(possible[self.tie], "Things have changed, so you can only decline.")

    def take_effect(self, game: Game) -> None:
        self.conclude(game)
        tell_parties(game, (self.sender, self.domain), TreatyAccepted(self))

    def conclude(self, game: Game) -> None:
        if self.tie is Tie.WAR:
            end_war(game, self.sender, self.domain)
        else:
            bind(game, self.tie, self.sender, self.domain, self.turns)


class TreatyAccepted(Fact):
    offer: TreatyOffer


def _offer(deed: Deed, tie: Tie, *, needs_consent: bool) -> Result:
    offer = TreatyOffer(domain=deed.target, sender=deed.actor, tie=tie, turns=deed.entry.duration)
    stance = deed.other.standing.offers if needs_consent and not has_agreed(deed) else "accept"
    if stance == "ask":
        if not is_waiting(deed.game, offer):
            propose(deed.game, offer)
        return TreatyOffered(tie)
    if stance == "refuse":
        return TreatyRefused(tie)
    offer.conclude(deed.game)
    return TreatySealed(tie)


def _request_peace(deed: Deed) -> Result:
    return _offer(deed, Tie.WAR, needs_consent=deed.margin < _FORCED_PEACE)


def _propose(deed: Deed, tie: Tie) -> Result:
    played = bool(deed.game.get(Domain, deed.target).players)
    return _offer(deed, tie, needs_consent=played and deed.game.one(MandateSettings).treaty_consent)


def _binds_both_ways(deed: Deed) -> Caveat:
    return BindsBothWays(deed.target)


def _no_pact_yet(deed: Deed) -> None:
    pact = pact_of(deed.game, deed.actor, deed.target)
    demand(not pact, f"You already have a pact with {deed.other_name}. Renew Treaty extends it.")


def _pact(deed: Deed) -> None:
    pact = pact_of(deed.game, deed.actor, deed.target)
    demand(pact, f"An alliance stands on a pact. Make a Peace Agreement with {deed.other_name}.")


def _treaty_with_each(deed: Deed) -> None:
    for partner in deed.plan.targets:
        held = treaties(deed.game, deed.actor, partner)
        demand(held, f"You have no treaty with {name_of(deed.game, partner)}.")


def _held(deed: Deed) -> list[Bond]:
    return [t for partner in deed.plan.targets for t in treaties(deed.game, deed.actor, partner)]


def _lasting(deed: Deed) -> list[Bond]:
    return [treaty for treaty in _held(deed) if treaty.timer != 1]


def _cancellable(deed: Deed) -> None:
    _treaty_with_each(deed)
    demand(_lasting(deed), "Each of those treaties has only one turn to run already.")


def _chosen(
    deed: Deed, held: list[Bond], reach: int, result: Callable[[list[Bond]], Result]
) -> list[Bond]:
    """The treaties that the roll reaches, in the order named. Each partner hears of its own."""
    chosen = held[: min(reach, deed.plan.amount or reach)]
    for partner in (treaty.partner_of(deed.actor) for treaty in chosen):
        deed.heard[partner] = result([treaty for treaty in chosen if partner in treaty.sides])
    return chosen


def _cancel_treaty(deed: Deed) -> Result:
    chosen = _chosen(deed, _lasting(deed), deed.one_and_per(2), NoticeGiven)
    for treaty in chosen:
        deed.game.put(treaty.with_(timer=1))
    return NoticeGiven(chosen)


def _violate_treaty(deed: Deed) -> Result:
    chosen = _chosen(deed, _held(deed), deed.one_and_per(1), TreatiesViolated)
    for treaty in chosen:
        end_treaty(deed.game, treaty)
        stain = Violation(partner=treaty.partner_of(deed.actor), timer=deed.entry.duration)
        deed.game.put(deed.own.with_(violations=(*deed.own.violations, stain)))
    return TreatiesViolated(chosen)


def _running_down(deed: Deed) -> list[Bond]:
    held = treaties(deed.game, deed.actor, deed.target)
    return [t for t in held if t.timer is not None and t.timer < deed.entry.duration]


def _renewable(deed: Deed) -> None:
    demand(_running_down(deed), f"No treaty with {deed.other_name} has begun to run down.")


def _renew_treaty(deed: Deed) -> Result:
    renewed = _running_down(deed)[: deed.margin]
    for treaty in renewed:
        deed.game.put(treaty.with_(timer=deed.entry.duration))
    return TreatiesRenewed(renewed) if renewed else InVain()


RULES = {
    "Request Peace": Rule(_request_peace, caveat=_binds_both_ways),
    "Peace Agreement": Rule(
        lambda deed: _propose(deed, Tie.PACT), _no_pact_yet, caveat=_binds_both_ways
    ),
    "Form Alliance": Rule(
        lambda deed: _propose(deed, Tie.ALLIANCE), _pact, caveat=_binds_both_ways
    ),
    "Cancel Treaty": Rule(_cancel_treaty, _cancellable, takes=("amount",)),
    "Violate Treaty": Rule(_violate_treaty, _treaty_with_each, takes=("amount",)),
    "Renew Treaty": Rule(_renew_treaty, _renewable, least_margin=by_the_margin),
}
