"""The outcomes that make up a move. Each changes the state without checking anything.

They are stored inside events under their class names, so neither names nor fields may change.
"""

from domain.games.yokohama.facts.base import Activates, Gains, Pays, Resigns, Says, Triggers
from domain.games.yokohama.facts.cards import Fulfils, GainsAgent, SendsAgent, Slides, TakesCard, TakesToken
from domain.games.yokohama.facts.pieces import Builds, Fetches, Occupies, PlacesStation, Shifts, Travels

AnyFact = (
    Gains | Pays | Shifts | Travels | Activates | Fetches | Builds | TakesToken | TakesCard | Slides | Occupies
    | Fulfils | GainsAgent | SendsAgent | PlacesStation | Triggers | Resigns | Says
)  # fmt: skip
