"""A visitor without a browser: speaks just enough of Bokeh's protocol to hold a Panel session."""

import asyncio
import base64
import json
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


def complete(coroutine):
    """`asyncio.run` on a thread of its own, since Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Client:
    def __init__(self):
        self.scene = {}
        self.last_id = 0

    async def connect(self, url, page="", **headers):
        request = HTTPRequest(url.replace("http", "ws", 1) + f"ws?page={page}", headers=headers)
        self.socket = await websocket_connect(request, subprotocols=["bokeh", "any"], compression_options={})
        self.socket.protocol.set_nodelay(True)  # as a browser does
        await self.read()
        await self.write("PULL-DOC-REQ", {})
        roots = (await self.read())["doc"]["roots"]
        self.component = next(root["id"] for root in roots if root["name"].endswith("ESM"))
        return self

    async def write(self, kind, content):
        for frame in ({"msgid": str(self.last_id), "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(frame))

    async def read(self):
        frames = [await asyncio.wait_for(self.socket.read_message(), 60) for _ in range(3)]
        if None in frames:
            raise ConnectionError("the server closed the websocket")
        return json.loads(frames[2])

    async def send(self, action, value, **more):
        self.last_id += 1
        batch = json.dumps([{"action": action, "value": value, "id": self.last_id, **more}])
        values = {"type": "map", "entries": [["model", {"id": self.component}], ["data", batch]]}
        event = {"type": "event", "name": "data_event", "values": values}
        await self.write(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    async def ask(self, action, value, **more):
        """Send a message, and wait until every part of the scene has caught up."""
        await self.send(action, value, **more)
        return await self.until(lambda scene: scene.get("answered") == self.last_id and not self._is_busy())

    async def until(self, holds):
        """Take in updates until the scene meets the condition."""
        while not holds(self.scene):
            for event in (await self.read()).get("events", ()):
                if event["kind"] == "MessageSent":
                    self.scene |= json.loads(dict(event["msg_data"]["values"]["entries"])["data"])
        return self.scene

    async def upload(self, name, content, **more):
        await self.ask("upload", "", name=name, size=len(content), ticket=1, **more)
        while wanted := self.scene.pop("wanted", None):
            await self.ask("chunk", base64.b64encode(content[wanted["start"] : wanted["end"]]).decode(), **wanted)
        return self.scene

    def close(self):
        self.socket.close()

    def _is_busy(self):
        return any(key.startswith("busy.") and share is not None for key, share in self.scene.items())
