// Encrypted storage for one page's work. Its key is not stored here. What a closed tab leaves is deleted by the next lab
// to open in that browser.

const VAULT = "kmeans-lab-work:"
const SWEEP_MS = 60_000 // time enough for another tab to come back from a reload

/** Browsers give encryption only to https and localhost, and a sandbox may deny storage. */
export const canUseVault = () => isSecureContext && origin !== "null" && location.protocol.startsWith("http") && "locks" in navigator

const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length))

const outcome = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }))

/** A database of its own. WebKit's private windows keep those through a reload, but not their caches. */
export class Vault {
  constructor({ name = VAULT + crypto.randomUUID(), key = [...randomBytes(32)] } = {}) {
    this.pass = { name, key }
    this.key = crypto.subtle.importKey("raw", new Uint8Array(key), "AES-GCM", false, ["encrypt", "decrypt"])
    navigator.locks.request(name, () => new Promise(() => {})).catch(() => {}) // held for as long as this page lives
  }

  async put(item, bytes) {
    const iv = randomBytes(12)
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await this.key, bytes)
    await this.transact((items) => items.put({ iv, sealed }, item))
  }

  async get(item) {
    const { iv, sealed } = await this.transact((items) => items.get(item))
    return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await this.key, sealed)
  }

  delete(item) {
    return this.transact((items) => items.delete(item))
  }

  clear() {
    return outcome(indexedDB.deleteDatabase(this.pass.name))
  }

  async transact(ask) {
    const opening = indexedDB.open(this.pass.name)
    opening.onupgradeneeded = () => opening.result.createObjectStore("items")
    const database = await outcome(opening)
    const transaction = database.transaction("items", "readwrite")
    const request = ask(transaction.objectStore("items"))
    database.close() // once the transaction is over
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }))
    return request.result
  }
}

async function ownerlessVaults() {
  const [databases, { held }] = await Promise.all([indexedDB.databases(), navigator.locks.query()])
  return databases.map(({ name }) => name).filter((name) => name.startsWith(VAULT) && !held.some((lock) => lock.name === name))
}

export async function sweepVaults() {
  const suspects = await ownerlessVaults()
  await new Promise((wake) => setTimeout(wake, SWEEP_MS))
  for (const name of await ownerlessVaults()) if (suspects.includes(name)) indexedDB.deleteDatabase(name)
}
