// The site's Python, off the page's thread. Its first message lists the files; each later one is a batch for the lab.
// It answers with strings for the page, with {loaded} or {failed} while it starts, and with {fetching} later.

const LEAD_BYTES = 500_000 // a download begins so long before the earlier ones end, which covers a round trip
const IDLE_MS = 2000
const request = fetch.bind(self)
const prefetched = new Map()

/**
 * The files come one after another, so that Python can start on the first while the last are on their way.
 * They are gzipped here, so their size and type do not depend on how the host is set up.
 */
function download(files) {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0)
  const turns = []
  let [loaded, earlier] = [0, 0]
  const count = (bytes) => {
    postMessage({ loaded: (loaded += bytes), total })
    while (turns.length && turns[0].after <= loaded + LEAD_BYTES) turns.shift().begin()
  }
  const counter = () =>
    new TransformStream({
      transform(chunk, out) {
        count(chunk.length)
        out.enqueue(chunk)
      },
    })
  const get = async ({ address, type, size }) => {
    const turn = new Promise((begin) => turns.push({ after: earlier, begin }))
    earlier += size
    await turn
    const reply = await request(address)
    if (!reply.ok) throw new Error(`${address} gave status ${reply.status}`)
    const stream = reply.body.pipeThrough(counter()).pipeThrough(new DecompressionStream("gzip"))
    return new Response(stream, { headers: { "Content-Type": type } })
  }
  const replies = Object.fromEntries(files.map(([name, file]) => [name, get(file)]))
  count(0)
  return replies
}

/** Return an archive's bytes, or undefined if the network fails. Python is in the middle of an import, so this blocks. */
function downloadNow(address) {
  if (prefetched.has(address)) return prefetched.get(address)
  postMessage({ fetching: "begun" })
  const call = new XMLHttpRequest()
  call.open("GET", address, false)
  call.responseType = "arraybuffer"
  try {
    call.send()
  } catch {}
  const bytes = call.status === 200 ? new Uint8Array(call.response) : undefined
  if (bytes) prefetched.set(address, bytes)
  postMessage({ fetching: bytes ? "done" : "failed" })
  return bytes
}

/** One that fails here is asked for again when it is needed. */
async function prefetch(addresses) {
  for (const address of addresses) {
    if (prefetched.has(address)) continue
    await request(address, { priority: "low" })
      .then(async (reply) => reply.ok && prefetched.set(address, new Uint8Array(await reply.arrayBuffer())))
      .catch(() => {})
  }
}

async function start(files) {
  const due = (moment) => Object.entries(files).filter(([, { when }]) => when === moment)
  const replies = download(due("start"))
  // Reading a copy of each to its end brings out a broken download, which Pyodide would only log.
  const complete = Promise.all(Object.values(replies).map(async (reply) => (await reply).clone().arrayBuffer()))
  self.fetch = (address) => replies[String(address).split("/").at(-1)] // all that Pyodide can ask for
  const module = async (name) => import(URL.createObjectURL(await (await replies[name]).blob()))
  const boot = async () => {
    const python = await (await module("pyodide.mjs")).loadPyodide({
      indexURL: new URL(".", files["pyodide.mjs"].address).href,
      createPyodideModule: (await module("pyodide.asm.mjs")).default,
      lockFileContents: await (await replies["pyodide-lock.json"]).text(),
      env: { PYTHONPATH: "/lab", PYTHONDONTWRITEBYTECODE: "1", PYTHONOPTIMIZE: "2" },
      fsInit: (system) => system.mkdir("/lab"),
    })
    const unpack = async (name) => {
      python.unpackArchive(await (await replies[name]).arrayBuffer(), "zip", { extractDir: "/lab" })
      python.pyimport("importlib").invalidate_caches()
    }
    await unpack("numpy.zip")
    python.pyimport("numpy")
    await unpack("packages.zip")
    return python
  }
  const [python] = await Promise.all([boot(), complete])
  python.pyimport("kmeans_lab.publish.site.lazy_files").install((name) => downloadNow(files[name].address))
  const nextTurn = () => new Promise((wake) => setTimeout(wake))
  const host = python.pyimport("kmeans_lab.publish.site.worker").Host((changes) => postMessage(changes), nextTurn)
  setTimeout(prefetch, IDLE_MS, due("idle").map(([, { address }]) => address))
  return host
}

let starting = null
let working = false

async function handle(message) {
  if (!starting) return (starting = start(message))
  const host = await starting
  host.post(message)
  if (working) return // Python is suspended in the middle of its work, and will find the message
  working = true
  await ("Suspending" in WebAssembly ? host.work.callPromising() : host.work())
  working = false
}

self.onmessage = ({ data }) => handle(data).catch((error) => postMessage({ failed: String(error).trim().split("\n").at(-1) }))
