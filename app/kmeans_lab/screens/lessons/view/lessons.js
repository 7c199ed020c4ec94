// Moves between lesson steps, and sends typed answers.
//
//   data-go="query"              a link or button that leads to a step
//   data-arrives                 another button that leads somewhere, after which the focus goes there
import { isCurrent, send } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { nextInPlay } from "./play.js"

const numberInput = document.getElementById("lesson-number")
let focusOnArrival = false
let hasAnswered = false // feedback also changes during a drag, which scrolling would spoil

function sendNumber() {
  hasAnswered = true
  if (numberInput.reportValidity()) send({ action: "answer", value: numberInput.value })
}

numberInput.addEventListener("keydown", ({ key }) => key === "Enter" && sendNumber())
document.getElementById("check-number").addEventListener("click", sendNumber)
document.getElementById("print-lesson").addEventListener("click", () => print())

document.addEventListener("click", (event) => {
  hasAnswered = Boolean(event.target.closest(".quiz button"))
  const way = event.target.closest("[data-go], [data-arrives], [data-action='start over'], [data-action=deal]")
  if (!way || event.ctrlKey || event.metaKey || event.shiftKey) return
  event.preventDefault()
  if (way.dataset.go) send({ action: "change", value: way.dataset.go })
  focusOnArrival = true
})

onScene((changes) => {
  if ("lesson.key" in changes || "quiz.given" in changes) numberInput.value = scene["quiz.given"] ?? ""
  if (changes.feedback?.length && !("lesson.key" in changes) && hasAnswered) {
    hasAnswered = false
    document.getElementById("feedback").scrollIntoView({ block: "nearest" })
  }
  // The heading takes the focus, which announces the step and brings its text into view.
  if (focusOnArrival && isCurrent() && typeof scene["busy.lesson"] !== "number") {
    focusOnArrival = false
    for (const pane of document.querySelectorAll(".lab, .lesson-body")) pane.scrollTop = 0
    scrollTo(0, 0)
    const heading = scene["lesson.on"] ? "#lesson-step" : scene["contents.on"] ? "#contents-title" : "main"
    const isPlaying = scene["lesson.on"] && scene["play.takes_taps"]
    ;(isPlaying ? nextInPlay() : document.querySelector(heading)).focus({ preventScroll: isPlaying || heading === "main" }) // a heading also scrolls a frame's host
  }
})
