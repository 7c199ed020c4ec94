// The site's notice: how far Python has come, and what waits for it.

const CONTROLS = ":is(.masthead, .lab > section) :is(button, input, select, textarea, summary)"
const notice = document.getElementById("starting")
const [text, count, bar] = notice.querySelectorAll("span, progress")
const megabytes = (bytes) => (bytes / 1e6).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 })
const waiting = { file: "", other: "" }
let stage = WORDS.loading

function say(sentence, role = "status") {
  notice.role = role
  notice.hidden = !sentence
  bar.hidden = role === "alert"
  if (text.textContent !== sentence) text.textContent = sentence // or a screen reader would say it again
}

const hasFailed = () => document.body.classList.contains("failed")

export function showStarting() {
  if (!hasFailed()) say(`${waiting.file} ${waiting.other}`.trim() || stage)
}

export function showProgress({ loaded, total }) {
  const isDone = loaded >= total
  stage = isDone ? WORDS.starting : stage
  count.textContent = isDone || hasFailed() ? "" : WORDS.progress.replace("{loaded}", megabytes(loaded)).replace("{total}", megabytes(total))
  if (isDone) bar.removeAttribute("value")
  else bar.setAttribute("value", String(loaded / total))
  showStarting()
}

/** Say that a message has been taken, though its effect has to wait. */
export function acknowledge({ action, name }) {
  if (action === "upload") waiting.file = name ? WORDS.file.replace("{file}", () => name) : WORDS.data
  else if (action === "answer") waiting.other = WORDS.answer
  else waiting.other = WORDS.other
  showStarting()
}

export function showReady() {
  document.body.classList.remove("starting")
  count.textContent = ""
  say("")
}

/** `state` is that of a download that Python is waiting for: "begun", "done" or "failed". */
export function showFetching(state) {
  if (document.body.classList.contains("starting")) return
  if (state === "failed") say(WORDS.noPart, "alert")
  else say(state === "begun" ? WORDS.more : "")
}

export function showFailure(reason) {
  document.body.classList.add("failed")
  for (const control of document.querySelectorAll(CONTROLS)) (control.closest("label") ?? control).inert = true
  count.textContent = ""
  say(reason, "alert")
}
