// Keeps the address bar at the scene's link, without adding to the history that a host page's Back button walks.
import { onScene, scene } from "./scene.js"

const GAP_MS = 150 // browsers refuse an address that changes more often
let writtenAt = -GAP_MS
let pendingWrite = null

function writeAddress() {
  writtenAt = performance.now()
  if (location.protocol !== "about:" && origin !== "null") history.replaceState(null, "", `?${scene.link}`)
}

onScene((changes) => {
  if (!("link" in changes)) return
  clearTimeout(pendingWrite)
  pendingWrite = setTimeout(writeAddress, writtenAt + GAP_MS - performance.now())
})
