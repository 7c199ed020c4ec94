// What is wrong with the slide on show, as a list of sentences.
() => {
  const faults = []
  const slide = document.getElementById("slide")
  const { scrollWidth, scrollHeight } = document.documentElement
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls")

  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT)
  const range = new Range()
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode
    if (!data.trim() || !element.checkVisibility() || element.closest(".spoken, .answer, msub, msup, msubsup, munder, munderover, mfrac")) continue
    range.selectNodeContents(walker.currentNode)
    const { left, right, bottom } = range.getBoundingClientRect()
    const pixels = Number.parseFloat(getComputedStyle(element).fontSize)
    if (pixels < 18) faults.push(`“${data}” is ${pixels} px`)
    const floor = element.closest(".slide-bar") ? innerHeight : slide.querySelector(".slide-bar").getBoundingClientRect().top
    const isPaged = element.closest("#slide-words") && (element.closest("#slide-words").scrollLeft || !document.getElementById("slide-more").hidden)
    const isRow = element.closest("#distances tbody") // a slide shows a long table's first rows
    if ((bottom > floor + 1 && !isRow) || (!isPaged && (left < 0 || right > innerWidth))) faults.push(`“${data}” is cut off`)
  }

  const table = slide.querySelector("#distances")
  if (table?.scrollWidth > table?.clientWidth) faults.push("the table is too wide")

  const shown = Object.values(kmeansLab.charts).filter(({ element }) => element.checkVisibility())
  if (shown.length > 2) faults.push(`there are ${shown.length} charts`)
  for (const { name, element, plot } of shown) {
    const { right, bottom, height } = element.getBoundingClientRect()
    if (right > innerWidth || bottom > innerHeight || height < (name === "scatter" ? 0.6 : 0.25) * innerHeight) faults.push(`${name} does not fit`)
    const axes = [...plot.below, ...plot.left, ...plot.right].flatMap((axis) => [axis.axis_label_text_font_size, axis.major_label_text_font_size])
    const labels = plot.renderers.flatMap(({ glyph }) => glyph.text_font_size?.value ?? [])
    if (![...axes, ...labels].every((size) => Number.parseFloat(size) >= 18)) faults.push(`${name} has small text`)
  }
  return faults
}
