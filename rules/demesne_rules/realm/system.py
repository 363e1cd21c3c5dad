"""What holds under any rules, declared as a system that is always in play."""

from demesne_rules.engine.system import System
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views import diplomacy, effects
from demesne_rules.realm.views.sheet import SHEET

REALM = System(
    name="realm",
    settings=CampaignSettings,
    provides=(SHEET(diplomacy.relations_on_the_sheet),),
    wording=(
        diplomacy.words,
        effects.words,
    ),
)
