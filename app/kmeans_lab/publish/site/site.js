// Starts a worker, whose script is WORKER, that runs Python on the site's FILES, and says how far it has come.
// Until then, the WORKING controls play recordings.
import { follow, preload, sceneAt } from "../recorded/player.js"

const CONTROLS = ":is(.masthead, .lab > section) :is(button, input, select, textarea, summary)"
let worker = null
let isPlaying = false
const status = document.getElementById("starting")
const [text, bar] = status.querySelectorAll("span, progress")
const megabytes = (bytes) => (bytes / 1e6).toFixed(1)

/** Until Python is ready, every control but the `working` ones is inert. */
function setReady(ready, working = ":not(*)") {
  status.hidden = ready
  document.body.classList.toggle("starting", !ready)
  for (const control of document.querySelectorAll(CONTROLS)) {
    ;(control.closest("label") ?? control).inert = !ready && !control.matches(working)
  }
}

/** Return the recorded scene that a message leads to, or null. Python's scenes have no `place`, so its first answer ends this. */
async function recordedAfter(from, { action, value, opens, kept }) {
  if (opens && action !== "open") return from
  if (action === "open" ? kept : action !== "change" || !from.place) return null
  const place = await follow(from.place, value)
  if (place.unrecorded.length) return null
  if (opens && !isPlaying && !status.hidden && status.role !== "alert") {
    isPlaying = true
    setReady(false, WORKING)
  }
  const found = await sceneAt(place)
  if (worker) preload(found.next.k)
  return { ...found, place }
}

function fail(reason) {
  setReady(false)
  status.role = "alert"
  bar.hidden = true
  text.textContent = reason
}

function listen({ data }) {
  if (typeof data === "string") {
    if (!status.hidden) setReady(true)
    kmeansLab.receive(data)
  } else if (data.failed) {
    fail(`Python stopped in this browser (${data.failed}). Reload the page to try again.`)
  } else if (status.role !== "alert") {
    const done = data.loaded >= data.total
    text.textContent = done ? "Starting Python…" : `Loading Python: ${megabytes(data.loaded)} of ${megabytes(data.total)} MB`
    if (done) bar.removeAttribute("value")
    else bar.setAttribute("value", String(data.loaded / data.total))
  }
}

const licenses = Object.assign(document.createElement("a"), { className: "licenses", target: "_blank", textContent: "Licenses and credits" })
licenses.href = document.querySelector("link[rel=license]").href
document.getElementById("share").append(licenses)

setReady(false)
if (location.protocol === "file:") {
  fail("This site needs a web server, such as “python -m http.server” in its folder. For a page that opens from a file, use “kmeans-lab export”.")
} else if (origin === "null") {
  fail("This frame’s sandbox must include allow-same-origin.")
} else {
  worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })), { type: "module" })
  worker.onmessage = listen
  worker.onerror = () => fail("Python could not be loaded. Reload the page to try again.")
  for (const file of Object.values(FILES)) file.address = new URL(file.address, location.href).href
  worker.postMessage(FILES)
}
kmeansLab.lookAheadIn(recordedAfter)
kmeansLab.connect((batch) => worker?.postMessage(batch))
