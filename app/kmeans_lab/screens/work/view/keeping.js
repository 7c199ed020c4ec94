// Holds the visitor's work, and opens each session with it. Memory carries it to a new connection, and the vault across
// a reload. What is in it is Python's business (keeping.py).
import { openingLink } from "../../../shell/js/address.js"
import { onOpening } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { heldBytes, holdBytes } from "./files.js"
import { canLeaveNote, leaveNote, takeNote } from "./handover.js"
import { Pocket } from "./pocket.js"
import { canUseVault, sweepVaults, Vault } from "./vault.js"

const earlierPage = takeNote()
const vault = canUseVault() ? new Vault(earlierPage?.pass) : new Pocket(earlierPage?.pass)
let keptWork = null
let sealedTickets = null // those of the files in the vault; null while it is empty
let isSealed = true // whether the vault is up to date
let sealing = unseal()

const ticketsIn = (work) => [...new Set(work.files.map(({ ticket }) => ticket))]

async function unseal() {
  if (!earlierPage?.pass) return
  try {
    const work = JSON.parse(new TextDecoder().decode(await vault.get("work")))
    const tickets = ticketsIn(work)
    const files = await Promise.all(tickets.map((ticket) => vault.get(ticket)))
    tickets.forEach((ticket, index) => holdBytes(ticket, Promise.resolve(files[index])))
    keptWork = work
    sealedTickets = tickets
  } catch {
    // The browser has cleared its storage. The link is all that is left.
  }
}

/** Files go in before the work that names them, and out after, so that a reload at any moment finds a whole. */
async function seal(work, isNeeded) {
  if (work !== keptWork) return // a newer one is next in line
  if (isNeeded) {
    const [before, tickets] = [sealedTickets ?? [], ticketsIn(work)]
    for (const ticket of tickets) if (!before.includes(ticket)) await vault.put(ticket, await heldBytes.get(ticket))
    await vault.put("work", new TextEncoder().encode(JSON.stringify(work)))
    sealedTickets = tickets
    for (const ticket of before) if (!tickets.includes(ticket)) await vault.delete(ticket)
  } else if (sealedTickets) {
    sealedTickets = null
    await vault.clear()
  }
  isSealed = work === keptWork
}

/** As on a full disk. Leaving then asks first, and a reload does not bring back earlier work in place of this. */
function giveUp() {
  sealedTickets = null
  return Promise.resolve(vault.clear()).catch(() => {})
}

/** Resolves once a reload would lose nothing that can be kept. */
export const whenKept = () => sealing

onScene((changes) => {
  if (!Object.keys(changes).some((key) => key.startsWith("kept."))) return
  const work = {
    settings: scene["kept.settings"],
    remembered: scene["kept.remembered"],
    drawing: scene["kept.drawing"],
    names: scene["kept.names"],
    files: scene["kept.files"],
  }
  const isNeeded = scene["kept.needed"]
  keptWork = work
  isSealed = false
  sealing = sealing.then(() => seal(work, isNeeded)).catch(giveUp)
})

onOpening(() => ({ action: "open", value: location.search, opening: openingLink, kept: keptWork }), sealing)
leaveNote(() => ({ pass: sealedTickets || !keptWork ? vault.pass : undefined }))
if (canUseVault()) sweepVaults().catch(() => {})

// Closing the tab cannot be told from a reload until it is too late to ask.
addEventListener("beforeunload", (event) => {
  if (scene.unsaved || (scene["kept.files"]?.length && !(isSealed && canLeaveNote()))) event.preventDefault()
})
