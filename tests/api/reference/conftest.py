import pytest

from tests.api.web.conftest import browser  # noqa: F401


@pytest.fixture
def page(browser, host):  # noqa: F811
    """The test fails on a script error, on a breach of the page's policy, and on a request to anywhere else."""
    context = browser.new_context(base_url=host.url, permissions=["clipboard-read", "clipboard-write"])
    page, faults, urls = context.new_page(), [], []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("request", lambda request: urls.append(request.url))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws:", "http:")))
    yield page
    context.close()
    assert faults == [] and urls and [url for url in urls if not url.startswith(f"{host.url}/")] == []
