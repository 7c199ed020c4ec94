// All that the page uses of BokehJS beyond its documented interface. shell/internals.py is Python's half.

await window.bokehIsUnpacked // only in the single file

export const documentFrom = (json) => Bokeh.require("document").Document.from_json(json)

export const ndarrayOf = (buffer, dtype, shape) => Bokeh.require("core/util/ndarray").ndarray(buffer, { dtype, shape })

/** Resolves with the view of the document's first root. */
export async function embed(bokehDocument, element) {
  return [...(await Bokeh.embed.add_document_standalone(bokehDocument, element))][0]
}

/** Panel finds a view by its model's id, which a restarted server gives out again. */
export function unembed(view) {
  view.remove()
  Bokeh.index.delete(view)
}

/** Resolves with the document of a new session on the server. An attempt that takes too long is closed, and rejects. */
export async function pullSession(address, token, timeoutMs) {
  const connection = new (Bokeh.require("client/connection").ClientConnection)(address, token)
  let timer
  const timeout = new Promise((_, reject) => (timer = setTimeout(reject, timeoutMs)))
  try {
    return (await Promise.race([connection.connect(), timeout])).document
  } catch (error) {
    connection.socket?.close()
    throw error
  } finally {
    clearTimeout(timer)
  }
}

/** A plot on the page. */
export class PlotView {
  constructor(view) {
    this.view = view
    view.canvas_view.events_el.removeAttribute("tabindex") // a chart is a picture; its controls are elsewhere
  }

  /** The pixels of the area inside the axes: left, right, top, bottom, width and height. */
  get frame() {
    return this.view.frame.bbox
  }

  get painted() {
    return this.view.ready
  }

  onResize(listener) {
    const { inner_width, inner_height } = this.view.model.properties
    for (const size of [inner_width, inner_height]) size.change.connect(listener)
  }

  /** For glyphs whose expressions read another model, which Bokeh does not follow. */
  recomputeGlyphs() {
    for (const { data_source } of this.view.model.renderers) data_source.change.emit()
  }

  toImage(format) {
    return this.view.export(format).to_blob()
  }
}

// Three patches make painting faster. Each stays only while it gains 15% on a row of benchmarks/page.py. A time is the
// median of 56 key presses, from a change of k to the plot, with no patch and then with that one alone.

// In a drag, 46 of 46 frames are painted instead of 31. BokehJS paces paints with a timer that often misses the next frame.
let paintsDue = 0
export const isPaintDue = () => paintsDue > 0

Bokeh.require("core/util/throttle").throttle = (paint) => {
  let due = null
  async function paintInNextFrame() {
    paintsDue++
    await new Promise(requestAnimationFrame)
    paintsDue--
    due = null
    paint()
  }
  return () => (due ??= paintInNextFrame())
}

// From 18.1 to 14.5 ms, 20%. BokehJS searches for the markers inside the frame at each paint. The canvas clips the rest anyway.
Bokeh.require("models/glyphs/marker").MarkerView.prototype._mask_data = null

// From 18.1 to 14.8 ms, 18%. BokehJS keeps four more copies of each glyph up to date: selected, unselected, muted, and
// thinned for zooming. No chart here has a tool that would show one.
const renderers = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype
const { build_glyph_view: buildGlyph, children_views: childrenOfRenderer } = renderers
const UPKEEP = ["set_base", "set_data", "set_visuals", "after_visuals", "after_lazy_visuals", "map_data", "remove"]
const unseenGlyph = { isUnseen: true, ...Object.fromEntries(UPKEEP.map((name) => [name, () => {}])) }
renderers.build_glyph_view = function (model) {
  return this.glyph && model !== this.model.hover_glyph ? { ...unseenGlyph, model } : buildGlyph.call(this, model)
}
renderers.children_views = function () {
  return childrenOfRenderer.call(this).filter((child) => !child?.isUnseen)
}

// This one is for a correct picture. WebKit on Linux leaves wedges of some polygons unfilled when it draws on the GPU.
// A canvas that is meant to be read is drawn by the CPU, and BokehJS has no option to ask for one.
if (navigator.vendor.startsWith("Apple") && navigator.platform.startsWith("Linux")) {
  const { getContext } = HTMLCanvasElement.prototype
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { willReadFrequently: true, ...options })
  }
}
