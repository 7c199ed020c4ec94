// A step with `play`: runs the loop where it runs by itself, and keeps the focus on whatever is to be done next.
import { isSettled, send } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"

const HALF_STEP_MS = 600 // a little longer than a center's glide
const playControls = document.querySelector(".play")
const tapArea = document.getElementById("pad")
const usualDescription = tapArea.getAttribute("aria-describedby")
let nextHalfStep = null
let isFocusInPlay = false

/** Return the control for the learner's next move, if the step has one. */
export function nextInPlay() {
  if (!scene["play.on"]) return null
  if (scene["play.is_over"]) return playControls.querySelector(scene["play.next"] ? "[data-go]" : "[data-action=change]")
  return scene["play.takes_taps"] ? tapArea : playControls.querySelector("[aria-disabled=false]")
}

function passFocusOn() {
  if (isFocusInPlay && isSettled()) nextInPlay()?.focus({ preventScroll: true })
}

// A button that is hidden loses the focus without an event, so the last arrival is what counts.
document.addEventListener("focusin", ({ target }) => (isFocusInPlay = target === tapArea || playControls.contains(target)))
playControls.addEventListener("animationend", passFocusOn)

onScene((changes) => {
  if ("play.takes_taps" in changes) tapArea.setAttribute("aria-describedby", scene["play.takes_taps"] ? "lesson-step lesson-question pad-keys" : usualDescription)
  if (!scene["lesson.on"]) return
  if (Object.keys(changes).some((key) => key.startsWith("play."))) passFocusOn()
  if (!scene["play.is_running"] || nextHalfStep) return
  nextHalfStep = setTimeout(() => {
    nextHalfStep = null
    if (scene["lesson.on"] && scene["play.is_running"]) send({ action: "advance", value: scene["play.advance"] })
  }, HALF_STEP_MS)
})
