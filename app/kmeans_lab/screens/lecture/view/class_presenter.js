// Invites a class, and keeps the tab's copy of the room: its secret and its entries. A new session carries on from that.
import { onOpening, send } from "../../../shell/js/outbox.js"
import { onScene } from "../../../shell/js/scene.js"
import { withSessionStorage } from "../../../shell/js/storage.js"
import { storedCopy } from "./class_copy.js"

const ANNOUNCE_AFTER_MS = 300 // every phone redraws for a new round, so a slider must come to rest first
const roomCopy = storedCopy(`kmeans-lab-room:${location.pathname}`, withSessionStorage)
const inviting = () => ({ action: "invite", value: new URL(".", location.href).href, kept: roomCopy.read(), once: true })
const inviteButton = document.getElementById("invite")
let announcing = null
let reopens = false

function reopenWithEachSession() {
  if (!reopens) onOpening(() => (roomCopy.read() ? inviting() : {}))
  reopens = true
}

function keepRoom({ secret, repeats, round, entries, most_rounds }) {
  const others = (roomCopy.read()?.rounds ?? []).filter(([id]) => id !== round)
  roomCopy.write({ secret, repeats, rounds: entries.length ? [...others, [round, entries]].slice(-most_rounds) : others })
}

if (roomCopy.read() && !new URLSearchParams(location.search).has("join")) reopenWithEachSession()

inviteButton.hidden = !location.protocol.startsWith("http") // a notebook's frame has no address to give
inviteButton.addEventListener("click", () => {
  reopenWithEachSession()
  send(inviting())
})

onScene((changes) => {
  if (changes["room.kept"]) keepRoom(changes["room.kept"])
  else if ("room.kept" in changes) roomCopy.write(null)
  if (!("room.due" in changes)) return
  clearTimeout(announcing)
  if (changes["room.due"]) announcing = setTimeout(send, ANNOUNCE_AFTER_MS, { action: "announce", once: true, continues: true })
})

// A clicker must be able to go on from the invitation.
document.getElementById("class-invitation").addEventListener("keydown", ({ key, currentTarget }) => /^(Page|Arrow)/.test(key) && currentTarget.close())
