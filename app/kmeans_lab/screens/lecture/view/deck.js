// The lab as a frame in a reveal.js deck. The deck tells a frame when its slide starts and stops, and takes commands.
import { onScene } from "../../../shell/js/scene.js"
import { isPresenting, slide } from "./borrowing.js"

const DECK_BLURS_MS = 1500 // for a second after a slide starts, a deck takes the focus back from its frames
let isDecksSlide = false
let startedAt = 0

export const isInDeck = () => isDecksSlide

export function commandDeck(method, ...args) {
  parent.postMessage(JSON.stringify({ method, args }), "*")
}

/** Keys go to the frame that has the focus, so a clicker reaches the slide only once it has taken it. */
function takeKeys() {
  if (!isDecksSlide || !isPresenting() || document.hasFocus()) return
  window.focus()
  slide.focus({ preventScroll: true })
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || !["slide:start", "slide:stop"].includes(data)) return
  isDecksSlide = data === "slide:start"
  startedAt = performance.now()
  if (isDecksSlide) takeKeys()
  else if (document.hasFocus()) parent.focus()
})
addEventListener("blur", () => performance.now() - startedAt < DECK_BLURS_MS && setTimeout(takeKeys))
onScene((changes) => changes["setting.present"] && takeKeys())
