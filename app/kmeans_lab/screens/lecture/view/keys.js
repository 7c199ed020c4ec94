// A clicker, the keyboard and the bar's buttons.
//
//   data-turn="forward"          a button that does what PageDown does; "backward" for PageUp
import { isSettled, send } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { isPresenting, slide } from "./borrowing.js"
import { uncoverChart } from "./class_board.js"
import { commandDeck, isInDeck } from "./deck.js"
import { turnText } from "./pages.js"

const CLICKER = { PageDown: 1, PageUp: -1 }
const TURNING_ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }
const USES_ARROWS = "input, select, textarea, .handle, [role=application], #distances"
const DECK_KEYS = ["b", ".", "o", "Escape"] // a clicker's button for a black screen, and the deck's overview
const fullScreen = document.getElementById("full-screen")
const waitingTurns = []

/** What a press does depends on where the one before it led, so each waits for that answer. */
function takeTurns() {
  while (waitingTurns.length && isSettled() && !slideIsBusy()) {
    const direction = waitingTurns.shift()
    if (turnText(direction) || (direction > 0 && uncoverChart())) continue
    if (!(direction > 0 ? scene["slide.at_end"] : scene["slide.at_start"])) send(direction > 0 ? { action: "forward" } : { action: "backward" })
    else if (isInDeck()) commandDeck(direction > 0 ? "next" : "prev")
  }
}

const slideIsBusy = () => typeof scene["busy.slide_caption"] === "number"

function turnSlide(direction) {
  if (document.body.classList.contains("offline")) return // presses would pile up, and rush past on reconnecting
  waitingTurns.push(direction)
  takeTurns()
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen()
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen()
}

// Captured, since a slider would take PageDown for itself.
addEventListener("keydown", (event) => {
  const { key, target } = event
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("textarea")) return
  const isOurs = isPresenting() && !target.closest("dialog")
  const direction = CLICKER[key] ?? (isOurs && !target.closest(USES_ARROWS) && TURNING_ARROWS[key])
  if (direction && isOurs) turnSlide(direction)
  else if (direction && !isPresenting() && isInDeck()) commandDeck(direction > 0 ? "next" : "prev")
  else if (isOurs && key === "f") toggleFullScreen()
  else if (isOurs && isInDeck() && DECK_KEYS.includes(key) && !slide.querySelector(".menu[open]")) commandDeck("triggerKey", event.keyCode)
  else return
  event.preventDefault()
  event.stopPropagation()
}, { capture: true })

slide.addEventListener("click", ({ target }) => {
  const { turn } = target.closest("button")?.dataset ?? {}
  if (turn) turnSlide(turn === "forward" ? 1 : -1)
})

// Some clickers send arrows. After the mouse has used a slider or a center, those must turn the slide again.
slide.addEventListener("pointerup", ({ target }) => target.closest(USES_ARROWS) && setTimeout(() => slide.focus({ preventScroll: true })))

fullScreen.hidden = !document.fullscreenEnabled
fullScreen.addEventListener("click", toggleFullScreen)
onScene(() => queueMicrotask(takeTurns)) // once the other listeners have laid out the slide
