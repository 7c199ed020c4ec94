"""A presenter and phones without browsers, on real websockets. Each sends what its page's script would."""

from tests.publish.client import Client


async def presenter_at(url, query="set=blobs"):
    presenter = await Client().connect(url)
    await presenter.ask("open", f"{query}&present=1")
    await presenter.ask("invite", url)
    await presenter.ask("announce", "")
    return presenter


async def phone_at(url, code):
    """A phone that has joined, and shows the round's bare points."""
    phone = await Client().connect(url)
    await phone.ask("join", code)
    await phone.ask("open", "")
    await phone.until(lambda scene: scene.get("phone.round"))
    await phone.ask("keep up", "")
    return phone


async def place(phone, centers):
    for center in centers:
        await phone.ask("stroke", "", path=[center], pixel=0.002)


async def run_and_hand_in(phone):
    while not phone.scene["play.is_over"]:
        await phone.ask("advance", phone.scene["play.advance"])
    await phone.ask("keep up", "")
