"""What this system stores. Nothing is read back by a tag that is not listed."""

from demesne_rules.realm.military.hunger import Hunger
from demesne_rules.systems.liege.dm.population_roll import Census
from demesne_rules.systems.liege.foraging.scars import Scar
from demesne_rules.systems.liege.foraging.torch import Torchings
from demesne_rules.systems.liege.pacts.offers import PactOffer
from demesne_rules.systems.liege.pacts.pacts import Pact
from demesne_rules.systems.liege.policy import Policy, Reform
from demesne_rules.systems.liege.seasons.plague import Outbreak, Plague
from demesne_rules.systems.liege.seasons.weather import Harvest, LocalWinter, Weather, Winter
from demesne_rules.systems.liege.switching import Suspension
from demesne_rules.systems.liege.unrest.revolts import Rising
from demesne_rules.systems.liege.unrest.suppression import Revolt, Suppression
from demesne_rules.systems.liege.unrest.unrest import Countryside

KINDS = (
    # Entities
    Countryside,
    Pact,
    Plague,
    Policy,
    Scar,
    Suspension,
    Torchings,
    Weather,
    # Questions
    Census,
    Harvest,
    Hunger,
    LocalWinter,
    Outbreak,
    PactOffer,
    Reform,
    Rising,
    Suppression,
    Winter,
    # Parts of those
    Revolt,
)
