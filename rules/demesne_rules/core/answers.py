"""Answering matters. Reactions, buttons, forms and deadlines all come through here."""

from collections.abc import Sequence
from typing import cast

from demesne_rules.core.audience import Actor, DomainId
from demesne_rules.core.domains import Domain, may_act_for
from demesne_rules.core.forms import Blank, blanks, filled
from demesne_rules.core.game import Game
from demesne_rules.core.matters import (
    Decision,
    Event,
    Judged,
    Matter,
    Option,
    Request,
    Stage,
    ask_dm,
    overdue,
)
from demesne_rules.core.orders import Order
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import Words
from demesne_rules.core.world import World

APPROVE = Option("approve", "Approved")
VETO = Option("veto", "Dropped")
REROLL = Option("reroll", "Rerolled")

SETTLED = "That has already been settled."


def open_matter(world: World, actor: Actor, matter_id: str) -> Matter:
    """The matter, if it still waits and is this actor's to answer."""
    matter = world.find(Matter, matter_id)
    if matter is None:
        raise Refusal(SETTLED)
    if matter.stage is Stage.DECISION:
        domain = world.get(Domain, matter.audience.key)
        if not may_act_for(actor, domain):
            raise Refusal(f"Only the rulers of {domain.name} can answer this.")
    elif not actor.is_dm:
        raise Refusal("Only a DM of this campaign can answer this.")
    return matter


def options_of(world: World, matter: Matter) -> Sequence[Option]:
    match matter.stage:
        case Stage.EVENT:
            return APPROVE, VETO, REROLL
        case Stage.REQUEST:
            return APPROVE, VETO
        case Stage.DECISION:
            return cast(Decision, matter.question).options(world)


def form_of(world: World, matter: Matter) -> list[Blank]:
    """What the DM can edit, with the present values."""
    if matter.stage is Stage.DECISION:
        raise Refusal("This has been published, and can no longer be edited.")
    question = matter.question
    if isinstance(question, Event):
        question = question.with_(words=question.told(world))
    return list(blanks(question))


class Answer(Order, tag="answer"):
    matter: str
    option: str
    words: Words = ""

    def carry_out(self, game: Game) -> str:
        matter = open_matter(game, game.actor, self.matter)
        option = next((o for o in options_of(game, matter) if o.id == self.option), None)
        if option is None:
            raise Refusal("That answer is no longer open to you.")
        if option.needs_words and not self.words:
            raise Refusal("Write your orders in the box, so that the DM can rule on them.")
        summary = _close(game, matter, option.label)
        if matter.stage is Stage.DECISION:
            cast(Decision, matter.question).resolve(game, option.id, self.words)
        elif option is APPROVE:
            cast(Judged, matter.question).approve(game)
        elif option is VETO:
            cast(Judged, matter.question).veto(game)
        else:
            ask_dm(game, cast(Event, matter.question).reroll(game))
        return summary


class Amend(Order, tag="amend"):
    """The DM's edit. The matter is asked afresh, so that no old reaction can approve it."""

    matter: str
    values: dict[str, str]

    def carry_out(self, game: Game) -> str:
        matter = open_matter(game, game.actor, self.matter)
        changed = {
            blank.path: self.values[blank.path]
            for blank in form_of(game, matter)
            if self.values.get(blank.path, blank.value).strip() != blank.value
        }
        if not changed:
            raise Refusal("You changed nothing, so it stands as it was.")
        summary = _close(game, matter, "Edited")
        ask_dm(game, filled(cast(Judged, matter.question), changed))
        return summary


def take_default(game: Game, matter: Matter) -> None:
    decision = cast(Decision, matter.question)
    option = decision.default(game)
    _close(game, matter, f"Time ran out: {option.label}")
    decision.resolve(game, option.id, "")


def settle_overdue(game: Game) -> None:
    """Decisions take their defaults and requests lapse. An event waits for the DM."""
    for matter in overdue(game, Stage.DECISION):
        take_default(game, matter)
    for matter in overdue(game, Stage.REQUEST):
        _close(game, matter, "Lapsed without an answer")
        cast(Request, matter.question).lapse(game)


def _close(game: Game, matter: Matter, verdict: str) -> str:
    game.remove(matter)
    game.trail.verdicts[matter.id] = verdict
    summary = f"{matter.present(game).title}: {verdict}."
    if matter.stage is Stage.DECISION:
        game.log(DomainId(matter.audience.key), summary)
    return summary
