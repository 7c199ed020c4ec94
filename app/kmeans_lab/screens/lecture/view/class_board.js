// The class's results stand in the place of the slide's chart, until the presenter puts them away.
import { onScene, scene } from "../../../shell/js/scene.js"

const board = document.getElementById("board")
const boardSwitch = document.getElementById("board-switch")
let isPutAway = false

function showBoard() {
  board.hidden = !scene["board.on"] || isPutAway
  boardSwitch.setAttribute("aria-pressed", String(!board.hidden))
}

/** Put away a tally that covers the slide's own chart, and return whether there was one. */
export function uncoverChart() {
  if (board.hidden || !scene["board.is_tally"] || !board.parentElement.querySelector("#board ~ :not([hidden])")) return false
  isPutAway = true
  showBoard()
  return true
}

boardSwitch.addEventListener("click", () => {
  isPutAway = !board.hidden
  showBoard()
})

onScene((changes) => {
  if (!("board.on" in changes || "board.round" in changes)) return
  isPutAway = false
  showBoard()
})
