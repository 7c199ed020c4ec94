// Rings one point in both the silhouette chart and the main plot: the one under the pointer, or the slider's.
import { charts } from "../../../shell/js/charts.js"
import { onScene } from "../../../shell/js/scene.js"

const spotSlider = document.getElementById("spotlight")
const barColumns = () => charts.silhouettes?.document.get_model_by_name("bars").data

function spotlight(index) {
  const bars = barColumns()
  if (!bars) return
  const found = index >= 0 && index < bars.value.length
  const bar = found && Object.fromEntries(Object.entries(bars).map(([name, column]) => [name, column[index]]))
  for (const chart of [charts.scatter, charts.silhouettes]) chart.setRing(bar)
  const value = found ? bars.value[index].toFixed(2).replace("-", "−").replace(".", spotSlider.dataset.decimal) : ""
  document.getElementById("spotlight-value").textContent = value
  if (found) spotSlider.setAttribute("aria-valuetext", spotSlider.dataset.says.replace("{cluster}", bars.slot[index] + 1).replace("{value}", value))
}

const barUnder = {
  silhouettes: (chart, pixel) => Math.round(chart.toData(pixel)[0]) - 1,
  scatter: (chart, pixel) => {
    const { x, y } = barColumns()
    return chart.nearest(Array.from(x, (across, index) => [across, y[index]]), pixel)
  },
}

for (const [name, find] of Object.entries(barUnder)) {
  const element = document.querySelector(`[data-chart=${name}]`)
  const point = (event) => {
    if (charts.silhouettes?.element.offsetWidth && charts[name].view) spotlight(find(charts[name], charts[name].pixelOf(event)))
  }
  element.addEventListener("pointermove", point)
  element.addEventListener("pointerdown", point)
  element.addEventListener("mouseleave", () => spotlight(-1))
}

for (const type of ["focus", "input"]) spotSlider.addEventListener(type, () => spotlight(spotSlider.valueAsNumber - 1))
spotSlider.addEventListener("blur", () => spotlight(-1))
onScene((changes) => "link" in changes && spotlight(-1))
