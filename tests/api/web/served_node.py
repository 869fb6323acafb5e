"""A node whose clock the test moves, on a port that a browser can reach."""

import uvicorn

from tests.backends import eventually, free_port
from tests.in_process import Node


class ServedNode(Node):
    def __init__(self, database):
        super().__init__(database)
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        config = uvicorn.Config(self.http.app, port=port, lifespan="off", log_config=None, timeout_graceful_shutdown=1)
        server, close_node = uvicorn.Server(config), self.close
        serving = self.http.portal.start_task_soon(server.serve)
        eventually(lambda: server.started)

        def close():
            server.should_exit = True
            serving.result(30)
            close_node()

        self.close = close
