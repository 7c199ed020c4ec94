// Keeps the address bar at the scene's link. Only another view or lesson step adds to the history,
// and in a frame nothing does, since the Back button there belongs to the host page.
import { currentPlace, homePlace } from "./confining.js"
import { send } from "./outbox.js"
import { onScene, scene } from "./scene.js"

const GAP_MS = 150 // browsers refuse an address that changes more often
const AFTER_PAINT_MS = 30 // writing it is slow enough to delay the charts
const hasAddress = location.protocol !== "about:" // a notebook's frame has none
const ownNames = document.getElementById("share-embed").dataset.settings.split(" ")

/** The link that this page was opened with. Its entry in the history keeps it, through a reload and Back. */
export const openingLink = history.state?.opening ?? location.search
let writtenAt = -GAP_MS
let pendingWrite = null

// The host's own parameters stay as they came. One may be this visitor's key, so Share leaves them out.
export const nameIn = (pair) => pair.split("=")[0]
export const hostPairs = location.search.slice(1).split("&").filter((pair) => pair && !ownNames.includes(nameIn(pair)))

export function addressWithout(names, more = []) {
  const pairs = scene.link.split("&").filter((pair) => !names.includes(nameIn(pair)))
  return new URL(`?${[...pairs, ...more].join("&")}`, location.href).href
}

function writeAddress() {
  writtenAt = performance.now()
  document.getElementById("whole-lab").href = addressWithout(["embed", "hide", "present"], hostPairs)
  const place = currentPlace()
  try {
    const hasMoved = window === window.top && history.state?.place && history.state.place !== place
    history[hasMoved ? "pushState" : "replaceState"]({ ...history.state, place, home: homePlace(), opening: openingLink }, "", addressWithout([], hostPairs) + location.hash)
  } catch {
    // Some browsers forbid it in a strict sandbox.
  }
}

onScene((changes) => {
  if (!("link" in changes && hasAddress)) return
  clearTimeout(pendingWrite)
  pendingWrite = setTimeout(writeAddress, Math.max(AFTER_PAINT_MS, writtenAt + GAP_MS - performance.now()))
})

// Back changes the place alone, so that a table or a drawing is not lost by it.
addEventListener("popstate", ({ state }) => {
  clearTimeout(pendingWrite)
  if (state?.place) send({ action: "change", value: state.place })
})

for (const element of document.querySelectorAll("[data-dialog=share], #whole-lab")) element.hidden = !hasAddress
