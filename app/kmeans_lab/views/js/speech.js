// Tells a screen reader what changed, once things have held still for a moment.
import { onScene, scene } from "./scene.js"

const QUIET_MS = 400
let pendingSpeech = null
let heardFirst = false

onScene((changes) => {
  if (!("spoken.step" in changes || "spoken.result" in changes)) return
  clearTimeout(pendingSpeech)
  pendingSpeech = setTimeout(() => {
    if (heardFirst) document.getElementById("speech").textContent = scene["spoken.step"] || scene["spoken.result"]
    heardFirst = true
  }, heardFirst ? QUIET_MS : 0)
})
