"""A plain of 6-mile hexes, with Ashford's fort in the middle."""

from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import court
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import Place, read_place
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.projects.starting import WorkBegun
from demesne_rules.systems.holdings.forts.forts import Fort, Holding
from demesne_rules.systems.holdings.forts.garrisons import penalty_of
from demesne_rules.systems.holdings.views.figures.fort_figures import fort_report
from tests.harness.realm import ASHFORD, Realm, plain
from tests.harness.shires import PLAYERS, Shires

HOME = "0707"
RING = [place.id for place in read_place(HOME).neighbours()]
THREAT, EXHAUSTION, EXPIRATION, LOCALITY, CLUE, REPRIEVE = 1, 2, 4, 6, 8, 10


def fort(kind="wooden fort", garrison=None, hex=HOME, **more):
    return {"kind": kind, "hex": hex, "garrison": garrison, **more}


class Marches(Shires):
    """`land` changes hexes by their labels. Each fort's hex goes to its domain."""

    def __init__(
        self,
        dice=None,
        forts=None,
        carrow=None,
        land=None,
        systems=(),
        size=13,
        treasury=2_000_000,
        **settings,
    ):
        estates = {"Ashford": [fort()] if forts is None else forts}
        if carrow is not None:
            estates["Carrow"] = carrow
        hexes = {
            (label := Place(c, r).id): {"hex": label, "terrain": "plains"}
            for c in range(1, size + 1)
            for r in range(1, size + 1)
        }
        for name, entries in estates.items():
            for entry in entries:
                hexes[entry["hex"]]["domain"] = name
        for label, cells in (land or {}).items():
            hexes[label] |= cells
        Realm.__init__(
            self,
            dice,
            settings={"holdings": settings},
            systems=("holdings", *systems),
            hexes=list(hexes.values()),
            domains=[
                {"name": name, "treasury": treasury, "confidence": 250, "forts": entries}
                for name, entries in estates.items()
            ],
        )
        for domain in self.world.all(Domain):
            self.change(domain, players=(PLAYERS[domain.id].user,))

    def hex(self, label=HOME):
        return self.world.get(Hex, label)

    def fort(self, label=HOME):
        return self.world.get(Fort, label)

    def held(self, domain=ASHFORD):
        return {hex_.id for hex_ in hexes_of(self.world, domain)}

    def territory(self, domain=ASHFORD):
        return set(self.world.get(Holding, domain).territory)

    def level(self, domain=ASHFORD):
        return self.world.get(Holding, domain).level

    def penalty(self, label=HOME):
        return penalty_of(self.world, self.fort(label))

    def projects(self, domain=ASHFORD):
        return projects_of(self.world, domain)

    def quote(self, order, domain=ASHFORD):
        """What an order to build would be quoted. Nothing is begun."""
        news = decide(self.world, order, PLAYERS[domain], self.dice).news
        return next(each.fact.quote for each in news if isinstance(each.fact, WorkBegun))

    def fort_list(self):
        return plain(
            fort_report(self.world.seen_by(court(ASHFORD)), self.world.get(Domain, ASHFORD))
        )

    def refusal(self, order, cause, domain=ASHFORD):
        self.refuses(order, cause, PLAYERS[domain])

    def span(self, *totals):
        """A week in which the forts, by domain and then by hex, roll these totals."""
        for each, total in zip(
            sorted(self.world.all(Fort), key=lambda f: f.domain), totals, strict=False
        ):
            self.dice.script("holdings.hazard", total + self.penalty(each.hex))
        self.advance("week")

    def work(self, spans):
        for _ in range(spans):
            self.span(LOCALITY)
