import pytest

from tests.support.browser import Server, other_site
from tests.support.helpers import GYOKU, MARKER


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*sources):
        servers.append(Server(tmp_path / "records.sqlite3", *sources))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.kill()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("records") / "records.sqlite3")
    yield server.url
    server.kill()


@pytest.fixture
def tray(visit, site):
    return visit(f"{site}#{GYOKU.code}")


@pytest.fixture
def window(visit, site):
    return visit(f"{site}#{MARKER.code}")


@pytest.fixture
def blog(tmp_path):
    with other_site(tmp_path) as address:
        yield address
