"""Wires this folder's services into `Services`."""

from functools import partial
from typing import TYPE_CHECKING

from services.history.export import exported_matches, exported_ratings
from services.history.profiles import Profiles
from services.history.record_reader import RecordReader
from services.history.records import PlayerRecords
from services.history.set_aside_list import SetAsideList
from services.matches.feed import Feed
from services.projections.history import HistoryProjection

if TYPE_CHECKING:
    from services.bootstrap import Services


class HistoryParts:
    def wire_history(self, app: "Services") -> None:
        history = app.projector.add(HistoryProjection())
        self.feed = Feed(app.repository, app.presenter)
        self.profiles = Profiles(history, app.players, app.names, app.directory, app.ratings)
        reader = RecordReader(app.games, app.repository, app.names)
        self.records = PlayerRecords(
            history, reader, app.log, app.access, app.throttle, app.hub, rate_limit=app.settings.rate_limit
        )
        self.set_aside_list = SetAsideList(history, app.log, app.background, app.clock)
        app.personal_data.add("matches", export=partial(exported_matches, app.lobby))
        app.personal_data.add("ratings", export=partial(exported_ratings, app.ratings))
