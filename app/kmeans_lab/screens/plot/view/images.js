// Saves the plot as PNG or SVG. A second plot goes beside it, each under its name, and a dendrogram below them.
import { Chart } from "../../../shell/js/chart.js"
import { charts } from "../../../shell/js/charts.js"
import { saveFile } from "../../../shell/js/saving.js"
import { scene } from "../../../shell/js/scene.js"

const NAME_PIXELS = 28
const DENDROGRAM_PIXELS = 220

const sizeOf = (name) => charts[name].element.getBoundingClientRect()

/** Draws a second copy out of sight, since a chart cannot change its backend. */
async function chartImage(name, format, { width, height }) {
  const element = document.body.appendChild(document.createElement("div"))
  element.style.cssText = `position: fixed; left: -9999px; top: 0; width: ${width}px; height: ${height}px`
  const chart = new Chart(name, element)
  chart.plot.output_backend = format === "svg" ? "svg" : "canvas"
  await chart.show()
  await new Promise(requestAnimationFrame)
  await chart.view.painted
  const blob = await chart.view.toImage(format)
  chart.document.clear()
  element.remove()
  return blob
}

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
  element.append(...children)
  return element
}

/** Returns the charts on show, each with its title and its box in the image. */
function arrangedCharts() {
  const { width, height } = sizeOf("scatter")
  const arranged = [
    { name: "scatter", title: scene["beside.main"], x: 0, y: 0, width, height },
    { name: scene["method.on"] ? "method" : "beside", title: scene["beside.title"], x: width, y: 0, width, height },
  ]
  if (!scene["method.is_linkage"]) return arranged
  const below = { x: 0, y: height + NAME_PIXELS, width: 2 * width, height: DENDROGRAM_PIXELS }
  return [...arranged, { name: "dendrogram", title: scene["dendrogram.title"], ...below }]
}

async function allChartsAsSvg() {
  const arranged = arrangedCharts()
  const last = arranged.at(-1)
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.querySelector(".stage"))
  const size = { width: last.x + last.width, height: last.y + NAME_PIXELS + last.height }
  const whole = svgElement("svg", size, svgElement("rect", { width: "100%", height: "100%", fill: backgroundColor }))
  const type = { fill: color, "text-anchor": "middle", "font-family": fontFamily, "font-size": 14, "font-weight": 600 }
  for (const { name, title, x, y, width, height } of arranged) {
    const image = await chartImage(name, "svg", { width, height })
    const drawn = new DOMParser().parseFromString(await image.text(), "image/svg+xml").documentElement
    whole.append(svgElement("text", { x: x + width / 2, y: y + 20, ...type }, title))
    whole.append(svgElement("g", { transform: `translate(${x} ${y + NAME_PIXELS})` }, drawn))
  }
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" })
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await image.decode()
  const canvas = new OffscreenCanvas(image.width * devicePixelRatio, image.height * devicePixelRatio)
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  URL.revokeObjectURL(image.src)
  return canvas.convertToBlob()
}

async function plotImage(format) {
  if (!scene["beside.on"]) return chartImage("scatter", format, sizeOf("scatter"))
  const svg = await allChartsAsSvg()
  return format === "svg" ? svg : asPng(svg)
}

document.addEventListener("click", async ({ target }) => {
  const format = target.closest("button")?.dataset.image
  if (format) saveFile(`k-means-plot.${format}`, await plotImage(format))
})
