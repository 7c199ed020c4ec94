// Holds a copy of the visitor's work, and opens each session with it. Memory carries it to a new connection, and the
// vault across a reload. What is in it is Python's business (keeping.py).
import { openingLink } from "../../../shell/js/address.js"
import { onOpening } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { heldBytes, holdBytes } from "./files.js"
import { leaveNote, takeNote } from "./handover.js"
import { hasUnstoredNames } from "./table_records.js"
import { canUseVault, sweepVaults, Vault } from "./vault.js"

const earlierPage = takeNote()
const vault = canUseVault() ? new Vault() : null // each page has a new key, since the last one has been on disk
const earlierVault = vault && earlierPage?.pass ? new Vault(earlierPage.pass) : null
let keptWork = earlierPage?.work ?? null
let storedPass = earlierVault?.pass // to the vault that holds the latest whole copy, if one does
let storedTickets = [] // of the files in this page's vault

const ticketsIn = (work) => [...new Set(work.files.map(({ ticket }) => ticket))]

async function readEarlierVault() {
  const work = JSON.parse(new TextDecoder().decode(await earlierVault.get("work")))
  const tickets = ticketsIn(work)
  const files = await Promise.all(tickets.map((ticket) => earlierVault.get(ticket)))
  tickets.forEach((ticket, index) => holdBytes(ticket, Promise.resolve(files[index])))
  keptWork = work
}

/** Files go in before the work that names them, and out after, so that a reload at any moment finds a whole copy. */
async function store(work) {
  const [before, tickets] = [storedTickets, ticketsIn(work)]
  for (const ticket of tickets) if (!before.includes(ticket)) await vault.put(ticket, await heldBytes.get(ticket))
  await vault.put("work", new TextEncoder().encode(JSON.stringify(work)))
  ;[storedPass, storedTickets] = [vault.pass, tickets]
  for (const ticket of before) if (!tickets.includes(ticket)) await vault.delete(ticket)
}

/** Also follows a failure, as on a full disk, so that a reload does not bring back earlier work in place of this. */
async function emptyVault() {
  ;[storedPass, storedTickets] = [undefined, []]
  await vault.clear().catch(() => {})
}

// If the browser has cleared its storage, the link is all that is left.
const hasReadEarlier = earlierVault ? readEarlierVault().catch(() => {}) : Promise.resolve()
let storing = hasReadEarlier.then(async () => {
  if (!earlierVault) return
  await (keptWork ? store(keptWork).catch(emptyVault) : emptyVault())
  await earlierVault.clear().catch(() => {})
})

/** Resolves once a reload would lose nothing that can be kept. */
export const whenKept = () => storing

onScene((changes) => {
  if (!Object.keys(changes).some((key) => key.startsWith("kept."))) return
  const work = {
    settings: scene["kept.settings"],
    remembered: scene["kept.remembered"],
    drawing: scene["kept.drawing"],
    pointer: scene["kept.pointer"],
    names: scene["kept.names"],
    files: scene["kept.files"],
  }
  const isNeeded = scene["kept.needed"]
  keptWork = work
  const update = () => work === keptWork && (isNeeded ? store(work) : storedPass && emptyVault()) // unless a newer one is in line
  if (vault) storing = storing.then(update).then(() => {}, emptyVault)
})

// The history is never stored, since it still has what the visitor removed.
onOpening(() => {
  const kept = keptWork && { ...keptWork, history: scene["kept.history"] }
  return { action: "open", value: location.search, opening: openingLink, kept, bringsFiles: kept?.files.length > 0 }
}, hasReadEarlier)

// Without a vault, as on plain http, the note itself carries the work, but never a file.
leaveNote(() => (vault ? storedPass && { pass: storedPass } : scene["kept.needed"] !== false && keptWork && { work: { ...keptWork, files: [] } }))
if (vault) sweepVaults().catch(() => {})

// Closing the tab cannot be told from a reload until it is too late to ask.
addEventListener("beforeunload", (event) => (scene.unsaved || hasUnstoredNames()) && event.preventDefault())
