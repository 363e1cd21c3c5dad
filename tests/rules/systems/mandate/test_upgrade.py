"""What format 1 stored under other names."""

from demesne_rules.engine.upgrades.systems.mandate_names import MANDATE_NAMES
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.size_changes import PendingChange, SizeChange
from demesne_rules.systems.mandate.rounds.agendas import Agenda


def test_renamed_fields_keep_their_values():
    looming = {"tag": "mandate.looming", "domain": "a", "event": "Corruption"}
    other = {"question": {"tag": "mandate.spoils", "domain": "a", "loser": "b"}}
    world = MANDATE_NAMES.world(
        {
            "mandate.agenda": {"a": {"domain": "a", "omens": [{"id": "7", "event": "Corruption"}]}},
            "mandate.fate": {"8": {"id": "8", "domain": "a", "doom": "shrinks"}},
            "mandate.nation": {"a": {"domain": "a", "stirred": True}},
            "matter": {"1": {"question": looming | {"omen": "7"}}, "2": other},
        }
    )
    assert Agenda.model_validate(world["mandate.agenda"]["a"]).events[0].id == "7"
    assert PendingChange.model_validate(world["mandate.fate"]["8"]).change is SizeChange.SHRINKS
    assert Nation.model_validate(world["mandate.nation"]["a"]).turn_offered
    assert world["matter"] == {"1": {"question": looming | {"drawn": "7"}}, "2": other}
