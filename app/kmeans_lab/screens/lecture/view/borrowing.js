// Puts the slide in the page's place. The plot, charts and sliders exist once, so the slide borrows them and gives them back.
//
//   data-borrows="selector"      while presenting, holds the lab's elements that match
import { restyleCharts } from "../../../shell/js/charts.js"
import { onScene, scene } from "../../../shell/js/scene.js"

const SMALL_TEXT_REM = 0.85 // as --small in slide.css
const USUAL_CHART_TEXT_PIXELS = 13

export const slide = document.getElementById("slide")
const labPage = document.querySelector(".page")
const placeholders = new Map()

export const isPresenting = () => !slide.hidden

function borrowAll() {
  for (const holder of slide.querySelectorAll("[data-borrows]")) {
    for (const element of labPage.querySelectorAll(holder.dataset.borrows)) {
      placeholders.set(element, new Comment())
      element.replaceWith(placeholders.get(element))
      holder.append(element)
    }
  }
}

function giveBack() {
  for (const [element, placeholder] of placeholders) placeholder.replaceWith(element)
  placeholders.clear()
}

/** A chart's text and marks grow with the slide's own. */
function magnifyCharts() {
  const root = document.documentElement
  const pixels = Math.ceil(SMALL_TEXT_REM * Number.parseFloat(getComputedStyle(root).fontSize) - 0.1)
  root.style.setProperty("--chart-text", isPresenting() ? `${pixels}px` : "")
  root.style.setProperty("--chart-scale", isPresenting() ? String(pixels / USUAL_CHART_TEXT_PIXELS) : "")
  restyleCharts()
}

function setPresenting(isOn) {
  if (isOn === isPresenting()) return
  const hadFocus = document.hasFocus()
  slide.hidden = !isOn
  labPage.toggleAttribute("hidden", isOn)
  document.documentElement.classList.toggle("presenting", isOn)
  isOn ? borrowAll() : giveBack()
  magnifyCharts()
  if (!isOn && document.fullscreenElement) document.exitFullscreen()
  if (hadFocus) (isOn ? slide : labPage.querySelector("main")).focus({ preventScroll: true })
}

onScene((changes) => "setting.present" in changes && setPresenting(scene["setting.present"]))
addEventListener("resize", () => isPresenting() && magnifyCharts())
