"""Claiming a hex that is uncleared, a rival's, or the site of an empty fort.

A known lair is fought for, unless the ruler has a plan. The DM rules on all else.
"""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.at_large import clear_lair, dwellers
from demesne_rules.realm.incidents.lairs import Lair
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.incidents.sorties import JUDGED_ALONE, send_troops
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.systems.holdings.forts.forts import (
    forts_of,
    hex_meant,
    own_fort,
    some_hexes,
    warden_of,
)
from demesne_rules.systems.holdings.forts.garrisons import forces_in
from demesne_rules.systems.holdings.territory.influence import bids_of

CLAIM_LIMIT = 5


class Disputing(DomainFact):
    holder: DomainId


class ClaimRuled(Ruled):
    pass


class HexAwarded(DomainFact):
    """To the court that loses it. `domain` is the claimant."""


def disputed(world: World, domain: DomainId) -> dict[HexId, HexId]:
    """Each hex in reach that is a rival's or uncleared, with a fort that reaches it."""
    return {
        key: fort.hex
        for fort in forts_of(world, domain)
        for key in sorted(bids_of(world, fort, over_rivals=True))
        if (hex_ := world.get(Hex, key)).holder not in (None, domain) or not hex_.cleared
    }


class ClaimHex(RulerOrder, tag="holdings-claim"):
    hex: str | None = None
    how: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        reached = disputed(game, domain.id)
        if self.hex is None and len(reached) != 1:
            raise Refusal(
                f"Which hex? Give one of {some_hexes(reached)}."
                if reached
                else "No hex in reach of a fort of yours is uncleared or a rival's. Give a hex "
                "to claim one elsewhere; free land joins you as your forts come to defend it."
            )
        hex_ = hex_meant(game, domain.id, self.hex or next(iter(reached)))
        _check_claim(game, domain.id, hex_, in_reach=hex_.id in reached)
        asked = [claim.hex for claim in waiting(game, Claim) if claim.domain == domain.id]
        if hex_.id in asked:
            raise Refusal(f"Your claim to hex {hex_.id} is still on the DM's desk.")
        view, lair = game.seen_by(court(domain.id)), Lair(domain=domain.id, hex=hex_.id)
        if not self.how and dwellers(view, hex_.id) and lair.stands(view):
            send_troops(game, lair)
            return f"{domain.name} sends troops against the lair in hex {hex_.id}."
        if len(asked) >= CLAIM_LIMIT:
            raise Refusal(f"{CLAIM_LIMIT} of your claims are waiting. Let the DM answer first.")
        if hex_.holder and hex_.holder != domain.id:
            game.confirm(Disputing(domain.id, hex_.holder, place=hex_.id))
        fort, orders = reached.get(hex_.id, hex_.id), self.how or "none given"
        topic = f"claim {hex_.id}"
        Claim(domain=domain.id, topic=topic, fort=fort, orders=orders, hex=hex_.id).send(game)
        return f"The claim of {domain.name} to hex {hex_.id} is on the DM's desk."


def _check_claim(world: World, domain: DomainId, hex_: Hex, *, in_reach: bool) -> None:
    if hex_.holder not in (None, domain):
        if hex_.fort:
            raise Refusal(f"A fort stands in hex {hex_.id}. It takes a battle to win that.")
        if not in_reach:
            raise Refusal(f"No fort of yours has the Influence to reach hex {hex_.id}.")
    elif hex_.cleared:
        if hex_.holder == domain:
            raise Refusal(f"Hex {hex_.id} is yours already, and cleared.")
        if not hex_.fort:
            fort = warden_of(world, domain, hex_.id)
            lack = (
                f"a larger or a mounted garrison in {fort.name}" if fort else "a fort's Influence"
            )
            raise Refusal(f"Nobody disputes hex {hex_.id}. All that it needs is {lack}.")


class Claim(Ruling, tag="holdings.claim"):
    hex: HexId
    fort: HexId

    def engaged(self, world: World) -> list[Force]:
        return forces_in(world, fort) if (fort := own_fort(world, self.domain, self.fort)) else []

    def gap(self, world: World) -> str:
        return JUDGED_ALONE if dwellers(world, self.hex) else ""

    def needs_a_person(self, world: World) -> bool:
        """A plan against a lair. Without one, troops would have been sent to fight it out."""
        return bool(self.gap(world)) and Lair(domain=self.domain, hex=self.hex).stands(world)

    def judge(self, game: Game) -> None:
        if game.get(Hex, self.hex).holder not in (None, self.domain):
            raise Refusal("With no DM, another's land is won only in war.")
        if dwellers(game, self.hex):
            raise Refusal("With no DM, only a lair in reach of a fort of yours can be attacked.")
        is_there = any(force.hex == self.hex for force in forces_of(game, self.domain))
        if not (is_there or self.hex in disputed(game, self.domain)):
            raise Refusal("With no DM, it takes troops in the hex, or a fort in reach of it.")
        self.approve(game)

    def subject(self, world: World) -> str:
        return f"to claim hex {self.hex}"

    def granted(self, game: Game) -> None:
        why = f"{self.realm(game)} makes good its claim to hex {self.hex}"
        changes = self.settle(game, why, won=True)
        clear_lair(game, self.hex)
        hex_ = game.get(Hex, self.hex)
        # A free hex is only cleared: it is for the forts to take it, if they can defend it.
        if hex_.holder or hex_.fort:
            changes += transfer_land(game, [hex_], self.domain, why).values()
        if hex_.holder and hex_.holder != self.domain:
            game.tell(court(hex_.holder), HexAwarded(self.domain, place=self.hex, changes=changes))
        game.tell(self.asker, ClaimRuled(self.domain, self, True, place=self.hex, changes=changes))
        game.log(self.domain, f"{why}.")

    def refused(self, game: Game) -> None:
        changes = self.settle(game, f"The claim to hex {self.hex} fails", won=False)
        game.tell(self.asker, ClaimRuled(self.domain, self, False, place=self.hex, changes=changes))
