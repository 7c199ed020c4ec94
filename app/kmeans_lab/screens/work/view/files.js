// The visitor's files. Each is announced by name and size; Python then asks for it chunk by chunk, and asks again in a
// new session. Their bytes are copied, since a file on disk may have been changed or unplugged by then.
import { send } from "../../../shell/js/outbox.js"
import { onScene } from "../../../shell/js/scene.js"
import { recordsOf } from "./table_records.js"

const MOST_BYTES = Number(document.querySelector("[data-most-bytes]").dataset.mostBytes)

/** @type {Map<number, Promise<ArrayBuffer>>} */
export const heldBytes = new Map()
let lastTicket = 0

export function holdBytes(ticket, bytes) {
  heldBytes.set(ticket, bytes)
  lastTicket = Math.max(lastTicket, ticket)
}

/** `about` may give its `kind` and the `options` for reading it. Returns its ticket. */
export function upload(blob, about = {}) {
  // Python words the refusal of one that is too large or cannot be read.
  const nothing = () => new ArrayBuffer(0)
  holdBytes(lastTicket + 1, blob.size <= MOST_BYTES ? blob.arrayBuffer().catch(nothing) : Promise.resolve(nothing()))
  send({ action: "upload", ticket: lastTicket, name: blob.name, size: blob.size, ...about })
  return lastTicket
}

/** The last chunk is empty, and brings the records of any earlier work on the same file. */
async function sendChunk({ ticket, start, end, digest }) {
  const records = start === end ? recordsOf(digest) : []
  const reader = new FileReader()
  reader.onloadend = () => send({ action: "chunk", once: true, ticket, start, records, value: String(reader.result).split(",")[1] ?? "" })
  reader.readAsDataURL(new Blob([(await heldBytes.get(ticket))?.slice(start, end) ?? ""]))
}

onScene(({ wanted, tickets }) => {
  if (wanted) sendChunk(wanted)
  for (const ticket of tickets ? heldBytes.keys() : []) {
    if (ticket <= tickets.last && !tickets.needed.includes(ticket)) heldBytes.delete(ticket)
  }
})
