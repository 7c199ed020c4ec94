// Saves the run as an animated GIF, which PowerPoint and Keynote play. animation.py says what each frame shows.
import { Chart } from "../../../shell/js/chart.js"
import { saveFile } from "../../../shell/js/saving.js"
import { onScene } from "../../../shell/js/scene.js"

const GIF = { width: 960, height: 840, caption: 92, margin: 20 }
const GIF_COLORS = 256
const makingAnimation = document.getElementById("making-animation")

async function gifLibrary() {
  const address = URL.createObjectURL(new Blob([document.getElementById("gifenc").textContent], { type: "text/javascript" }))
  return import(address).finally(() => URL.revokeObjectURL(address))
}

/** Draws the caption and the chart as it is now, and returns the pixels. */
async function paintFrame(canvas, chart, { title, sentence }) {
  await new Promise(requestAnimationFrame)
  await chart.view.painted
  const [style, plot] = [getComputedStyle(chart.element), await createImageBitmap(await chart.view.toImage("png"))]
  const textWidth = GIF.width - 2 * GIF.margin
  canvas.fillStyle = style.getPropertyValue("--surface")
  canvas.fillRect(0, 0, GIF.width, GIF.height)
  canvas.drawImage(plot, 0, GIF.caption, GIF.width - GIF.margin, GIF.height - GIF.caption)
  plot.close()
  canvas.fillStyle = style.getPropertyValue("--ink")
  canvas.font = `600 32px ${style.fontFamily}`
  canvas.fillText(title, GIF.margin, 44, textWidth)
  canvas.font = `22px ${style.fontFamily}`
  canvas.fillText(sentence, GIF.margin, 78, textWidth)
  return canvas.getImageData(0, 0, GIF.width, GIF.height).data
}

async function gifOf(frames, chart) {
  const { GIFEncoder, quantize, applyPalette } = await gifLibrary()
  const gif = GIFEncoder()
  const canvas = new OffscreenCanvas(GIF.width, GIF.height).getContext("2d", { willReadFrequently: true })
  for (const frame of frames) {
    chart.update(frame.plot)
    const pixels = await paintFrame(canvas, chart, frame)
    const palette = quantize(pixels, GIF_COLORS)
    gif.writeFrame(applyPalette(pixels, palette), GIF.width, GIF.height, { palette, delay: frame.ms })
  }
  gif.finish()
  return new Blob([gif.bytes()], { type: "image/gif" })
}

async function saveAnimation(frames) {
  makingAnimation.hidden = false
  const element = document.body.appendChild(document.createElement("div"))
  const size = `width: ${GIF.width - GIF.margin}px; height: ${GIF.height - GIF.caption}px`
  element.style.cssText = `position: fixed; left: -9999px; top: 0; ${size}; --chart-text: 20px; --chart-scale: 1.5`
  const chart = new Chart("scatter", element)
  try {
    saveFile("k-means-run.gif", await gifOf(frames, await chart.show()))
  } finally {
    chart.document.clear()
    element.remove()
    makingAnimation.hidden = true
  }
}

onScene(({ animation }) => animation && saveAnimation(animation))
