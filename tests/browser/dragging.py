"""A drag that changes the scene in every frame, for a test and a benchmark."""

# Shows a scene after each frame, and lists the charts that each frame painted.
DRAG = """async (scenes) => {
  const afterFrame = () => new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)))
  do await afterFrame()
  while (!kmeansLab.isPainted())
  const charts = Object.values(kmeansLab.charts)
  const nameOf = new Map(charts.map(({name, view}) => [view.view.canvas_view.primary.ctx, name]))
  const {clearRect} = CanvasRenderingContext2D.prototype
  const painted = new Map()
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    const frame = document.timeline.currentTime
    if (nameOf.has(this)) painted.set(frame, [...(painted.get(frame) ?? []), nameOf.get(this)])
    clearRect.apply(this, area)
  }
  for (const scene of scenes) {
    kmeansLab.receive(JSON.stringify(scene))
    await afterFrame()
  }
  return [...painted.values()]
}"""
