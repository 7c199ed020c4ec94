// Builds each data-chart element when it first shows, and keeps it current. data-pick="name" lets a click set a setting.
// A chart that data-leads is updated at once, and the others as soon as it has been painted.
import { Chart } from "./chart.js"
import { operate } from "./controls.js"
import { isPaintDue } from "./internals.js"
import { onScene } from "./scene.js"

export const charts = {}
const calm = matchMedia("(prefers-reduced-motion: reduce)")

let markFirstChart = null
/** Resolves once the first chart is on the screen. That is the plot, since it comes first in the page. */
export const firstChart = new Promise((resolve) => (markFirstChart = resolve))
let turn = Promise.resolve()

function buildChart(element) {
  const chart = (charts[element.dataset.chart] = new Chart(element.dataset.chart, element))
  chart.show().then(() => element.classList.add("drawn")).finally(() => requestAnimationFrame(() => setTimeout(markFirstChart)))
  if (element.dataset.pick) {
    element.addEventListener("click", (event) => {
      if (chart.view && !element.matches(".locked")) operate(element.dataset.pick, Math.round(chart.toData(chart.pixelOf(event))[0]))
    })
  }
}

const firstSight = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!contentRect.width) continue
    firstSight.unobserve(target)
    turn.then(() => setTimeout(buildChart, 0, target)) // a task each, so that messages get through and no observer resizes within another
    turn = firstChart
  }
})
document.querySelectorAll("[data-chart]").forEach((element) => firstSight.observe(element))

let stepping = false
document.addEventListener("lab:send", ({ detail }) => (stepping = detail.value?.startsWith?.("step=") ?? false))

let lateChanges = null

function updateCharts(changes, { leading }) {
  for (const chart of Object.values(charts)) {
    if (chart.element.hasAttribute("data-leads") === leading) chart.update(changes, stepping && !calm.matches)
  }
}

/** Further changes join those that wait, and do not put them off. */
function updateLate() {
  const changes = lateChanges
  lateChanges = null
  updateCharts(changes, { leading: false })
}

onScene((changes) => {
  if (!Object.keys(changes).some((key) => key.includes("/"))) return
  updateCharts(changes, { leading: true })
  if (!lateChanges) requestAnimationFrame(() => setTimeout(updateLate))
  lateChanges = { ...lateChanges, ...changes }
})

/** Whether every chart shows the scene. */
export const isPainted = () => !lateChanges && !isPaintDue()

/** Have the charts read their colors and sizes from the style sheets again. */
export function restyleCharts() {
  for (const chart of Object.values(charts)) {
    chart.applyTheme()
    chart.fit()
  }
}
