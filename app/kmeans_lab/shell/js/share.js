// The Share dialog: the link, and a frame's preview and snippet. The presets and snippets come from sharing.py.
import { addressWithout, hostPairs, nameIn } from "./address.js"
import { setText } from "./bindings.js"
import { frameHeight } from "./framing.js"
import { onScene, scene } from "./scene.js"

const COMPACT_WIDTH = 750
const WHOLE_LAB = { width: 1200, height: 720 }
const dialog = document.getElementById("share")
const preview = document.getElementById("share-preview")
const presets = [...dialog.querySelectorAll("input[name=share-preset]")]

/** What a preset adds to the link of the view on show: "" for nothing, and undefined if it does not suit the view. */
function queryOf({ dataset }) {
  if (!dataset.queries) return ""
  return scene["lesson.on"] ? undefined : JSON.parse(dataset.queries)[scene["setting.view"]]
}

/** Return the address and size of the frame that the chosen preset gives. `more` pairs are added to the address. */
function chosenFrame(more = []) {
  const preset = presets.find((each) => each.checked)
  const [query, embeds] = [queryOf(preset), "embeds" in preset.dataset]
  const replaced = query || !embeds ? ["embed", "hide", "present", "revealed"] : ["embed"]
  const address = addressWithout([...replaced, ...scene["link.unshared"]], [embeds && "embed=1", query, ...more].filter(Boolean))
  return { address, ...(embeds ? { width: COMPACT_WIDTH, height: frameHeight() } : WHOLE_LAB) }
}

function writeTexts() {
  for (const preset of presets) preset.disabled = queryOf(preset) === undefined
  if (presets.some((each) => each.checked && each.disabled)) presets.find((each) => each.defaultChecked).checked = true
  const { address, height } = chosenFrame()
  const values = { address, height, src: address.replaceAll("&", "&amp;") }
  const { snippet } = dialog.querySelector("option:checked").dataset
  setText(document.getElementById("share-frame"), snippet.replace(/\{(address|height|src)\}/g, (_, name) => values[name]))
  setText(document.getElementById("share-link"), addressWithout(["embed", ...scene["link.unshared"]]))
}

/** The preview is a second lab, so it exists only while it shows. It is inert, since a change in it would not be shared. */
function showPreview() {
  if (!preview.offsetWidth || !("link" in scene)) return preview.replaceChildren()
  const { address, ...size } = chosenFrame(hostPairs)
  // Always a new frame: another address in the old one would add to the Back button.
  if (preview.querySelector("iframe")?.src !== address) {
    preview.replaceChildren(Object.assign(document.createElement("iframe"), { src: address, title: preview.ariaLabel, inert: true, ...size }))
  }
  preview.style.setProperty("--scale", String(Math.min(preview.clientWidth / size.width, preview.clientHeight / size.height)))
}

function update() {
  if ("link" in scene) writeTexts()
  showPreview()
}

dialog.addEventListener("change", update)
new MutationObserver(update).observe(dialog, { attributeFilter: ["open"] })
new ResizeObserver(showPreview).observe(preview)
// A run that is playing changes the link at each step, which is too often to load the preview again.
onScene((changes) => dialog.open && "link" in changes && ("setting.step" in changes && preview.firstChild ? writeTexts() : update()))

document.getElementById("share-local").hidden = !["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname)
document.getElementById("share-host").hidden = !hostPairs.length
document.querySelector("#share-host code").textContent = hostPairs.map(nameIn).join(", ")
