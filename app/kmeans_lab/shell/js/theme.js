// Light or dark: as theme= says, and otherwise as the system is. head.html does the same for the first paint.
import { restyleCharts } from "./charts.js"
import { onScene, scene } from "./scene.js"

const systemIsDark = matchMedia("(prefers-color-scheme: dark)")

function applyScheme() {
  const theme = scene["setting.theme"]
  const scheme = ["light", "dark"].includes(theme) ? theme : systemIsDark.matches ? "dark" : "light"
  if (document.documentElement.dataset.scheme === scheme) return
  document.documentElement.dataset.scheme = scheme
  restyleCharts()
}

systemIsDark.addEventListener("change", applyScheme)
onScene((changes) => "setting.theme" in changes && applyScheme())
