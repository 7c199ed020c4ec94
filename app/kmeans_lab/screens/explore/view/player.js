// Play, pause, back and forward. All of them just move the step slider.
import { inputsFor, operate } from "../../../shell/js/controls.js"
import { isCurrent } from "../../../shell/js/outbox.js"
import { onScene } from "../../../shell/js/scene.js"

const PLAY_MS = 1100
const [slider] = inputsFor("step")
const playButton = document.getElementById("play")
let timer = null
let playWhenShown = false
let ownMove = false

function goTo(step) {
  ownMove = true
  operate("step", step)
  ownMove = false
}

function setPlaying(playing) {
  clearInterval(timer)
  timer = playing ? setInterval(advance, PLAY_MS) : null
  playButton.classList.toggle("playing", playing)
  playButton.setAttribute("aria-label", playing ? playButton.dataset.pauseLabel : playButton.dataset.playLabel)
}

const atEnd = () => slider.valueAsNumber >= Number(slider.max)

function advance() {
  if (!isCurrent() || slider.closest("[aria-busy=true]")) return
  goTo(slider.valueAsNumber + 1)
  if (atEnd()) setPlaying(false)
}

playButton.addEventListener("click", () => {
  if (timer === null && atEnd()) goTo(0)
  setPlaying(timer === null)
})

document.addEventListener("click", ({ target }) => {
  const { step, play } = target.closest("button")?.dataset ?? {}
  if (step) operate("step", slider.valueAsNumber + Number(step))
  if (play !== undefined) playWhenShown = true
})

// Anything else that the visitor does stops the playback.
document.addEventListener("lab:send", () => {
  if (ownMove) return
  playWhenShown = false
  setPlaying(false)
})

onScene(() => {
  if (playWhenShown && isCurrent()) {
    playWhenShown = false
    setPlaying(true)
  }
})
