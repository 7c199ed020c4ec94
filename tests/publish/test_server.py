import asyncio
import gc
import gzip
import re
import threading
from contextlib import asynccontextmanager, closing
from http.client import HTTPConnection

import psutil
import pytest
from bokeh.io import doc as current
from tornado.httpclient import HTTPClientError

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.publish.server import serving as server
from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_lab.shell import channel as component
from kmeans_lab.shell.internals import BOKEH_JS, panel_scripts
from tests.browser.serving import Server, eventually
from tests.publish.client import Client, complete
from tests.samples.tables import shoppers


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
    assert get(served, "/health")[0] == 200 and served.log.splitlines() == [
        f"k-means lab is at http://localhost:{served.port}/stats/lab/ (Ctrl+C stops it)",
        "To invite a class with several workers, add --broker redis://HOST.",
    ]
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


@asynccontextmanager
async def serving_here():
    """The application and address of a server on the running event loop."""
    sockets = server.listen("127.0.0.1", 0)
    application, http = server.start(BUILT_IN, sockets, "", (), Hub())
    async with asyncio.timeout(60):
        yield application, f"http://127.0.0.1:{sockets[0].getsockname()[1]}/"
    http.stop()


def test_a_session_is_freed_soon_after_its_visitor_leaves(monkeypatch):
    monkeypatch.setattr(server, "LINGER_MS", 200)

    async def visit():
        async with serving_here() as (application, url):
            client = await Client().connect(url)
            await client.ask("open", "")
            held = len(component.SESSIONS)
            client.close()
            while application.get_sessions("/") or len(component.SESSIONS) == held:
                await asyncio.sleep(0.05)

    complete(visit())


def test_only_the_event_loop_changes_bokehs_current_document(monkeypatch):
    threads, patch = set(), current.patch_curdoc
    monkeypatch.setattr(current, "patch_curdoc", lambda doc: threads.add(threading.current_thread()) or patch(doc))

    async def visit():
        async with serving_here() as (_, url):
            with closing(await Client().connect(url)) as client:
                await client.ask("open", "k=4")
        assert threads == {threading.current_thread()}

    complete(visit())


@pytest.mark.parametrize("earlier", ["was closed", "was reloaded", "went silent", "is another page"])
def test_a_page_that_reconnects_has_its_table_counted_once(monkeypatch, earlier):
    monkeypatch.setattr(server, "LINGER_MS", 600_000)

    async def visit():
        async with serving_here() as (_, url):
            gc.collect()
            before, first = memory_budget.claimed(), await Client().connect(url, page="one")
            await first.upload("shop.csv", shoppers())
            size = memory_budget.claimed() - before
            if earlier in ("was closed", "was reloaded"):
                first.close()
            second = await Client().connect(url, page="one" if earlier in ("was closed", "went silent") else "two")
            await second.upload("shop.csv", shoppers())
            assert size > 0 and memory_budget.claimed() - before == (2 if earlier == "is another page" else 1) * size
            first.close(), second.close()
            while memory_budget.claimed() > before:
                await asyncio.sleep(0.01)

    complete(visit())
