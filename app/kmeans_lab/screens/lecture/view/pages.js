// Text that is too long for its place is set smaller, and if it still is, in pages: columns that lie side by side.
import { onScene } from "../../../shell/js/scene.js"
import { isPresenting } from "./borrowing.js"

const slideWords = document.getElementById("slide-words")
const goesOn = document.getElementById("slide-more")

const pixelsBehind = () => Math.abs(slideWords.scrollLeft) // which is negative from right to left
const pixelsAhead = () => slideWords.scrollWidth - slideWords.clientWidth - pixelsBehind()

/** Return whether there was another page of the text in that direction, 1 or -1. */
export function turnText(direction) {
  if ((direction > 0 ? pixelsAhead() : pixelsBehind()) < 2) return false
  const rightward = slideWords.matches(":dir(rtl)") ? -direction : direction
  slideWords.scrollLeft += rightward * (slideWords.clientWidth + Number.parseFloat(getComputedStyle(slideWords).columnGap))
  goesOn.hidden = pixelsAhead() < 2
  return true
}

function fitText() {
  if (!isPresenting()) return
  const page = slideWords.scrollLeft
  slideWords.classList.remove("dense")
  slideWords.classList.toggle("dense", slideWords.scrollWidth > slideWords.clientWidth + 1)
  slideWords.scrollLeft = page
  goesOn.hidden = pixelsAhead() < 2
}

onScene((changes) => {
  if ("slide.place" in changes || "slide.is_held_back" in changes) slideWords.scrollLeft = 0
  fitText()
})
addEventListener("resize", fitText)
