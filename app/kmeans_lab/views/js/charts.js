// Builds each data-chart element when it first shows, and keeps it current. data-pick="name" lets a click set a setting.
import { Chart } from "./chart.js"
import { operate } from "./controls.js"
import { onScene } from "./scene.js"

export const charts = {}
const calm = matchMedia("(prefers-reduced-motion: reduce)")

const firstSight = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!contentRect.width) continue
    firstSight.unobserve(target)
    const chart = (charts[target.dataset.chart] = new Chart(target.dataset.chart, target))
    chart.show().then(() => target.classList.add("drawn"))
    if (target.dataset.pick) {
      target.addEventListener("click", (event) => {
        if (chart.view) operate(target.dataset.pick, Math.round(chart.toData(chart.pixelOf(event))[0]))
      })
    }
  }
})
document.querySelectorAll("[data-chart]").forEach((element) => firstSight.observe(element))

let stepping = false
document.addEventListener("lab:send", ({ detail }) => (stepping = detail.value?.startsWith?.("step=") ?? false))

onScene((changes) => {
  for (const chart of Object.values(charts)) chart.update(changes, stepping && !calm.matches)
})

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const chart of Object.values(charts)) chart.applyTheme()
})
