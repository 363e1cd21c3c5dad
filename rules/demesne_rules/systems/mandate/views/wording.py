"""Every module that words this system's facts and questions."""

from demesne_rules.systems.mandate.views import (
    caretaking,
    leaders,
    nations,
    rivals,
    rulings,
    standing,
    treaties,
)
from demesne_rules.systems.mandate.views.rounds import actions, dealings, events, queue, rounds

WORDING = tuple(
    module.words
    for module in (
        actions,
        caretaking,
        dealings,
        events,
        leaders,
        nations,
        queue,
        rivals,
        rounds,
        rulings,
        standing,
        treaties,
    )
)
