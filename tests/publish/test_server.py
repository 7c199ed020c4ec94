import asyncio
import gzip
import re
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from tornado.httpclient import HTTPClientError

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.publish.server import serving as server
from kmeans_lab.shell import channel as component
from kmeans_lab.shell.internals import BOKEH_JS, panel_scripts
from tests.browser.serving import Server, eventually
from tests.publish.client import Client, complete


@pytest.fixture(scope="module")
def served():
    with Server(
        "--prefix", "stats/lab/", "--workers", "2", "--allow-origin", "https://Public.example.edu/lab"
    ) as running:
        yield running


def get(served, path, **headers):
    with closing(HTTPConnection("127.0.0.1", served.port)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): text for name, text in headers.items()})
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()


def test_it_starts_quietly_under_its_sub_path(served):
    assert served.log == f"k-means lab is at http://localhost:{served.port}/stats/lab/ (Ctrl+C stops it)\n"
    assert [get(served, path)[2] for path in ("/health", "/stats/lab/health")] == [b"ok", b"ok"]
    assert {get(served, f"{path}?k=4")[1]["Location"] for path in ("/", "/stats/lab")} == {"/stats/lab/?k=4"}
    for path in ("/stats/lab/missing", "/ws", "/autoload.js"):
        status, _, body = get(served, path)
        assert status == 404 and len(body) < 200


def test_a_cold_visit_is_small_and_a_second_one_is_cached(served):
    _, headers, page = get(served, "/stats/lab/?k=4", Accept_Encoding="gzip")
    html = gzip.decompress(page)
    assert html == get(served, "/stats/lab/")[2] and "Set-Cookie" not in headers
    assert get(served, "/stats/lab/", If_None_Match=headers["Etag"])[0] == 304
    paths = re.findall(r'"(static/.+?)"', html.decode())
    scripts = [get(served, f"/stats/lab/{path}", Accept_Encoding="gzip") for path in paths]
    assert all("immutable" in headers["Cache-Control"] for _, headers, _ in scripts)
    assert 500_000 < len(page) + sum(len(body) for *_, body in scripts) < 1_000_000
    shipped = [path.read_bytes() for path in (BOKEH_JS, *panel_scripts())]
    assert [gzip.decompress(body) for *_, body in scripts] == shipped


def test_only_a_page_from_the_same_host_may_connect(served):
    async def visit(origin):
        client = await Client().connect(served.url, Host="lab.example.edu", Origin=origin)
        assert "permessage-deflate" in client.socket.headers["Sec-WebSocket-Extensions"]
        with closing(client):
            return await client.ask("open", "k=4")

    for origin in ("https://lab.example.edu", "https://lab.example.edu:8443", "https://public.example.edu"):
        assert complete(visit(origin))["setting.k"] == 4
    for origin in ("https://other.example.edu", "null"):
        with pytest.raises(HTTPClientError, match="403"):
            complete(visit(origin))
    assert "a page on 'other.example.edu', because the request's Host is 'lab.example.edu'" in served.log


def test_visitors_share_nothing_and_see_no_traceback(served):
    async def visit():
        clients = [await Client().connect(served.url) for _ in range(3)]  # two of them must share a worker
        for start, client in enumerate(clients, 1):
            await client.ask("open", f"start={start}")
        assert [(await client.ask("change", "k=2"))["setting.start"] for client in clients] == [1, 2, 3]
        await clients[0].write("PATCH-DOC", {})
        while "events" in (reply := await clients[0].read()):
            pass  # scenes sent ahead
        assert reply == {"text": "The request failed.", "traceback": None}
        for client in clients:
            client.close()

    complete(visit())


def test_mistakes_get_a_plain_message(served, capsys):
    for options, message in [
        (["--port", str(served.port)], f"Port {served.port} is in use"),
        (["--port", "70000"], "--port must be"),
        (["--workers", "0"], "--workers must be"),
        (["--prefix", "a b"], "--prefix must be"),
    ]:
        assert main(["serve", "--no-browser", *options]) == 1
        assert message in capsys.readouterr().err


def test_a_lost_worker_is_replaced_and_all_stop_together(served):
    parent = psutil.Process(served.process.pid)
    lost = parent.children()[-1]
    lost.kill()
    eventually(lambda: "starting another" in served.log and len(parent.children()) >= 2)
    assert get(served, "/health")[0] == 200
    workers = parent.children()
    assert served.stop() == 0
    assert psutil.wait_procs(workers, timeout=30)[1] == []


def test_a_session_is_freed_soon_after_its_visitor_leaves(monkeypatch):
    monkeypatch.setattr(server, "LINGER_MS", 200)

    async def visit():
        sockets = server.listen("127.0.0.1", 0)
        application, http = server.start(BUILT_IN, sockets, "")
        client = await Client().connect(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
        await client.ask("open", "")
        held = len(component.SESSIONS)
        client.close()
        async with asyncio.timeout(60):
            while application.get_sessions("/") or len(component.SESSIONS) == held:
                await asyncio.sleep(0.05)
        http.stop()

    complete(visit())
