// Undo and Redo by keyboard, and the short message that says what was undone or brought back.
import { send } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"

const SAID_MS = 4000
const saidLine = document.getElementById("said")
let saidTimer = null

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("[type=text], [type=number], [type=search], textarea") // these have their own
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && !isTyping && scene["history.on"] && event.key.toLowerCase()
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return
  event.preventDefault()
  send(key === "y" || event.shiftKey ? { action: "redo" } : { action: "undo" })
})

onScene(({ said }) => {
  if (!said) return
  saidLine.textContent = said
  clearTimeout(saidTimer)
  saidTimer = setTimeout(() => (saidLine.textContent = ""), SAID_MS)
})
