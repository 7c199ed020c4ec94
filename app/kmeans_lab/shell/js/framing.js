// In another page's frame: be compact from the first paint, ask the host for a fitting height, as Canvas expects,
// and say so if there is more than the frame shows.
import { onScene, scene } from "./scene.js"

const HEIGHTS = { explore: 450, other: 640 } // a lesson's text, a table's steps or a tree would leave the plot no room in less
const wholePage = document.querySelector(".page")
const moreBelow = document.getElementById("more-below")
export const isFramed = parent !== window
wholePage.toggleAttribute("data-embed", /[?&]embed=(1|true)\b/i.test(location.search))

/** The height that suits the current view, in a frame of 720 px or wider. */
export function frameHeight() {
  const hasMore = scene["lesson.on"] || (scene["method.on"] && scene["method.is_linkage"])
  return hasMore || !(scene["view.explore"] || scene["view.choose"]) ? HEIGHTS.other : HEIGHTS.explore
}

// The lab fills the height that its host chose, and never one that it asked for itself: a frame could then only grow.
const askedHeights = []
let hostsHeight = 0

function fitFrame() {
  if (!("hidden" in scene) || !innerWidth || scene["setting.present"]) return
  if (!askedHeights.some((height) => Math.abs(height - innerHeight) <= 1)) hostsHeight = innerHeight
  const isReading = scene["lesson.on"] || scene["view.lessons"]
  const least = isReading || (scene["table.on"] && scene["view.data"]) ? frameHeight() : 0
  document.documentElement.style.setProperty("--window", `min(100dvh, ${Math.max(hostsHeight, least)}px)`)
  // Lessons scroll within the frame: the plot then stays in view, and WebKit lets no frame scroll its host to a new step.
  const height = Math.max(least, isReading ? hostsHeight : Math.ceil(wholePage.getBoundingClientRect().height))
  if (height !== askedHeights.at(-1)) {
    askedHeights.push(height)
    parent.postMessage({ subject: "lti.frameResize", height }, "*")
  }
  showMoreBelow()
}

/** Phones show no scroll bar, so a frame that was not made tall enough would look complete. */
function showMoreBelow() {
  moreBelow.hidden = scrollY > 0 || wholePage.offsetHeight - innerHeight < 40
}

if (isFramed) {
  document.body.classList.add("framed")
  const fitSoon = () => requestAnimationFrame(fitFrame)
  new ResizeObserver(fitSoon).observe(wholePage)
  addEventListener("resize", fitSoon)
  addEventListener("scroll", showMoreBelow)
  onScene((changes) => ("hidden" in changes || "lesson.on" in changes || "setting.view" in changes || "table.on" in changes) && fitSoon())
  moreBelow.addEventListener("click", () => scrollBy({ top: 0.8 * innerHeight, behavior: "smooth" }))
}
