// For fitting.py. Finds text that is cut off or lies on other text, in the HTML and on the charts, and plots too low to read.
const LOWEST_IN_STRIP = { scatter: 150, other: 90 } // a wide frame packs the whole view into 450 px
const LOWEST_IN_SHEET = 130 // a phone's sheet shares the screen with the plot
const SLACK = 1.5 // pixels

// What each canvas has had written on it since it was last cleared.
const written = new WeakMap()
let calmFrames = 0
const { clearRect, fillText } = CanvasRenderingContext2D.prototype
Object.assign(CanvasRenderingContext2D.prototype, {
  clearRect(...area) {
    written.set(this.canvas, [])
    calmFrames = 0
    clearRect.apply(this, area)
  },
  fillText(text, x, y) {
    const size = this.measureText(text)
    const corners = [
      { x: x - size.actualBoundingBoxLeft, y: y - size.actualBoundingBoxAscent },
      { x: x + size.actualBoundingBoxRight, y: y + size.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner))
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis]).sort((a, b) => a - b))
    written.set(this.canvas, [...(written.get(this.canvas) ?? []), { text, left, right, top, bottom }])
    fillText.call(this, text, x, y)
  },
})

window.drawnTexts = () =>
  Object.values(kmeansLab.charts).flatMap(({ view }) => (written.get(view?.view.canvas_view.primary.ctx.canvas) ?? []).map(({ text }) => text))

const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top))

function* overlaps(boxes, slack) {
  for (const [at, one] of boxes.entries()) {
    for (const other of boxes.slice(0, at)) if (shared(one, other) > slack) yield `“${one.text}” lies on “${other.text}”`
  }
}

function* chartProblems(lowestPlot) {
  for (const [name, { element, view }] of Object.entries(kmeansLab.charts)) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue
    const isPacked = innerWidth >= 600 && document.querySelector(".page[data-embed]:not([data-lesson])")
    const isInSheet = element.closest(".results") && document.getElementById("sheet-tabs").checkVisibility()
    const lowest = isPacked ? (LOWEST_IN_STRIP[name] ?? LOWEST_IN_STRIP.other) : isInSheet ? LOWEST_IN_SHEET : lowestPlot
    if (name !== "trace" && element.offsetHeight < lowest) yield `the ${name} plot is ${element.offsetHeight} px high`
    const canvas = view.view.canvas_view.primary.ctx.canvas
    const boxes = (written.get(canvas) ?? []).filter(({ text }) => text)
    const inFrame = ({ left, right, top, bottom }) => view.frame.contains((left + right) / 2, (top + bottom) / 2)
    // On the main plot, labels lie where their points do.
    yield* overlaps(boxes.filter((box) => name !== "scatter" || !inFrame(box)), -0.5)
    for (const box of boxes) {
      if (Math.min(box.left, box.top, canvas.width - box.right, canvas.height - box.bottom) < -SLACK) yield `“${box.text}” is cut off on ${name}`
    }
  }
}

/** The part of a box that can be seen, and whether the rest is lost rather than scrolled away. */
function seen({ left, right, top, bottom }, parent, leading = 0) {
  const box = { left, right, top: top + leading, bottom: bottom - leading, isCut: false }
  const scrolls = { X: false, Y: false }
  for (let holder = parent; holder !== document.documentElement; holder = holder.parentElement) {
    const style = getComputedStyle(holder)
    if (style.display === "contents" || style.display === "inline") continue
    const edge = holder.getBoundingClientRect()
    for (const [axis, low, high] of [["X", "left", "right"], ["Y", "top", "bottom"]]) {
      const overflow = style[`overflow${axis}`]
      scrolls[axis] ||= overflow === "auto" || overflow === "scroll"
      const confines = overflow !== "visible" || holder.matches(".card, button, dialog") || (holder === document.body && axis === "X")
      box.isCut ||= confines && !scrolls[axis] && (box[low] < edge[low] - SLACK || box[high] > edge[high] + SLACK)
      if (overflow !== "visible") Object.assign(box, { [low]: Math.max(box[low], edge[low]), [high]: Math.min(box[high], edge[high]) })
    }
  }
  return box
}

function* textProblems() {
  const boxes = []
  const walker = document.createTreeWalker(document.querySelector(".page"), NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode
    if (!data.trim() || parent.closest(".spoken, .messages, #handles, option, textarea, math")) continue
    if (parent.matches(".masthead h1")) continue // on a phone it gives way whole, to its logo
    if (!parent.checkVisibility({ visibilityProperty: true }) || getComputedStyle(parent).clipPath === "inset(50%)") continue
    range.selectNodeContents(walker.currentNode)
    for (const line of range.getClientRects()) boxes.push({ ...seen(line, parent, line.height / 5), text: data.trim().slice(0, 40) })
  }
  for (const { text, isCut } of boxes) if (isCut) yield `“${text}” is cut off`
  yield* overlaps(boxes, SLACK)
  for (const { element, name } of Object.values(kmeansLab.charts)) {
    const area = seen(element.getBoundingClientRect(), element)
    for (const box of boxes) if (element.offsetWidth && shared(box, area) > SLACK) yield `“${box.text}” lies on the ${name} plot`
  }
}

/** Only a table or a row of tabs may scroll sideways. */
function* widthProblems() {
  for (const pane of document.querySelectorAll("html, .lab, .controls, .stage, .results, .table-steps, .lesson-body")) {
    const scrolls = pane === document.documentElement || getComputedStyle(pane).overflowX === "auto"
    if (scrolls && pane.scrollWidth > pane.clientWidth + SLACK) yield `.${pane.classList[0] ?? "page"} is too wide`
  }
}

const hasItsSize = ({ element, view }) =>
  !element.offsetWidth || (view && Math.abs(view.view.bbox.width - element.offsetWidth) + Math.abs(view.view.bbox.height - element.offsetHeight) < 3)

/** Null until the charts have their sizes and have not been painted for three frames. Call it once a frame. */
window.fitProblems = (lowestPlot) => {
  for (const pane of [document.documentElement, ...document.querySelectorAll(".lab")]) pane.scrollTop = 0
  const isWaiting = !kmeansLab.isPainted() || [...document.querySelectorAll("[data-chart]:not(.drawn)")].some((each) => each.offsetWidth)
  calmFrames = isWaiting || !Object.values(kmeansLab.charts).every(hasItsSize) ? 0 : calmFrames + 1
  if (calmFrames <= 3) return null
  calmFrames = 0
  return [...new Set([...textProblems(), ...widthProblems(), ...chartProblems(lowestPlot)])]
}
