// One Bokeh chart, filled from the scene's "chart/model/column" keys.
import { documentFrom, embed, ndarrayOf, PlotView } from "./internals.js"
import { bytesOf, scene } from "./scene.js"

const GLIDE_MS = 550
const POINTING_PIXELS = 16
const TICK_PIXELS = [65, 26] // across and up: room for a label such as 100K
const MOST_TICKS = [5, 4]
const MAGNIFIED = ["size", "line_width", "x_offset", "y_offset"]
const USUAL_PLOT_PIXELS = 470 // markers grow and shrink with the plot, from their size at this one

/** Only a chart that is shown has its description parsed. */
const figureNamed = (name) => JSON.parse(document.querySelector(`script[data-figure="${name}"]`).textContent)

function unpack(value) {
  if (value?.[0]?.base64 !== undefined) return value.map(unpack)
  if (value?.base64 === undefined) return value
  return ndarrayOf(bytesOf(value.base64).buffer, value.dtype, value.shape)
}

const tagOf = (model, name) => model.tags.find((tag) => tag[name])?.[name]

const ruler = new OffscreenCanvas(1, 1).getContext("2d")

/** Return the text, wrapped onto two lines if it is wider than `pixels`. A line that is still too wide is cut short. */
function onTwoLines(text, pixels) {
  const fits = (line) => ruler.measureText(line).width <= pixels
  if (!text || fits(text)) return text
  const words = text.split(" ")
  let first = words.shift()
  while (words.length && fits(`${first} ${words[0]}`)) first += ` ${words.shift()}`
  const cut = (line) => (fits(line) || line.length < 3 ? line : cut(`${line.slice(0, -2)}…`))
  return [first, words.join(" ")].filter(Boolean).map(cut).join("\n")
}

export class Chart {
  constructor(name, element) {
    this.name = name
    this.element = element
    this.document = documentFrom(figureNamed(name.split("-")[0])) // "rule-gap" is a "rule"
    this.plot = this.document.roots()[0]
    this.glides = new Map()
    this.scale = 1
    this.leastMargin = this.plot.min_border_left
    this.titles = new Map([...this.plot.below, ...this.plot.left, ...this.plot.right].map((axis) => [axis, axis.axis_label]))
    this.applyTheme()
    this.update(scene)
  }

  async show() {
    this.view = new PlotView(await embed(this.document, this.element))
    this.view.onResize(() => this.fit())
    await this.view.painted
    this.fit()
    return this
  }

  applyTheme() {
    const style = getComputedStyle(this.element)
    const color = (variable) => style.getPropertyValue(variable).trim()
    for (const model of this.document.all_models) {
      for (const { theme } of model.tags) {
        for (const [name, variable] of Object.entries(theme ?? {})) {
          model.setv({ [name]: Array.isArray(variable) ? variable.map(color) : color(variable) })
        }
      }
    }
    this.magnify(Number(color("--chart-scale")))
  }

  /** Draw the marks and lines `scale` times as large as the figure has them. */
  magnify(scale) {
    const change = scale / this.scale
    if (change === 1) return
    this.scale = scale
    for (const { glyph } of this.plot.renderers) {
      for (const name of MAGNIFIED) {
        if (typeof glyph[name]?.value === "number") glyph[name] = { value: glyph[name].value * change }
      }
    }
  }

  update(changes, glide = false) {
    const byModel = {}
    for (const key of Object.keys(changes)) {
      const [chart, model, property] = key.split("/")
      if (chart === this.name && property) (byModel[model] ??= {})[property] = unpack(changes[key])
    }
    for (const [name, values] of Object.entries(byModel)) {
      if (name === "frame") continue
      const model = this.document.get_model_by_name(name)
      if (model.type === "ColumnDataSource") this.setColumns(model, values, glide)
      else model.setv(values)
      if ("axis_label" in values) this.titles.set(model, values.axis_label)
    }
    if (byModel.frame || byModel.y_axis?.visible !== undefined) this.fit()
    else if (byModel.x_axis || byModel.y_axis) this.fitTitles()
  }

  setColumns(source, columns, glide) {
    const from = source.data
    const to = { ...(this.glides.get(source) ?? from), ...columns }
    const eased = (tagOf(source, "glide") ?? []).filter((name) => glide && from[name].length === to[name].length)
    this.glides.set(source, to)
    const began = performance.now()
    const draw = () => {
      if (this.glides.get(source) !== to) return
      const left = eased.length ? Math.max(0, 1 - (performance.now() - began) / GLIDE_MS) ** 3 : 0
      const data = { ...to }
      if (left) {
        for (const name of eased) data[name] = Float64Array.from(to[name], (end, i) => end + left * (from[name][i] - end))
        requestAnimationFrame(draw)
      }
      source.data = data
    }
    draw()
  }

  /** Show the scene's frame. With equal axes, the roomier direction shows more. */
  fit() {
    const [low, high, equal] = ["low", "high", "equal"].map((name) => scene[`${this.name}/frame/${name}`])
    if (!low) return
    if (equal && this.view) this.holdMargin(String([this.plot.outer_width, this.plot.outer_height, low, high]))
    const pixels = this.view ? [this.view.frame.width, this.view.frame.height] : [0, 0]
    let spans = [0, 1].map((axis) => high[axis] - low[axis])
    if (equal && pixels.every((size) => size > 0)) {
      const unit = Math.max(spans[0] / pixels[0], spans[1] / pixels[1])
      spans = pixels.map((size) => size * unit)
    }
    ;[this.plot.x_range, this.plot.y_range].forEach((range, axis) => {
      const middle = (low[axis] + high[axis]) / 2
      range.setv({ start: middle - spans[axis] / 2, end: middle + spans[axis] / 2 })
    })
    const zoom = this.document.get_model_by_name("zoom")
    const factor = this.scale * Math.max(0.6, Math.min(1.5, (Math.min(...pixels) / this.scale / USUAL_PLOT_PIXELS) ** 0.7))
    if (zoom && zoom.end !== factor) {
      zoom.end = factor
      this.view?.recomputeGlyphs()
    }
    ;[this.plot.below[0]?.ticker, this.plot.left[0]?.ticker].forEach((ticker, axis) => {
      const room = Math.floor(pixels[axis] / this.scale / TICK_PIXELS[axis])
      if (ticker?.type === "BasicTicker" && pixels[axis]) ticker.desired_num_ticks = Math.max(2, Math.min(MOST_TICKS[axis], room))
    })
    queueMicrotask(() => this.fitTitles()) // Bokeh may be painting now, and would not paint a new title afterwards
    this.element.dispatchEvent(new Event("lab:fit", { bubbles: true }))
  }

  /**
   * With equal axes the range follows the frame, and the frame follows the range's tick labels. They could chase each
   * other forever, so for one size and one picture the left margin only grows.
   */
  holdMargin(situation) {
    const { min_border_left: old, hold_render: wasHeld } = this.plot
    const forLabels = Math.max(this.leastMargin, ...(situation === this.situation ? [old, this.view.frame.left] : []))
    const margin = this.plot.left[0].visible ? forLabels : this.plot.min_border
    if (margin !== old) {
      this.plot.hold_render = true // or a new margin is painted at once, while the glyphs hold half of their new data
      this.plot.min_border_left = margin
      this.plot.hold_render = wasHeld
    }
    this.situation = situation
  }

  /** Bokeh would cut off an axis title that is longer than its axis. */
  fitTitles() {
    if (!this.view?.frame.width) return
    const { width, height } = this.view.frame
    for (const [axis, title] of this.titles) {
      ruler.font = `${axis.axis_label_text_font_size} ${axis.axis_label_text_font}`
      axis.axis_label = onTwoLines(title, (this.plot.below.includes(axis) ? width : height) + 2 * this.plot.min_border)
    }
    this.fitColumnNames()
  }

  /** Names under the columns of a chart are written smaller if they would touch. */
  fitColumnNames() {
    const [axis] = this.plot.below
    const names = [...(axis?.major_label_overrides.values() ?? [])]
    if (!names.length) return
    ruler.font = `${axis.axis_label_text_font_size} ${axis.major_label_text_font}`
    const widest = Math.max(...names.flatMap((name) => name.split("\n")).map((line) => ruler.measureText(line).width))
    const share = Math.min(1, (this.view.frame.width / names.length - 2) / widest)
    axis.major_label_text_font_size = `${share * Number.parseFloat(axis.axis_label_text_font_size)}px`
  }

  /** The position in the plot's units of a pixel of the element, held inside the frame. */
  toData([x, y]) {
    const { left, right, top, bottom } = this.view.frame
    const clamp = (share) => Math.max(0.01, Math.min(0.99, share))
    const along = ({ start, end }, share) => start + clamp(share) * (end - start)
    return [along(this.plot.x_range, (x - left) / (right - left)), along(this.plot.y_range, (bottom - y) / (bottom - top))]
  }

  toPixels([x, y]) {
    const { left, bottom, width, height } = this.view.frame
    const share = ({ start, end }, value) => (value - start) / (end - start)
    return [left + width * share(this.plot.x_range, x), bottom - height * share(this.plot.y_range, y)]
  }

  /** The index of the position nearest to a pixel, or -1 if none is near. */
  nearest(spots, [left, top]) {
    const distances = spots.map((spot) => this.toPixels(spot)).map(([across, down]) => Math.hypot(across - left, down - top))
    return distances.indexOf(Math.min(POINTING_PIXELS, ...distances))
  }

  /** Draw the ring that follows the pointer at the position that `fields` holds, or nowhere. */
  setRing(fields) {
    const source = this.document.get_model_by_name("spotlight")
    if (fields || source.get_length()) source.data = Object.fromEntries(source.columns().map((name) => [name, fields ? [fields[name]] : []]))
  }

  /** @returns {[number, number]} */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect()
    return [clientX - left, clientY - top]
  }
}
