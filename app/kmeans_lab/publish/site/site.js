// Starts a worker, whose script is WORKER, that runs Python on the site's FILES. Until it is ready, recordings answer
// what they can, and every message waits in the outbox.
import { preload } from "../recorded/player.js"
import { recordedAfter } from "./early_scenes.js"
import { acknowledge, showFailure, showFetching, showProgress, showReady, showStarting } from "./status.js"

let worker = null
let firstBatch = null // no other is sent before this one is answered
let isReady = false
let isWaitingForUse = false
let hasUnsavedInput = false
let storedSteps = []
let hasOpened = false

function startPython() {
  if (worker || document.body.classList.contains("failed")) return
  isWaitingForUse = false
  showStarting()
  worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })), { type: "module" })
  worker.onmessage = listen
  worker.onerror = () => showFailure(WORDS.noPython)
  for (const file of Object.values(FILES)) file.address = new URL(file.address, location.href).href
  worker.postMessage(FILES)
  if (firstBatch) worker.postMessage(firstBatch)
}

function listen({ data }) {
  if (typeof data === "string") {
    if (!isReady) showReady()
    isReady = true
    kmeansLab.receive(data)
  } else if (data.failed) showFailure(WORDS.stopped.replace("{cause}", () => data.failed))
  else if (data.fetching) showFetching(data.fetching)
  else showProgress(data)
}

/** Python's download begins only now, so that it does not slow the first scene's. `found` is that scene, if recorded. */
function open(found) {
  hasOpened = true
  if (parent === window) return startPython()
  for (const type of ["pointerdown", "keydown", "dragenter", "lab:send"]) document.addEventListener(type, startPython, true)
  const lacksProgress = found?.["lesson.on"] ? storedSteps.some((key) => key.startsWith(`${found["setting.lesson"]}/`)) : found?.["contents.on"]
  isWaitingForUse = Boolean(found?.["setting.embed"]) && !lacksProgress
  // Without a recording of what it should show, or as the whole lab, a frame is in use as soon as it is seen.
  if (!isWaitingForUse) new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && startPython()).observe(document.body)
}

async function sceneAfter(from, message) {
  const found = await recordedAfter(from, message)
  if (isReady) return found
  if (message.action === "progress") storedSteps = Object.keys(message.value)
  else if (message.action === "open" && !hasOpened) open(found)
  else if (!message.opens && (!found || found === from)) acknowledge(message)
  if (!found && !message.opens) document.body.classList.add("waiting") // dims the results, which are out of date
  if (worker && found?.next?.k) preload(found.next.k)
  return found
}

document.addEventListener("lab:send", ({ detail }) => {
  hasUnsavedInput ||= ["answer", "upload"].includes(detail.action)
  if (!isReady && detail.action === "upload") acknowledge(detail) // also behind a message that no recording answers
})
addEventListener("beforeunload", (event) => hasUnsavedInput && !isReady && event.preventDefault())

const licenses = Object.assign(document.createElement("a"), { className: "licenses", target: "_blank", textContent: WORDS.licenses })
licenses.href = document.querySelector("link[rel=license]").href
document.getElementById("share").append(licenses)

document.body.classList.add("starting")
if (location.protocol === "file:") {
  showFailure(WORDS.noServer)
} else if (origin === "null") {
  showFailure(WORDS.sandbox)
}
await window.bokehIsUnpacked
const { isSettled } = kmeansLab
kmeansLab.isSettled = () => (isWaitingForUse && "link" in kmeansLab.scene) || isSettled()
kmeansLab.lookAheadIn(sceneAfter)
kmeansLab.connect((batch) => (worker ? worker.postMessage(batch) : (firstBatch = batch)))
