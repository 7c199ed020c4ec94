// Stores the names and choices made for a table under its file's hash, so that loading the file again brings them back.
// The records hold no rows (table_records.py).
import { onScene, scene } from "../../../shell/js/scene.js"
import { withLocalStorage } from "../../../shell/js/storage.js"

const RECORDS = "kmeans-lab-table:"
const RECORDS_MS = 30 * 24 * 3600_000
const RECORDS_LENGTH = 2_000_000 // of all together, which leaves room in local storage for lesson progress
const recordsHere = new Map() // of each file that this page has had, even if storage is denied
let isRecordStored = true
let beingRemoved = "" // its record goes once the file has, or an edit still on its way would store it again

export const recordsOf = (digest) => recordsHere.get(digest) ?? withLocalStorage((storage) => [...JSON.parse(storage.getItem(RECORDS + digest)).records]) ?? []

/** Whether the table's names would be lost with this page. */
export const hasUnstoredNames = () => !isRecordStored && scene["record.names"].length > 0

function deleteRecords(digest) {
  recordsHere.delete(digest)
  withLocalStorage((storage) => storage.removeItem(RECORDS + digest))
}

/** Deletes those that have expired, and the oldest of those that do not fit. */
function pruneRecords(storage) {
  const keys = Object.keys(storage).filter((key) => key.startsWith(RECORDS))
  const stored = keys.map((key) => ({ key, savedAt: withLocalStorage(() => JSON.parse(storage.getItem(key)).savedAt) ?? 0 }))
  let length = 0
  for (const { key, savedAt } of stored.sort((one, other) => other.savedAt - one.savedAt)) {
    if (length > 0 && length + storage.getItem(key).length > RECORDS_LENGTH) storage.removeItem(key)
    else if (Date.now() - savedAt > RECORDS_MS) storage.removeItem(key)
    else length += storage.getItem(key).length
  }
}

/** Only what this page has changed, since another tab may be working on the same file. */
function storeRecords(digest, records) {
  if (JSON.stringify(records) === JSON.stringify(recordsHere.get(digest) ?? [])) return
  if (!records.length) return deleteRecords(digest)
  const isNew = !recordsHere.has(digest)
  recordsHere.set(digest, records)
  isRecordStored = false
  withLocalStorage((storage) => {
    storage.setItem(RECORDS + digest, JSON.stringify({ savedAt: Date.now(), records }))
    isRecordStored = true
  })
  if (isNew) withLocalStorage(pruneRecords)
}

onScene((changes) => {
  if (!Object.keys(changes).some((key) => key.startsWith("record."))) return
  const [digest, latest] = [scene["record.digest"], scene["record.latest"]]
  if (digest) storeRecords(digest, latest ? [...scene["record.earlier"], { ...latest, names: scene["record.names"] }] : [])
  else if (beingRemoved) {
    deleteRecords(beingRemoved)
    beingRemoved = ""
  }
})

document.addEventListener("lab:send", (/** @type {CustomEvent} */ { detail: { action } }) => {
  if (action === "remove") beingRemoved = scene["record.digest"]
  if (action !== "forget") return
  for (const digest of recordsHere.keys()) if (digest !== scene["record.digest"]) deleteRecords(digest)
})

withLocalStorage(pruneRecords)
