// A page whose link has join=CODE is a student's phone. It keeps its own entries, so that it counts once in any tab.
// With join=any, on a site without a server, it only takes a start at random.
import { inputsFor } from "../../../shell/js/controls.js"
import { onOpening, send, sendSetting } from "../../../shell/js/outbox.js"
import { onScene, scene } from "../../../shell/js/scene.js"
import { withLocalStorage } from "../../../shell/js/storage.js"
import { storedCopy } from "./class_copy.js"

const phoneLink = new URLSearchParams(location.search)

function joinClass(code) {
  const copy = storedCopy("kmeans-lab-phone", withLocalStorage)
  const phone = document.getElementById("phone")
  const vote = (value, is_number) => send({ action: "vote", value, is_number, round: scene["phone.round"] })
  phone.hidden = false
  document.body.dataset.phone = "wait"
  onOpening(() => ({ action: "join", value: code, kept: copy.read() }))
  onScene((changes) => {
    if (changes["phone.kept"]) copy.write(changes["phone.kept"])
    if (changes["phone.kind"]) document.body.dataset.phone = changes["phone.kind"]
    if ("phone.round" in changes) document.getElementById("phone-number").reset()
    if (changes["phone.due"]) send({ action: "keep up", once: true, continues: true })
  })
  phone.querySelector(".stack").addEventListener("click", ({ target }) => target.closest("button") && vote(target.closest("button").value, false))
  document.getElementById("phone-number").addEventListener("submit", (event) => {
    event.preventDefault()
    vote(event.target.querySelector("input").value, true)
  })
}

if (phoneLink.get("join") === "any") {
  document.getElementById("own-start").hidden = false
  if (!phoneLink.has("start")) sendSetting("start", 1 + Math.floor(Math.random() * Number(inputsFor("start")[0].max)))
} else if (phoneLink.has("join")) joinClass(phoneLink.get("join"))
