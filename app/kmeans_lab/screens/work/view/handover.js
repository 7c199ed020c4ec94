// A note from a page to the one that a reload puts in its place, and to no other.
//
// Session storage comes back with a reopened tab, so it holds the note only from when the page goes until the next one
// starts, and an old note is void. Where the browser tells a reload from a closing, a closed tab writes none.
import { isFramed } from "../../../shell/js/framing.js"
import { withSessionStorage } from "../../../shell/js/storage.js"

const NOTE = "kmeans-lab-note:"
const NOTE_MS = 10_000 // a frame starts loading only after its host page has

/** Returns this page's note and deletes it. Frames on one page share the storage, so each note names its addresses. */
export const takeNote = () =>
  withSessionStorage((storage) => {
    let found = null
    for (const key of Object.keys(storage).filter((each) => each.startsWith(NOTE))) {
      const { leftAt, addresses, note } = JSON.parse(storage.getItem(key))
      const isFresh = performance.timeOrigin < leftAt + NOTE_MS // when this page was asked for, however slowly it came
      const isMine = isFresh && !found && addresses.includes(location.href)
      if (isMine) found = note
      if (isMine || !isFresh) storage.removeItem(key)
    }
    return found
  })

/** Calls `write()` as the page goes, and leaves what it returns, if anything. */
export function leaveNote(write) {
  const firstAddress = location.href // where a frame starts again when its host page is reloaded
  let leftAt = 0
  const leave = () => {
    const addresses = isFramed ? [firstAddress, location.href] : [location.href]
    const note = write()
    if (note) withSessionStorage((storage) => storage.setItem(NOTE + Math.random(), JSON.stringify({ leftAt: Date.now(), addresses, note })))
  }
  if (!isFramed && "navigation" in window && "onpageswap" in window) {
    addEventListener("pageswap", ({ activation }) => activation?.navigationType === "reload" && leave())
  } else {
    addEventListener("pagehide", ({ persisted }) => persisted || leave())
  }

  // A browser may put a page to sleep in place of unloading it, and wake it for whoever presses Back.
  addEventListener("pagehide", () => (leftAt = Date.now()))
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || Date.now() - leftAt < NOTE_MS) return
    write = () => null
    document.body.remove()
    location.reload()
  })
}
