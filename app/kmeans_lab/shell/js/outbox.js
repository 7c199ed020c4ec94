// Messages to Python. One batch travels at a time, so a dragged slider never builds up a backlog. Only the moves of a
// gesture, which are marked `continues`, follow each other without waiting: one for each frame that a round trip lasts.
//
// No edit is lost with a connection: a message stays here until the browser's copy of the work includes its effect, and
// a new session hears the rest again. While a file is being restored, messages wait for it, since they may be about it.
import { onScene, scene } from "./scene.js"

const SLOW_MS = 400 // an answer that takes longer dims the outdated results
const FRAME_MS = 1000 / 60
const MOST_IN_FLIGHT = 20
const RESTORING_BUTTONS = ["cancel", "restore", "abandon"]
const openers = []
let slowTimer = null
let deliver = null
let held = [] // waiting for a file
let queue = [] // waiting for the batches that are on their way
let inFlight = [] // the batches on their way, oldest first, each with its `messages` and `sentAt`
let roundTrip = Infinity // the quickest answer of this session, in milliseconds
let unkept = [] // sent, but not yet in the copy of the work
let lastId = 0
let shownId = 0 // the last message whose scene was shown ahead of its answer
let reopeningId = null // of an opening that brings files, until Python has said whether it is restoring them
let hearOfQueued = () => {}

const isRestoring = () => reopeningId !== null || Boolean(scene.restoring)

export const isSettled = () => deliver !== null && inFlight.length === 0 && queue.length === 0 && !isRestoring()

/** Whether the scene on show is the one for the visitor's last message, even if Python has yet to answer it. */
export const isCurrent = () => isSettled() || shownId === lastId

export const pendingMessages = () => [...inFlight.flatMap(({ messages }) => messages), ...queue].filter(({ id }) => id > (scene.answered ?? 0))

export function onQueued(listener) {
  hearOfQueued = listener
}

export function markShown(id) {
  shownId = id
  if (isCurrent()) document.body.classList.toggle("waiting", false)
}

/** `write()` gives a message that each new session hears before all others, once `ready` has resolved. */
export function onOpening(write, ready = null) {
  openers.push({ write, ready })
}

/** Start a session: the first one, or another after a lost connection. */
export async function connectOutbox(transport) {
  await Promise.all(openers.map(({ ready }) => ready))
  const opening = openers.map(({ write }) => ({ ...write(), opens: true, once: true }))
  opening.sort((one, other) => Number(one.action === "open") - Number(other.action === "open")) // last, or its notices would be cleared
  opening[0].lang = document.documentElement.lang
  held = [...unkept, ...queue, ...held].filter(({ once }) => !once)
  unkept = []
  inFlight = []
  roundTrip = Infinity
  queue = opening.map(numbered)
  reopeningId = opening.some(({ bringsFiles }) => bringsFiles) ? lastId : null
  if (reopeningId === null) releaseHeld()
  deliver = transport
  sendQueued()
  hearOfQueued()
}

export const disconnectOutbox = () => (deliver = null)

const numbered = (message) => ({ ...message, id: ++lastId })

const releaseHeld = () => queue.push(...held.splice(0).map(numbered))

/**
 * Queue a message. One marked `once` is for this session only, and never waits for a file.
 * `merge(waiting)` may return one message that stands for both it and the last one waiting.
 */
export function send(message, merge = (_waiting) => null) {
  const once = message.once || ((isRestoring() || held.length > 0) && RESTORING_BUTTONS.includes(message.action))
  if (!once && !isRestoring()) releaseHeld() // the file could not be restored, and the visitor goes on without it
  const line = !once && isRestoring() ? held : queue
  const merged = line.length ? merge(line.at(-1)) : null
  if (merged) line.pop()
  line.push(numbered({ ...(merged || message), ...(once && { once }) }))
  document.dispatchEvent(new CustomEvent("lab:send", { detail: message }))
  sendQueued()
  hearOfQueued()
}

/** Change one setting; of several quick changes to it, only the last is sent. */
export function sendSetting(name, value) {
  const message = { action: "change", value: new URLSearchParams({ [name]: value }).toString() }
  send(message, (waiting) => waiting.action === "change" && waiting.value.startsWith(`${name}=`) && message)
}

/** The limit follows the quickest answer, so a slow network gets more batches and a slow computation does not. */
function maySend() {
  const limit = Math.min(Math.ceil(roundTrip / FRAME_MS), MOST_IN_FLIGHT)
  return !inFlight.length || (inFlight.length < limit && queue.every(({ continues }) => continues))
}

function sendQueued() {
  if (deliver && queue.length && maySend()) {
    const messages = queue.splice(0)
    inFlight.push({ messages, sentAt: performance.now() })
    unkept.push(...messages.filter(({ once }) => !once))
    deliver(JSON.stringify(messages))
  }
  if (inFlight.length && "answered" in scene) slowTimer ??= setTimeout(dimIfOutdated, SLOW_MS)
}

/** A later message starts the wait again, since the scene shown ahead for an earlier one is not its answer. */
function dimIfOutdated() {
  slowTimer = null
  document.body.classList.toggle("waiting", !isCurrent())
}

onScene((changes) => {
  unkept = unkept.filter(({ id }) => id > (scene.kept_through ?? scene.answered ?? 0)) // some hosts keep no copy
  if (scene.answered >= reopeningId && typeof scene["busy.kept"] !== "number") reopeningId = null
  if (!isRestoring() && !scene.absent) releaseHeld()
  const answered = inFlight.filter(({ messages }) => messages.at(-1).id <= changes.answered)
  if (answered.length) {
    inFlight = inFlight.slice(answered.length)
    roundTrip = Math.min(roundTrip, performance.now() - answered.at(-1).sentAt)
    clearTimeout(slowTimer)
    slowTimer = null
    document.body.classList.toggle("waiting", false)
  }
  sendQueued()
})
