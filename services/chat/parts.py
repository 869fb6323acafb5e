"""Wires chat, notices and webhooks into `Services`."""

from typing import TYPE_CHECKING

from services.chat.reader import ChatReader
from services.chat.snapshots import Snapshots
from services.chat.store import ChatStore
from services.chat.writer import ChatWriter
from services.notices.notices import Notices
from services.notices.waker import POLL_SECONDS, NoticeWaker
from services.projections.notices import NoticeProjection
from services.webhooks.wiring import wire_webhooks

if TYPE_CHECKING:
    from services.bootstrap import Services


class ChatParts:
    def wire_chat(self, app: "Services") -> None:
        chat = ChatStore(app.log)
        snapshots = Snapshots(chat, app.repository, app.hub)
        self.chat_reader = ChatReader(snapshots, app.blocks, app.names, app._follower, app.hub)
        self.chat_writer = ChatWriter(chat, app.repository, app.players, app.names, app.throttle, app.hub, app.secret)
        app.personal_data.add("chat", export=self.chat_writer.export, erase=self.chat_writer.erase)

        notices = app.projector.add(NoticeProjection())
        self.notices = Notices(notices, app.log, app.blocks, app.names, app._follower, app.hub)
        self._notice_waker = NoticeWaker(notices, app.log, app.hub)

        self.webhooks, self._courier = wire_webhooks(
            app.settings,
            app.hub,
            app.projector,
            app.players,
            app.blocks,
            app.repository,
            app._tournament_store,
            app.background,
            app.secret,
        )
        app.personal_data.add("webhooks", export=self.webhooks.export, erase=self.webhooks.erase)

    def start_chat(self, app: "Services") -> None:
        app.background.every(POLL_SECONDS, self._notice_waker.poll)
        self._courier.start()
