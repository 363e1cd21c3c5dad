"""What an Excellency may add to a led action, and what it costs."""

from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.actions.deeds import Deed, demand
from demesne_rules.systems.mandate.leaders.leaders import OWN_ABILITIES, OWN_ATTRIBUTES, Leader
from demesne_rules.systems.mandate.nations.traits import RIDE, SAIL
from demesne_rules.systems.mandate.rounds.agendas import Lead
from demesne_rules.systems.mandate.tables import MandateTables

_DICE_A_SUCCESS = 2


def excellency_price(world: World, lead: Lead) -> int:
    """A dot of a limiter lets one more die through, and costs as much as one."""
    prices = world.tables(MandateTables).leaders
    dice = lead.dice + sum(dots.amount for dots in lead.limiters)
    return dice * prices.die_motes + lead.successes * prices.success_motes


def check_excellencies(deed: Deed, lead: Lead, leader: Leader) -> None:
    for dots in lead.limiters:
        demand(dots.trait in leader.excellencies, f"{leader.name} has no {dots.trait} Excellency.")
        specialised = any(held.trait == dots.trait for held in deed.own.specialties)
        equipped = dots.trait not in (RIDE, SAIL) or deed.own.rating(dots.trait) or specialised
        demand(equipped, f"The nation has no {dots.trait} for an Excellency to build on.")
        most, why = _ability_cap(deed, leader, dots.trait)
        demand(dots.amount <= most, f"It raises {dots.trait} by {most} at most: {why}.")
    if lead.dice or lead.successes:
        most, why = _cap(deed, lead, leader)
        demand(
            lead.dice + _DICE_A_SUCCESS * lead.successes <= most,
            f"It adds {most} at most, and a success counts as {_DICE_A_SUCCESS} dice: {why}.",
        )
    price = excellency_price(deed.game, lead)
    demand(lead.motes >= price, f"That takes {counted(price, 'mote')}, not {lead.motes}.")
    free = leader.free_motes
    demand(lead.motes <= free, f"{leader.name} has only {free} motes free, of {lead.motes} needed.")


def _cap(deed: Deed, lead: Lead, leader: Leader) -> tuple[int, str]:
    """The most dice that the Excellency can add to this action, and why."""
    excellency, attribute = lead.excellency, deed.entry.attribute
    demand(excellency in leader.excellencies, f"{leader.name} has no {excellency} Excellency.")
    if excellency in OWN_ABILITIES:
        rolled = lead.ability or deed.entry.ability
        demand(excellency == rolled, f"This action rolls {rolled}, not {excellency}.")
        return _ability_cap(deed, leader, excellency)
    demand(excellency in OWN_ATTRIBUTES[attribute], f"{excellency} cannot aid {attribute}.")
    most = min(leader.rating(excellency), deed.own.rating(attribute))
    return most, f"the lower of {excellency} and the nation's {attribute}"


def _ability_cap(deed: Deed, leader: Leader, ability: str) -> tuple[int, str]:
    """With the best of the leader's three Attributes that suit the action."""
    attribute = max(OWN_ATTRIBUTES[deed.entry.attribute], key=leader.rating)
    ratings = {trait: leader.rating(trait) for trait in (attribute, ability)}
    parts = " + ".join(f"{trait} {rating}" for trait, rating in ratings.items())
    return sum(ratings.values()), f"{leader.name}'s {parts}"
