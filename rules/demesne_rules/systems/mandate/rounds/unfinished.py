"""What a nation would go on doing under a new ruler."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.consent import Consent
from demesne_rules.systems.mandate.events.events import change_event
from demesne_rules.systems.mandate.nations.nations import Nation, Standing
from demesne_rules.systems.mandate.rounds.agendas import Plan, agenda_of, drop_requests


def unfinished(world: World, domain: DomainId) -> Iterator[Unfinished]:
    if (nation := world.find(Nation, domain)) is None:
        return
    agenda = agenda_of(world, domain)
    for plan in agenda.plans:
        yield Unfinished("Queued", plan.title(world), partial(_unqueue, domain, plan))
    for drawn in agenda.events:
        if drawn.refused:
            accept = partial(change_event, domain=domain, drawn_id=drawn.id, refused=False)
            yield Unfinished("To be refused", drawn.event, accept)
    for consent in world.where(Consent, "domain", domain):
        yield Unfinished(
            f"Consent given to {name_of(world, consent.doer)}",
            consent.action,
            partial(Game.remove, entity=consent),
        )
    if agenda.guard:
        yield Unfinished("On guard against", agenda.guard, partial(_stand_down, domain))
    if nation.standing != Standing():
        yield Unfinished(
            "Standing choices", str(ways_out.SEE_STANDING), partial(_forget_choices, domain)
        )


def _unqueue(domain: DomainId, plan: Plan, game: Game) -> None:
    agenda = agenda_of(game, domain)
    game.put(agenda.with_(plans=tuple(other for other in agenda.plans if other.id != plan.id)))
    drop_requests(game, plan, "The action was struck off")


def _stand_down(domain: DomainId, game: Game) -> None:
    game.put(agenda_of(game, domain).with_(guard=""))


def _forget_choices(domain: DomainId, game: Game) -> None:
    game.put(game.get(Nation, domain).with_(standing=Standing()))
