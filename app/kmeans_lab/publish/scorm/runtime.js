// SCORM 1.2's run-time interface. Progress is {data, place, score, complete}, as in screens/lessons/reporting.py.

const LONGEST_PLACE = 255

/** Returns the `API` of the nearest window that has one, from `start` upward. */
function apiAbove(start) {
  for (let each = start; each; each = each === each.parent ? null : each.parent) {
    try {
      if (each.API?.LMSInitialize) return each.API
    } catch {} // another site's window
  }
}

/** Whether a call succeeded. Course sites answer "true" or true, and some throw when the network is down. */
function succeeds(call) {
  try {
    return String(call()) === "true"
  } catch {
    return false
  }
}

/** Returns a session with the course site that launched this page, or null if there is none. */
export function openSession() {
  const api = apiAbove(window) ?? apiAbove(top.opener)
  return api && succeeds(() => api.LMSInitialize("")) ? new Session(api) : null
}

class Session {
  constructor(api) {
    const get = (name) => String(api.LMSGetValue(name) ?? "")
    this.api = api
    this.student = get("cmi.core.student_id")
    this.hasFailed = false
    // The mark is read from our own data, because Open edX answers "" when asked for the status or the score.
    const [, score, complete, data = ""] = get("cmi.suspend_data").match(/^(\d*),([01]),(.*)/) ?? []
    /** What the course site is known to have. */
    this.saved = { data, place: get("cmi.core.lesson_location"), score: score ? Number(score) : null, complete: complete === "1" }
  }

  /** Returns whether the course site has stored the progress. */
  save(progress) {
    // Moodle sends only what differs from its last commit, even a failed one. Going back first makes it all differ.
    if (this.hasFailed) this.commit({ ...this.saved, score: this.saved.score ?? (progress.score && 0) })
    this.hasFailed = !this.commit(progress)
    if (!this.hasFailed) this.saved = progress
    return !this.hasFailed
  }

  commit({ data, place, score, complete }) {
    const values = {
      "cmi.suspend_data": `${score ?? ""},${Number(complete)},${data}`,
      "cmi.core.lesson_location": place.length > LONGEST_PLACE ? "" : place,
      "cmi.core.exit": "suspend", // or the next launch may be a new attempt
      ...(score !== null && { "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": score }),
      "cmi.core.lesson_status": complete ? "completed" : "incomplete", // last, since Open edX grades when it hears this
    }
    const taken = Object.entries(values).map(([name, value]) => succeeds(() => this.api.LMSSetValue(name, String(value))))
    return succeeds(() => this.api.LMSCommit("")) && taken.every(Boolean)
  }

  finish() {
    const seconds = Math.round(performance.now() / 1000)
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((each) => String(Math.floor(each)).padStart(2, "0"))
    succeeds(() => this.api.LMSSetValue("cmi.core.session_time", time.join(":")))
    succeeds(() => this.api.LMSFinish(""))
  }
}
