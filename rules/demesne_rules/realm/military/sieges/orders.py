"""A ruler's orders at the walls."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.treaties import Treaty, treaties_between
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import find_place, place_name
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.meeting import attack_at_once, fighting_for
from demesne_rules.realm.military.forces import Force, Objective, forces_of, is_engaged, one_force
from demesne_rules.realm.military.sieges.homecoming import send_home
from demesne_rules.realm.military.sieges.occupation import review_occupations
from demesne_rules.realm.military.sieges.pressing import (
    Ending,
    end_siege,
    garrison_of,
    waits_for_a_battle,
)
from demesne_rules.realm.military.sieges.sieges import Siege, is_besieged, sieges_to_relieve
from demesne_rules.realm.military.sieges.storming import open_the_gates
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.military.sightings.odds import Intelligence, intelligence


class WouldAttackWalls(DomainFact):
    forces: list[Force]
    enemy: DomainId
    walls: WallKind
    assault: bool
    means_war: bool
    treaties: list[Treaty]
    garrison: Intelligence | None


class WouldLift(DomainFact):
    siege: Siege


class WouldOpenGates(DomainFact):
    siege: Siege
    forces: list[Force]


class AttackWalls(RulerOrder, tag="attack-walls"):
    """With all its troops in the hex. Until it is confirmed it reads only the court's view,
    and the walls, which anyone can see though the works inside them are secret.
    """

    force: str | None = None
    assault: bool = False
    plan: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        lead = self._force(view, domain)
        hex_ = view.find(Hex, lead.hex)
        walls = walls_at(game, hex_) if hex_ else None
        if hex_ is None or walls is None or hex_.holder is None or hex_.holder == domain.id:
            raise Refusal(
                f"{lead.name} stands before no other domain's walls.", ways_out.TO_THE_WALLS
            )
        if not lead.troops:
            raise Refusal(f"{lead.name} has only wagons.")
        if is_engaged(view, lead):
            raise Refusal(f"{lead.name} is in a battle that waits for the DM.")
        enemy, place = hex_.holder, place_name(game, hex_)
        if is_besieged(view, hex_.id) and not self.assault:
            raise Refusal(f"The siege of {place} has begun already.", ways_out.ASSAULT)
        means_war = not are_enemies(view, domain.id, enemy)
        treaties = treaties_between(view, domain.id, enemy) if means_war else []
        own = fighting_for(view, domain.id, hex_.id, against=enemy)
        known = intelligence(view, own, hex_.id, enemy, walls)
        game.confirm(
            WouldAttackWalls(
                domain.id,
                own,
                enemy,
                walls,
                self.assault,
                means_war,
                treaties,
                known,
                place=hex_.id,
            )
        )
        act_of_war(game, domain.id, enemy)
        aim = Objective(hex=hex_.id, enemy=enemy, plan=self.plan, assault=self.assault)
        for force in own:
            game.put(force.stopped().with_(objective=aim))
        if attack_at_once(game, game.get(Force, lead.id)):
            for force in own:
                if left := game.find(Force, force.id):
                    game.put(left.with_(objective=None))
        review_occupations(game)
        return f"{domain.name} moved to {'assault' if self.assault else 'besiege'} {place}."

    def _force(self, view: World, domain: Domain) -> Force:
        """It need not be named if all that are abroad stand in one hex."""
        abroad = [
            force
            for force in forces_of(view, domain.id)
            if (hex_ := view.find(Hex, force.hex)) and hex_.holder not in (None, domain.id)
        ]
        if self.force is None and len({force.hex for force in abroad}) == 1:
            return max(abroad, key=lambda force: force.troops)
        return one_force(view, domain.id, self.force)


def siege_meant(view: World, sieges: list[Siege], at: str | None, none: str) -> Siege:
    """The only one, or the one in the named hex or region."""
    if at is not None:
        place = find_place(view, at)
        sieges = [
            siege
            for siege in sieges
            if (hex_ := view.find(Hex, siege.hex)) and place.id in (hex_.id, hex_.region)
        ]
    if not sieges:
        raise Refusal(f"{none} there." if at else f"{none}.")
    if len(sieges) > 1:
        raise Refusal(f"Which siege? Name it with at: {listed((s.hex for s in sieges), 'or')}.")
    return sieges[0]


class LiftSiege(RulerOrder, tag="lift-siege"):
    at: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        laid = view.where(Siege, "besieger", domain.id)
        siege = siege_meant(view, laid, self.at, f"{domain.name} is besieging nobody")
        _check_no_battle(view, siege)
        game.confirm(WouldLift(domain.id, siege, place=siege.hex))
        end_siege(game, siege, Ending.WITHDRAWN)
        send_home(game, domain.id, [f for f in forces_of(game, domain.id) if f.hex == siege.hex])
        return f"{domain.name} lifted its siege of {name_of(game, siege.defender)}."


class Relieve(RulerOrder, tag="relieve"):
    """An attack on the besiegers of one's own walls, or of a friend's."""

    at: str | None = None
    force: str | None = None
    plan: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        none = f"Neither {domain.name} nor a friend of it is besieged"
        siege = siege_meant(view, sieges_to_relieve(view, domain.id), self.at, none)
        free = [f.name for f in forces_of(view, domain.id) if f.troops and f.hex != siege.hex]
        force = self.force or (free[0] if len(free) == 1 else None)
        return Attack(target=siege.hex, force=force, plan=self.plan).rule(game, domain)


class OpenGates(RulerOrder, tag="open-gates"):
    """A garrison's surrender. Allies who share the walls are not the ruler's to give up."""

    at: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        view = game.seen_by(court(domain.id))
        suffered = view.where(Siege, "defender", domain.id)
        siege = siege_meant(view, suffered, self.at, f"{domain.name} is not besieged")
        _check_no_battle(view, siege)
        if not (own := garrison_of(view, siege)):
            raise Refusal(f"You have no troops behind the walls in hex {siege.hex}.")
        game.confirm(WouldOpenGates(domain.id, siege, own, place=siege.hex))
        open_the_gates(game, *siege.sides, own)
        if garrison_of(game, siege):
            game.put(siege)
        review_occupations(game)
        return f"The garrison of {domain.name} in hex {siege.hex} surrendered."


def _check_no_battle(view: World, siege: Siege) -> None:
    if waits_for_a_battle(view, siege.hex):
        raise Refusal(f"A battle in hex {siege.hex} waits for the DM.")
