// Keeps the learner's progress: with the course site in a SCORM package, and otherwise in this browser. Never in both,
// since students may share a browser. Without storage, progress lasts as long as the page.
import { onOpening, send } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { withLocalStorage } from "../../../shell/js/storage.js"

const STORED = "kmeans-lab:"
let savedProgress = {}

function storedProgress(storage) {
  const keys = Object.keys(storage).filter((key) => key.startsWith(STORED))
  return Object.fromEntries(keys.map((key) => [key.slice(STORED.length), storage.getItem(key)]))
}

function restoreProgress(storage) {
  const stored = storedProgress(storage)
  if (Object.keys({ ...stored, ...savedProgress }).every((key) => stored[key] === savedProgress[key])) return
  savedProgress = stored
  send({ action: "progress", value: stored })
}

/** Record by record, so that lessons in several tabs or frames do not undo each other. */
function saveProgress(progress) {
  withLocalStorage((storage) => {
    for (const key of Object.keys({ ...savedProgress, ...progress })) {
      if (!(key in progress)) storage.removeItem(STORED + key)
      else if (progress[key] !== savedProgress[key]) storage.setItem(STORED + key, progress[key])
    }
    savedProgress = progress
  })
}

function keepInBrowser() {
  withLocalStorage((storage) => (savedProgress = storedProgress(storage)))
  onOpening(() => ({ action: "progress", value: { ...scene.progress, ...savedProgress } }))
  addEventListener("focus", () => withLocalStorage(restoreProgress)) // the learner may have gone on in another tab
  onScene((changes) => changes.progress && saveProgress(changes.progress))
}

function keepInCourseSite({ lessons, suspended, report }) {
  onOpening(() => ({ action: "resume", value: suspended(), lessons }))
  onScene((changes) => changes["course.report"] && report(changes["course.report"]))
}

if (window.kmeansCourseSite) keepInCourseSite(window.kmeansCourseSite)
else keepInBrowser()
