"""How the suggestions for rulers without a player read."""

from demesne_rules.engine.calendar import season_of
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.liege.seasons.npc_suggestions import Idea, MovesSuggested, Suggestion

words = Wording()

_RAID = "/force move to:{hex}, then /forage or /torch"
_LINES = {
    Idea.PROPOSE: Line("Sound out {names}", "{pact}", "/pact propose"),
    Idea.QUARANTINE: Line("Shut the plague into {names}", working="/quarantine"),
    Idea.SPARE: Line("Spare the villages any forage or levy, with a lean harvest ahead"),
    Idea.RECRUIT: Line("Call up troops for the spring", working="/recruit"),
    Idea.FEAST: Line("Feast the retinue of {names}"),
    Idea.BEHAVE: Line("Give {names} no cause to doubt"),
    Idea.SEIZE_FOOD: Line("Make up a bad harvest from the barns of {names}", working=_RAID),
    Idea.RAID: Line("If at odds, raid {names}", working=_RAID),
    Idea.RETURN: Line("Bring {names} home before fall", working="/force move"),
    Idea.GUARD: Line("Keep troops near {names}", working="unrest {unrest}"),
    Idea.CELEBRATE: Line("Celebrate the {pact} with {names}"),
    Idea.SUPPRESS: Line("Put down the revolt in {names}", working="/suppress"),
    Idea.DISBAND: Line("Send the levies of {names} to the planting", working="/force disband"),
}


@words
def _moves_suggested(fact: MovesSuggested, reader: Reader) -> Report:
    sections = [
        Section(name_of(reader.view, domain), [_line(each) for each in suggestions])
        for domain, suggestions in fact.suggestions.items()
    ]
    title = f"What rulers without a player might do this {season_of(reader.week)}"
    text = "Only suggestions. To act on one, give the command with that domain's name."
    return Report(title, text, sections=sections)


def _line(suggestion: Suggestion) -> Line:
    names = listed(suggestion.names) if suggestion.names else ""
    values = suggestion._asdict() | {"names": names}
    return Line(*(part.format_map(values) for part in _LINES[suggestion.idea]))
