// Connects the lab to the course site that launched it. It runs before the lab's script, which finds `kmeansCourseSite`.
// The package has the LESSONS, and a new student starts at FIRST_PLACE.
import { openSession } from "./runtime.js"
import { dropUnsent, keepUnsent, unsentProgress } from "./unsent.js"

const AFTER_PAINT_MS = 100 // a commit may block the page until the course site answers
const RETRY_MS = [2000, 5000, 15_000, 60_000]
const session = openSession()
let latest = session ? (unsentProgress(session) ?? session.saved) : { data: "", place: "", score: null, complete: false }
let timer = null
let failures = 0

const warning = Object.assign(document.createElement("p"), { id: "unsaved", className: "notice", role: "alert", hidden: true })
const reason = document.createElement("span")
const dismiss = Object.assign(document.createElement("button"), { textContent: WORDS.dismiss, onclick: () => (warning.hidden = true) })
warning.append(reason, " ", dismiss)
document.querySelector(".messages").append(warning)

function save() {
  clearTimeout(timer)
  if (session.save(latest)) {
    failures = 0
    warning.hidden = true
    dropUnsent(session)
  } else {
    if (!failures) warning.hidden = false
    keepUnsent(session, latest)
    timer = setTimeout(save, RETRY_MS[failures++] ?? RETRY_MS.at(-1))
  }
}

/** Starting a lesson over never lowers the mark. */
function report({ data, place, score, complete }) {
  latest = { data, place, score: score === null ? latest.score : Math.max(score, latest.score), complete: complete || latest.complete }
  if (!session) return
  clearTimeout(timer)
  timer = setTimeout(save, AFTER_PAINT_MS)
}

const saveIfNeeded = () => (latest !== session.saved || session.hasFailed) && save()

function leave() {
  saveIfNeeded()
  session.finish()
}

if (session) {
  document.getElementById("progress-kept").textContent = WORDS.kept
  reason.textContent = WORDS.unsaved
  save() // at once, because Moodle takes an activity that is left without a status as completed
  addEventListener("online", saveIfNeeded)
  document.addEventListener("visibilitychange", saveIfNeeded) // a phone may end a hidden page without notice
  addEventListener("pagehide", leave)
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload()) // its session has ended
} else {
  reason.textContent = WORDS.outside
  document.getElementById("progress-kept").textContent = ""
  warning.hidden = false
}

// A package is not for embedding elsewhere, and Share's preview would open a second session with the course site.
const embedding = document.getElementById("share-embed")
embedding.hidden = true

// Parameters that the course site added stay as they are.
const asked = new URLSearchParams(location.search)
if (latest.place || !(asked.has("lesson") || asked.has("view"))) {
  const own = embedding.dataset.settings.split(" ")
  const others = location.search.slice(1).split("&").filter((pair) => pair && !own.includes(pair.split("=")[0]))
  history.replaceState(null, "", `?${[latest.place || FIRST_PLACE, ...others].join("&")}`)
}

window.kmeansCourseSite = { lessons: LESSONS, suspended: () => latest.data, report }
