"""`Log` is the name under which a release offered `EventStore`."""

from services.store.event_store import EventStore

Log = EventStore
