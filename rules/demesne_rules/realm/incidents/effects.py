"""What a DM's ruling can do to a domain, whichever systems are in play."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.realm.domains.domains import Estate, gain_xp, name_of, store_supplies
from demesne_rules.realm.land.hexes import hexes_of, move_people
from demesne_rules.realm.military.forces import Force, Unit, forces_of, raise_force, take_losses
from demesne_rules.realm.military.hiring import check_room_for_a_force
from demesne_rules.realm.money.treasury import Treasury, move_cash


class Effects(Frozen):
    """Gains are positive. Coin that is not there is refused; any other loss takes what there is."""

    coin: int = 0
    people: int = 0
    troops: int = 0
    xp: int = 0
    stores: int = 0
    items: tuple[str, ...] = ()

    def describe(self) -> list[Line]:
        counts = {
            "People": self.people,
            "Troops": self.troops,
            "XP": self.xp,
            "Stores": self.stores,
        }
        return [
            *[Line("Treasury", signed_gp(self.coin))] * bool(self.coin),
            *(Line(label, signed(count)) for label, count in counts.items() if count),
            *(Line("Gained", item) for item in self.items),
        ]

    def apply(
        self, game: Game, domain: DomainId, why: str, engaged: Iterable[Force] | None = None
    ) -> list[Line]:
        """Losses fall on the `engaged` forces, or else on any."""
        name, cash = name_of(game, domain), game.get(Treasury, domain).cash
        if -self.coin > cash:
            raise Refusal(
                f"{name} cannot pay {gp(-self.coin)}: its treasury holds only {gp(cash)}. "
                "Edit the amount."
            )
        if max(self.people, self.troops) > 0 and not hexes_of(game, domain):
            raise Refusal(f"{name} has no land for people or troops to come to. Edit them out.")
        lines = self._move_troops(game, domain, engaged)
        estate, changes = game.get(Estate, domain), []
        if self.coin:
            changes.append(move_cash(game, domain, self.coin, why))
        if self.people:
            changes += move_people(game, hexes_of(game, domain), self.people, why).values()
        if self.xp:
            changes.append(gain_xp(game, domain, max(self.xp, -estate.xp), why))
        if self.stores:
            changes.append(store_supplies(game, domain, max(self.stores, -estate.stores), why))
        if self.items:
            game.put(game.get(Estate, domain).with_(belongings=(*estate.belongings, *self.items)))
        return [*lines, *(c.line() for c in changes), *(Line("Gained", i) for i in self.items)]

    def _move_troops(
        self, game: Game, domain: DomainId, engaged: Iterable[Force] | None
    ) -> list[Line]:
        if self.troops > 0:
            check_room_for_a_force(game, domain)
            unit = Unit(count=self.troops, wages_from=game.week)
            force = raise_force(game, domain, "New company", unit)
            return [Line(force.name, force.strength, f"in hex {force.hex}")]
        forces = forces_of(game, domain) if engaged is None else engaged
        lost = take_losses(game, forces, -self.troops)
        return [Line("Troops lost", f"{lost:,}")] * bool(lost)
