"""Answering matters. Reactions, buttons, forms and deadlines all come through here."""

from collections.abc import Sequence
from typing import cast

from demesne_rules.engine.audience import Actor, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import (
    Decision,
    Event,
    Judged,
    Matter,
    Option,
    Request,
    Stage,
    Stance,
    ask_dm,
    overdue,
)
from demesne_rules.engine.orders import DmOrder, Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank, blanks, filled
from demesne_rules.engine.words.text import Words, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import hours_until_automatic, note_published
from demesne_rules.realm.desk.rewording import reworded
from demesne_rules.realm.desk.standing import NOT_FOR_OTHERS, orders_of, silence_on
from demesne_rules.realm.domains.domains import Domain, may_act_for
from demesne_rules.realm.money.treasury import Treasury

APPROVE = Option("approve", "Approved")
VETO = Option("veto", "Dropped")
REFUSE = VETO._replace(label="Refused")
REROLL = Option("reroll", "Rerolled")

SETTLED = "That has already been settled."

# A summary has to fit one message.
_MOST_NAMED = 5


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
            return APPROVE, REFUSE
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


class AnsweredInWords(DomainFact):
    matter: str
    """Its title."""
    words: str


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
            decision = cast(Decision, matter.question)
            if option.needs_words:
                fact = AnsweredInWords(decision.domain, matter.title(game), self.words)
                game.tell(matter.audience, fact)
            decision.resolve(game, option.id, self.words)
        elif option is APPROVE:
            cast(Judged, matter.question).approve(game)
        elif option.id == VETO.id:
            cast(Judged, matter.question).veto(game)
        else:
            ask_dm(game, cast(Event, matter.question).reroll(game))
        return summary


class ApproveAll(DmOrder, tag="approve-all"):
    """Each listed event or request that still waits, oldest first. A refused one stays open."""

    matters: tuple[str, ...]

    def if_idle(self, summary: str) -> str:
        return summary

    def decree(self, game: Game) -> str:
        approved, left = 0, []
        for key in sorted(set(self.matters)):
            matter = game.find(Matter, key)
            if matter is None or matter.stage is Stage.DECISION:
                continue
            try:
                with game.attempt():
                    _approve(game, matter)
                approved += 1
            except Refusal as refusal:
                left.append(f"“{matter.title(game)}” still waits: {refusal}")
        if not (approved or left):
            return "Nothing was left to approve."
        if (more := len(left) - _MOST_NAMED) > 0:
            left[_MOST_NAMED:] = [f"{counted(more, 'other')} could not be approved either."]
        done = f"Approved {counted(approved, 'matter')}." if approved else "Nothing was approved."
        return " ".join([done, *left])


def _approve(game: Game, matter: Matter) -> None:
    question = cast(Judged, matter.question)
    if gap := question.gap(game):
        raise Refusal(gap)
    # Only the clock gives orders without a user.
    by_the_clock = game.actor.user is None
    if question.singly and not (by_the_clock and hours_until_automatic(game, matter)):
        raise Refusal("It has to be answered on its own.")
    if by_the_clock and isinstance(question, Event):
        note_published(game, question)
    _close(game, matter, APPROVE.label)
    question.approve(game)
    game.settle()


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
        old = cast(Judged, matter.question)
        new = filled(old, changed).amended(game)
        if isinstance(old, Event) and isinstance(new, Event):
            new = reworded(game, old, new)
        ask_dm(game, new)
        return summary


class StanceNotFollowed(DomainFact):
    matter: str
    """Its title."""
    stance: Stance
    hindrance: str
    answer: Option


def take_default(game: Game, matter: Matter, why: str = "Time ran out") -> str:
    """Follow the standing order if that can be done, and otherwise the rulebook."""
    decision = cast(Decision, matter.question)
    option, stance, hindrance = silence_on(game, decision)
    if stance and not hindrance:
        try:
            with game.attempt():
                summary = _close(game, matter, f"Standing order: {option.label}")
                _follow_stance(game, decision, option)
        except Refusal as refusal:
            option, hindrance = decision.default(game), refusal.cause.removesuffix(".")
        else:
            if stance.needs_ruling:
                game.put(orders_of(game, decision.domain).with_(ruling_turn=game.turn))
            return summary
    if stance:
        fact = StanceNotFollowed(decision.domain, matter.title(game), stance, hindrance, option)
        game.tell(court(decision.domain), fact)
    summary = _close(game, matter, f"{why}: {option.label}")
    decision.resolve(game, option.id, "")
    return summary


def _follow_stance(game: Game, decision: Decision, option: Option) -> None:
    cash = game.get(Treasury, decision.domain).cash
    decision.resolve(game, option.id, "")
    if decision.asked_by() and game.get(Treasury, decision.domain).cash < cash:
        raise Refusal(NOT_FOR_OTHERS)


def settle_overdue(game: Game) -> None:
    """Decisions take their defaults and requests lapse. An event waits for the DM."""
    for matter in overdue(game, Stage.DECISION):
        # An earlier answer may have made it moot.
        if game.find(Matter, matter.id):
            take_default(game, matter)
    for matter in overdue(game, Stage.REQUEST):
        _close(game, matter, "Lapsed without an answer")
        cast(Request, matter.question).lapse(game)


def _close(game: Game, matter: Matter, verdict: str) -> str:
    game.remove(matter)
    game.trail.verdicts[matter.id] = verdict
    summary = f"{matter.title(game)}: {verdict}."
    if matter.stage is Stage.DECISION:
        game.log(DomainId(matter.audience.key), summary)
    return summary
