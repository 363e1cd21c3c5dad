"""What holds under any rules, declared as a system that is always in play."""

from demesne_rules.engine.system import System
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.military.levies import scatter_musters
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import LandChanged
from demesne_rules.realm.views import diplomacy, effects, free_orders, incidents
from demesne_rules.realm.views.military.wording import MILITARY_WORDING
from demesne_rules.realm.views.rulebook import PAGES, pages
from demesne_rules.realm.views.sheet import SHEET

REALM = System(
    name="realm",
    settings=CampaignSettings,
    tables=(Country, TroopTables),
    provides=(
        PAGES(pages),
        SHEET(diplomacy.relations_on_the_sheet),
    ),
    wording=(
        *MILITARY_WORDING,
        diplomacy.words,
        effects.words,
        free_orders.words,
        incidents.words,
    ),
    listeners={LandChanged: scatter_musters},
)
