// Answers the page in Python's place, from the recordings.
import { follow, sceneAt } from "../recorded/player.js"

await window.bokehIsUnpacked
let place = await follow()
let openingPlace = place // what Reset returns to
const start = place

async function placeAfter({ action, value, opening }) {
  if (action === "open") openingPlace = await follow(start, opening ?? value)
  if (action === "open") return follow(start, value)
  if (action === "show" && value) return follow({ ...start, extras: place.extras }, value)
  return follow(action === "show" ? openingPlace : place, action === "change" ? value : "")
}

async function answer(batch) {
  const messages = JSON.parse(batch)
  for (const message of messages) place = await placeAfter(message)
  const notices = place.unrecorded.map((pair) => ({ text: NOTICE.replace("{setting}", () => pair) }))
  const changes = kmeansLab.differences(kmeansLab.scene, { ...(await sceneAt(place)), ...IN_A_FILE, notices })
  kmeansLab.receive(JSON.stringify({ ...changes, answered: messages.at(-1).id }))
}

document.querySelector(".point-sets").append(...document.querySelectorAll("#more-sets .point-set")) // few enough for one list
kmeansLab.connect(answer)
