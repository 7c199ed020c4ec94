// Opens this visitor's Panel session, and recovers when it is lost. Addresses are relative, so any sub-path works.
import { loadPanel } from "./panel.js"

const RETRY_MS = 1500
const TIMEOUT_MS = 20_000 // for one attempt to reach the server

/** A class must not return all at once. */
const pause = () => new Promise((wake) => setTimeout(wake, RETRY_MS * (0.5 + Math.random())))

function showBanner(id, shown) {
  document.getElementById(id).hidden = !shown
  document.body.classList.toggle("offline", shown)
}

/** Wait for the server. If it now has another version of the lab, this page cannot talk to it. */
async function serverIsBack() {
  let reply = null
  while (!reply?.ok) {
    await pause()
    reply = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null)
  }
  const page = await reply.text().catch(() => null)
  if (page === null || page.includes(document.getElementById("lab-script").textContent)) return
  await kmeansLab.whenKept()
  location.reload()
}

/** Each session starts empty, and the page tells it all that it needs. */
async function visit() {
  const secret = crypto.getRandomValues(new Uint32Array(4)).join("-") // lets the server free this page's earlier session
  const address = new URL(`ws?page=${secret}`, location.href).href.replace("http", "ws")
  for (let wasConnected = false; ; await (wasConnected ? serverIsBack() : pause())) {
    const panel = await kmeansLab.pullSession(address, TOKEN, TIMEOUT_MS).catch(() => null)
    showBanner(wasConnected ? "offline" : "unreachable", !panel)
    if (!panel) continue
    wasConnected = true
    const view = kmeansLab.embed(panel, document.getElementById("panel-root"))
    await new Promise((lost) => panel.on_event("connection_lost", lost))
    showBanner("offline", true)
    kmeansLab.unembed(await view)
    kmeansLab.disconnect()
  }
}

loadPanel().then(visit, () => showBanner("unreachable", true))
