"""A queue, and what a ruler is shown before adding to it."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import check_deed, objection
from demesne_rules.systems.mandate.actions.queueing import ActionToBeQueued, QueueChanged
from demesne_rules.systems.mandate.actions.rehearsal import Forecast, forecast, rehearsal
from demesne_rules.systems.mandate.events.events import may_refuse
from demesne_rules.systems.mandate.leaders.leading import ActionToBeLed
from demesne_rules.systems.mandate.nations.nations import Nation, sheet_of
from demesne_rules.systems.mandate.nations.traits import LIMIT, WILLPOWER
from demesne_rules.systems.mandate.rounds.agendas import (
    NO_SLOT,
    Plan,
    Round,
    agenda_of,
    closing_date,
    closing_week,
    queued,
    slots,
)
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.figures import state_figures
from demesne_rules.systems.mandate.views.leaders import excellency_lines
from demesne_rules.systems.mandate.views.rounds.forecasts import chance_in_brief, forecast_lines

words = Wording()


def _preview(title: str, forecast: Forecast, view: World) -> Report:
    text = view.tables(MandateTables).entry(forecast.plan.action).summary
    if forecast.follows_others:
        text += " This supposes that your earlier actions succeed."
    lines = [*particulars(forecast.plan), *forecast_lines(view, forecast)]
    return Report(title, text, lines, result=chance_in_brief(view, forecast))


@words
def _action_to_be_queued(fact: ActionToBeQueued, reader: Reader) -> Report:
    return _preview(f"Queue {fact.forecast.plan.title(reader.view)}?", fact.forecast, reader.view)


@words
def _action_to_be_led(fact: ActionToBeLed, reader: Reader) -> Report:
    title = f"Have {fact.leader} lead {fact.forecast.plan.title(reader.view)}?"
    preview = _preview(title, fact.forecast, reader.view)
    text = preview.text
    if fact.has_stunt:
        text += " The DM rates the stunt at 1 to 3 dice, which are not counted here."
    unled = Line("Pool without a leader", counted(fact.unled_pool, "die"))
    return Report(title, text, [*preview.lines, unled])


@words
def _queue_changed(fact: QueueChanged, reader: Reader) -> Report:
    return queue_report(reader.view, reader.view.get(Domain, fact.domain))


def queue_report(world: World, domain: Domain) -> Report:
    nation = sheet_of(world, domain)
    text = (
        f"{queued(world, domain.id)} of {counted(slots(world, nation)[0], 'action')} queued. "
        f"The round closes on {closing_date(world)}."
    )
    sections = [*_plan_sections(world, domain.id), Section("Events", event_lines(world, nation))]
    return Report(f"{domain.name} in round {world.one(Round).number}", text, sections=sections)


def briefing(view: World, domain: Domain, group: Group | None) -> Iterator[Figure | Line]:
    if (nation := view.find(Nation, domain.id)) is None or group not in (None, Group.NATION):
        return
    for figure in state_figures(view, nation):
        if figure.name in (LIMIT, WILLPOWER):
            yield figure
            if group and figure.name == LIMIT:
                yield Line(figure.rule)
    filled = f"{queued(view, domain.id)} of {counted(slots(view, nation)[0], 'action')} queued"
    when = f"played on {closing_date(view)}, in {counted(closing_week(view) - view.week, 'week')}"
    yield Line(f"Round {view.one(Round).number}", filled, when)
    if group:
        plans = agenda_of(view, domain.id).plans
        yield from (Line(f"Action {n}", plan.title(view)) for n, plan in enumerate(plans, 1))
        yield from event_lines(view, nation)


def _plan_sections(world: World, domain: DomainId) -> Iterator[Section]:
    stage, left = rehearsal(world, domain), slots(world, world.get(Nation, domain))[0]
    for place, plan in enumerate(agenda_of(world, domain).plans, 1):
        deed = Deed(stage, domain, plan)
        left -= plan.takes_slot
        why = NO_SLOT if plan.takes_slot and left < 0 else objection(check_deed, deed)
        lines = (
            [Line("As things stand it will be skipped", working=why)]
            if why
            else forecast_lines(world, forecast(deed))
        )
        yield Section(f"{place}. {plan.title(world)}", [*particulars(plan), *lines])


def particulars(plan: Plan) -> Iterator[Line]:
    traits = (f"{d.label} {signed(d.number)}" if d.number else d.label for d in plan.traits)
    patronage = "patronage" if plan.patronage else ""
    if terms := ", ".join(filter(None, (plan.name, *traits, patronage))):
        yield Line("Terms", terms)
    if plan.lead:
        yield Line("Led by", plan.lead.leader, plan.lead.scene or "")
        yield from excellency_lines(plan.lead)


def event_lines(world: World, nation: Nation) -> list[Line]:
    lines = []
    for drawn in agenda_of(world, nation.domain).events:
        answer = "refused" if drawn.refused and may_refuse(world, nation) else "accepted"
        lines.append(Line(drawn.event, "prevented" if drawn.cancelled else f"to be {answer}"))
    return lines
