// The page's interface, `kmeansLab`. A host connects a function that carries messages to Python, and passes Python's answers in.
// This runs last, after every other script of the shell and the screens.
import { whenKept } from "../../screens/work/view/keeping.js"
import { lookAheadIn, receive } from "./ahead.js"
import { charts, firstChart, isPainted } from "./charts.js"
import { embed, pullSession, unembed } from "./internals.js"
import { connectOutbox, disconnectOutbox, isSettled } from "./outbox.js"
import { differences, sceneIn } from "./scene_packs.js"
import { onScene, scene } from "./scene.js"

onScene(() => document.body.classList.toggle("loading", false))

const recordings = { lookAheadIn, sceneIn, differences }
export const api = { ...recordings, connect: connectOutbox, disconnect: disconnectOutbox, receive, isSettled, isPainted, whenKept, scene, charts, firstChart, embed, unembed, pullSession }
window.kmeansLab = api
