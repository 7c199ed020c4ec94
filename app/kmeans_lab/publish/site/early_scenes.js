// Finds the recorded scene that a message leads to, while Python is not ready.
import { follow, isRecorded, sceneAt } from "../recorded/player.js"

const LEAVE_THE_SCENE = ["progress", "upload", "answer"] // no control changes, so the recordings can go on after these

/** Return the pack of the lesson step or view that a query names, and take those names out of the query. */
function takeLink(asked, isOpening) {
  const [lesson, view] = [asked.get("lesson"), asked.get("view")]
  const link = lesson ? `lesson=${lesson.toLowerCase()}&page=${asked.get("page") || 1}` : `view=${view}`
  // The other views keep the visitor's settings, so only their openings are recorded.
  if (!Object.hasOwn(RECORDED.packs, link) || !(isOpening || lesson || view === "lessons")) return null
  for (const name of lesson ? ["lesson", "page"] : ["view"]) asked.delete(name)
  return link
}

async function placeAfter(from, { action, value }) {
  const answers = from.place?.answers ?? {} // the name of each step's scene after its answer, by the name before
  if (action === "answer") {
    const named = (choice) => from.next.answer?.replace("*", () => choice) ?? ""
    const name = named(value)
    return from["quiz.choices"]?.length && (await isRecorded(name)) && { ...from.place, name, answers: { ...answers, [named("")]: name } }
  }
  if (action !== "open" && action !== "change") return null
  const asked = new URLSearchParams(value)
  const link = takeLink(asked, action === "open")
  const framing = [...new URLSearchParams(from.link)].filter(([name]) => RECORDED.framings.includes(name))
  const place = await (link ? follow({ name: `${link}/00,`, extras: {} }, `${new URLSearchParams([...framing, ...asked])}`) : follow(from.place, value))
  return !place.unrecorded.length && (await isRecorded(place.name)) && { ...place, name: answers[place.name] ?? place.name, answers }
}

/**
 * Return the recorded scene after a message. That is `from` itself if the message can wait for Python without holding
 * up later ones, and null if it cannot. Python's scenes have no `place`, so its first answer ends the recordings.
 */
export async function recordedAfter(from, message) {
  const { action, opens, kept } = message
  if (opens && action !== "open") return from
  if (action === "open" ? kept : !from.place) return null
  const place = await placeAfter(from, message)
  if (place) return { ...(await sceneAt(place)), place }
  return LEAVE_THE_SCENE.includes(action) ? from : null
}
