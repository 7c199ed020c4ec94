// The page's one door. A host connects a function that carries messages to Python, and passes Python's answers in.
import "./outbox.js"
import "./bindings.js"
import "./controls.js"
import "./charts.js"
import "./steering.js"
import "./player.js"
import "./spotlight.js"
import "./saving.js"
import "./fields.js"
import "./uploading.js"
import "./address.js"
import "./framing.js"
import "./speech.js"
import "./lessons.js"
import { charts } from "./charts.js"
import { connectOutbox, isSettled, send } from "./outbox.js"
import { onScene, receive, scene } from "./scene.js"

send({ action: "open", value: location.search })
onScene(() => document.body.classList.toggle("loading", false))

window.kmeansLab = { connect: connectOutbox, receive, isSettled, scene, charts }
