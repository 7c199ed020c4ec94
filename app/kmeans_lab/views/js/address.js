// Keeps the address bar at the scene's link, without adding to the history that a host page's Back button walks.
import { onScene, scene } from "./scene.js"

const GAP_MS = 150 // browsers refuse an address that changes more often
const AFTER_PAINT_MS = 30 // writing it is slow enough to delay the charts
let writtenAt = -GAP_MS
let pendingWrite = null

function writeAddress() {
  writtenAt = performance.now()
  if (location.protocol !== "about:" && origin !== "null") history.replaceState(null, "", `?${scene.link}`)
}

onScene((changes) => {
  if (!("link" in changes)) return
  clearTimeout(pendingWrite)
  pendingWrite = setTimeout(writeAddress, Math.max(AFTER_PAINT_MS, writtenAt + GAP_MS - performance.now()))
})
