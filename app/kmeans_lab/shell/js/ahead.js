// Shows a scene without waiting for Python, when every message on its way leads to one that the page already has.
// Python's answers are held back until they have caught up with it, and then they replace it.
import { markShown, onQueued, pendingMessages } from "./outbox.js"
import { differences, nameAfter, sceneIn } from "./scene_packs.js"
import { scene, showChanges } from "./scene.js"

const EVENTS = document.getElementById("lab-script").dataset.events.split(" ")
const confirmed = {} // the scene as Python has sent it, without its events
let packsAhead = []
let aheadAt = null // the message whose scene is on show in place of Python's
let searches = 0

/** @type {(from: any, message: any) => Promise<any>} */
let sceneAfter = async (from, message) => {
  const name = nameAfter(from, message)
  return packsAhead.map((pack) => sceneIn(pack, name)).find(Boolean)
}

/** A host may have recordings to look in, in place of what a server would send ahead. */
export function lookAheadIn(recordings) {
  sceneAfter = recordings
}

export function receive(json) {
  const { ahead, ...changes } = JSON.parse(json)
  const events = Object.fromEntries(Object.entries(changes).filter(([key]) => EVENTS.includes(key)))
  for (const key in changes) if (!(key in events)) confirmed[key] = changes[key]
  if (ahead) packsAhead.push({ ...ahead, base: { ...confirmed } })
  else if (aheadAt === null) showChanges(changes)
  else showChanges(catchUp(changes, events))
  if (changes.next) packsAhead = packsAhead.filter(({ names }) => names.some(isInReach))
  lookAhead()
}

const isInReach = (name) => Object.values(confirmed.next).some((pattern) => name.startsWith(pattern.split("*")[0]))

/** A part that Python is still drawing keeps what was shown ahead, which is newer than Python's last. */
function catchUp(changes, events) {
  const answered = changes.answered ?? scene.answered ?? 0
  const busy = Object.entries(confirmed).filter(([key, share]) => key.startsWith("busy.") && share !== null)
  if (answered < aheadAt || (busy.length && answered === aheadAt)) return events
  if (busy.length) return { ...Object.fromEntries(busy), ...changes } // also the marks that were held back
  aheadAt = null
  return { ...differences(scene, confirmed), ...events }
}

async function lookAhead() {
  const search = ++searches
  let [found, id] = [confirmed, 0]
  for (const message of pendingMessages()) {
    const next = await sceneAfter(found, message)
    if (search !== searches) return // the visitor or Python has moved on, and another search has begun
    if (!next) break
    ;[found, id] = [next, message.id]
  }
  if (id <= (aheadAt ?? 0)) return
  aheadAt = id
  markShown(id)
  showChanges(differences(scene, found))
}

onQueued(lookAhead)
