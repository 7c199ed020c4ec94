// On a phone the plot holds still, and a sheet under it shows the controls or one result. phone.css lays it out.
import { sendSetting } from "./outbox.js"
import { onScene, scene } from "./scene.js"

const sheetTabs = [...document.querySelectorAll("#sheet-tabs button")]
const sheetPage = document.querySelector(".page")
const CONTROL_PIECES = { explore: ["set", "k", "start", "seeding", "more", "scenarios"], picture: ["picture", "k", "start", "seeding"] }
const OVERVIEW = ["spread", "elbow"]

/** Show one thing in the sheet, or with "" close it and leave its room to the plot. */
function openSheet(name) {
  sheetPage.dataset.open = name
  for (const tab of sheetTabs) tab.setAttribute("aria-expanded", String(tab.dataset.opens === name))
}

function hasContent(tab) {
  const { opens, of } = tab.dataset
  if (opens === "controls") return CONTROL_PIECES[scene["setting.view"]]?.some((piece) => !scene.hidden.includes(piece))
  if (of !== scene["setting.view"]) return false
  const canSwitch = !scene.hidden.includes("panels")
  if (opens === "more") return canSwitch || !scene["panel.overview"]
  return !scene.hidden.includes(opens) && (canSwitch || scene["panel.overview"] || !OVERVIEW.includes(opens))
}

for (const tab of sheetTabs) {
  tab.addEventListener("click", () => {
    const { opens } = tab.dataset
    openSheet(sheetPage.dataset.open === opens ? "" : opens)
    if (OVERVIEW.includes(opens) && !scene["panel.overview"]) sendSetting("panel", "overview")
    if (opens === "more" && scene["panel.overview"]) sendSetting("panel", "answers")
  })
}

// The sheet opens on what a link or a menu has asked to see.
onScene((changes) => {
  if (!["hidden", "setting.view", "setting.panel", "beside.on"].some((key) => key in changes) || !scene.hidden) return
  let wanted = "setting.view" in changes || "lesson.on" in changes ? "controls" : sheetPage.dataset.open
  if (changes["beside.on"]) wanted = ""
  else if (changes["beside.on"] === false) wanted ||= "controls"
  if (changes["panel.overview"] === false) wanted = "more"
  else if (wanted === "more" && scene["panel.overview"]) wanted = "spread"
  for (const tab of sheetTabs) tab.toggleAttribute("hidden", !hasContent(tab))
  const offered = sheetTabs.filter((tab) => !tab.hidden).map((tab) => tab.dataset.opens)
  openSheet(!wanted || offered.includes(wanted) ? wanted : (offered[0] ?? ""))
})
