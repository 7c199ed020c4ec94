// Keeps a frame to what was shared: there is a way back to its view, and what it hides cannot be changed from elsewhere.
import { setText } from "./bindings.js"
import { onScene, scene } from "./scene.js"

const wayBack = document.getElementById("way-back")

/** The view or the lesson step on show, as a query. */
export function currentPlace() {
  const [view, lesson, page] = ["view", "lesson", "page"].map((name) => scene[`setting.${name}`])
  return new URLSearchParams(lesson ? { lesson, page } : { view }).toString()
}

// An embedded lab has no tabs, so whatever leads out of the shared view brings a button that leads back.
let home = history.state?.home

export const homePlace = () => home

onScene((changes) => {
  if (!("link" in changes)) return
  const [place, shared] = [currentPlace(), (home ?? currentPlace()).split("&")[0]]
  const isHome = !scene["setting.embed"] || place.split("&")[0] === shared
  if (isHome) home = place
  if (isHome && document.activeElement === wayBack) document.querySelector("main").focus({ preventScroll: true })
  wayBack.toggleAttribute("hidden", isHome)
  wayBack.value = home
  setText(wayBack, wayBack.getAttribute(`data-to-${new URLSearchParams(shared).get("view") ?? "lesson"}`))
})

// A chart or a button that stands in for a control is locked with it. What only a lesson's step hides stays free.
onScene((changes) => {
  if (!("hidden" in changes)) return
  const hiddenByLink = new URLSearchParams(scene.link).get("hide")?.split(",") ?? []
  for (const element of document.querySelectorAll("[data-pick], [data-sets]")) {
    element.classList.toggle("locked", hiddenByLink.includes(element.dataset.pick ?? element.dataset.sets))
  }
})
