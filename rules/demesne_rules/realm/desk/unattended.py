"""Clearing the desk of a campaign in which every approval is automatic."""

from typing import cast

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, Judged, Matter, Request, Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.approvals import has_no_dm, needs_no_dm, note_published

_MOST_ROUNDS = 10
"""One ruling can raise another matter, as a failed parley can a raid."""


def judge_requests(game: Game) -> list[str]:
    """Returns a sentence for each, for whoever asked."""
    return _judge_all(game, Stage.REQUEST)


def clear_the_desk(game: Game) -> None:
    _judge_all(game, Stage.EVENT, Stage.REQUEST)


def judge_requests_of(game: Game, domain: DomainId) -> None:
    """Those of a domain that the bot rules, whether or not the campaign has a DM."""
    for matter in game.where(Matter, "stage", Stage.REQUEST) if needs_no_dm(game, domain) else ():
        request = cast(Request, matter.question)
        own = request.asker == court(domain) and game.find(Matter, matter.id)
        if own and not request.needs_a_person(game):
            _judge(game, matter)


def judge_event(game: Game, event: Event) -> None:
    """One that a ruler's answer raises between turns, when nothing else would clear the desk."""
    try:
        with game.attempt():
            event.judge(game)
    except Refusal:
        event.veto(game)


def _judge_all(game: Game, *stages: Stage) -> list[str]:
    verdicts: list[str] = []
    for _ in range(_MOST_ROUNDS if has_no_dm(game) else 0):
        desk = (matter for stage in stages for matter in game.where(Matter, "stage", stage))
        due = [m for m in desk if not cast(Judged, m.question).needs_a_person(game)]
        if not due:
            break
        # An earlier ruling may have made one moot.
        verdicts += [_judge(game, matter) for matter in due if game.find(Matter, matter.id)]
    return verdicts


def _judge(game: Game, matter: Matter) -> str:
    question = cast(Judged, matter.question)
    asked = f"The request {question.subject(game)}" if isinstance(question, Request) else "It"
    game.remove(matter)
    game.trail.verdicts[matter.id] = "Ruled automatically"
    try:
        with game.attempt():
            if isinstance(question, Event):
                note_published(game, question)
            question.judge(game)
        verdict = f"{asked} is granted."
        if isinstance(question, Request) and question.is_attempt:
            verdict = f"{asked} is settled, and your court has the result."
    except Refusal as refusal:
        if isinstance(question, Request):
            question = question.with_(note=refusal.cause)
        question.veto(game)
        verdict = f"{asked} is declined. {refusal.cause}"
    game.settle()
    return verdict
