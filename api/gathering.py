"""The name under which the first release offered kifu's WebSocket protocol."""

from api.lean_socket import LeanSocket

GatheringSocket = LeanSocket
