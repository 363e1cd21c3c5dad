"""Turning a card's rates into one domain's figures."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import GP, gp
from demesne_rules.engine.words.text import capital
from demesne_rules.realm.dilemmas.casting import Cast
from demesne_rules.realm.dilemmas.dilemma import Course, Dilemma, Sequel
from demesne_rules.realm.dilemmas.effects import Cession, Regard, Taken, Unrest, sworn_company
from demesne_rules.realm.dilemmas.tables import Card, DilemmaTables, Party, Terms, Way
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import (
    Effect,
    Gain,
    Loss,
    Reckoning,
    ResourceFound,
)
from demesne_rules.realm.incidents.free_orders import TALLIES
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    ResourceKind,
    families_in,
    families_of,
    hexes_of,
)
from demesne_rules.realm.land.places import place_in_prose


class Pricing:
    def __init__(self, game: Game, domain: DomainId, cast: Cast) -> None:
        self._game, self._domain, self._cast = game, domain, cast
        self._seat = game.get(Hex, cast.region.seat)
        self._local = families_in(game, cast.region, cast.holder)
        place = place_in_prose(game, domain, self._seat)
        names = (name_of(game, each) for each in cast.parties)
        self._names = dict(zip(("other", "third"), names, strict=False))
        self._names |= {"region": place, "Region": capital(place)}

    def dilemma(self, card: Card) -> Dilemma:
        *chosen, silence = card.ways
        return Dilemma(
            domain=self._domain,
            title=card.title.format(**self._names),
            story=card.story.format(**self._names),
            region=self._cast.region.id,
            holder=self._cast.holder,
            parties=self._cast.parties,
            is_reprisal=card.party is Party.FOE,
            courses=(*map(self._course, chosen), self._course(silence, can_refuse=False)),
        )

    def _course(self, way: Way, *, can_refuse: bool = True) -> Course:
        """Coin that is paid by choice must be at hand. Any other loss takes what there is."""
        coin = self._coin(way)
        is_price = can_refuse and coin.amount < 0
        return Course(
            name=way.name.format(**self._names),
            price=-coin.amount if is_price else 0,
            working=coin.basis if is_price else "",
            payee=self._cast.parties[0] if is_price and way.at_their_cost else None,
            sure=self._sequel(way, paid=is_price),
            in_six=way.in_six,
            won=way.won and self._sequel(way.won),
            lost=way.lost and self._sequel(way.lost),
        )

    def _coin(self, terms: Terms) -> Reckoning:
        rates = (self._families(terms), terms.coin * GP), (self._local, terms.local_coin * GP)
        basis = " + ".join(f"{count:,} families × {gp(abs(rate))}" for count, rate in rates if rate)
        return Reckoning(sum(count * rate for count, rate in rates), basis)

    def _families(self, terms: Terms) -> int:
        """What passes to or from a smaller neighbour is in proportion to its land."""
        families = families_of(self._game, self._domain)
        if not terms.at_their_cost:
            return families
        view = self._game.seen_by(court(self._domain))
        own, theirs = (len(hexes_of(view, each)) for each in (self._domain, self._cast.parties[0]))
        return families * min(own, theirs) // own

    def _sequel(self, terms: Terms, *, paid: bool = False) -> Sequel:
        effects = (
            *self._cession(terms),
            *self._amounts(terms, paid=paid),
            *self._in_the_region(terms),
            *self._standing(terms),
        )
        return Sequel(
            words=(terms.result or "").format(**self._names),
            effects=tuple(effect.foreseen(self._game, self._domain) for effect in effects),
        )

    def _amounts(self, terms: Terms, *, paid: bool) -> Iterator[Effect]:
        families, months = self._families(terms), self._game.tables(DilemmaTables).paid_months
        amounts = {
            "coin": Reckoning(0) if paid else self._coin(terms),
            "people": Reckoning(families * FAMILY * terms.people // 100),
        }
        gains = {name: each for name, each in amounts.items() if each.amount > 0}
        losses = {name: r._replace(amount=-r.amount) for name, r in amounts.items() if r.amount < 0}
        troops = families * terms.troops // 100
        if losses:
            yield Loss.reckoned(**losses)
        if terms.at_their_cost and (gains or troops):
            taken = {name: each.amount for name, each in gains.items()}
            yield Taken(source=self._cast.parties[0], troops=troops, paid_months=months, **taken)
            return
        if gains:
            yield Gain.reckoned(**gains)
        if troops:
            yield sworn_company(troops, months)

    def _cession(self, terms: Terms) -> Iterator[Effect]:
        if terms.land:
            region, giver, (other, *_) = self._cast
            taker = other if giver == self._domain else self._domain
            yield Cession(region=region.id, giver=giver, taker=taker)

    def _in_the_region(self, terms: Terms) -> Iterator[Effect]:
        region = self._cast.region.id
        if terms.resource:
            yield ResourceFound(
                region=region, kind=terms.resource, name=self._found(terms.resource)
            )
        if terms.unrest:
            yield Unrest(region=region, points=terms.unrest)

    def _found(self, kind: ResourceKind) -> str:
        """One that suits the land, and that it has not got, if there is one."""
        resources = self._game.tables(Country).resources
        names = resources.get(self._seat.terrain, {}).get(kind) or (kind.value,)
        known = {resource.name for resource in self._cast.region.resources}
        return next((name for name in names if name not in known), names[0])

    def _standing(self, terms: Terms) -> Iterator[Effect]:
        if terms.confidence:
            yield dict(self._game.provided(TALLIES))["confidence"](terms.confidence)
        for party, points in zip(
            self._cast.parties, (terms.regard, terms.third_regard), strict=False
        ):
            if points:
                yield Regard(of=party, points=points)
