"""What holds under any rules, declared as a system that is always in play."""

from demesne_rules.engine.system import System
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views import effects

REALM = System(name="realm", settings=CampaignSettings, wording=(effects.words,))
