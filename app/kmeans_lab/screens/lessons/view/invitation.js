// A first visit is invited to play. A link and a frame have a purpose of their own, so they are not.
import { onScene, scene } from "../../../shell/js/scene.js"
import { withLocalStorage } from "../../../shell/js/storage.js"

const INVITED = "kmeans-lab-oriented"
const UNASKED = ["probe", "progress"] // messages that change nothing in the lab
const invitation = document.getElementById("invitation")
let isUntouched = true

// Where storage is denied it stays hidden, since it could never go away for good.
const isFirstVisit = withLocalStorage((storage) => !storage.getItem(INVITED))
invitation.hidden = !isFirstVisit || !/^\??(lang=[\w-]+)?$/.test(location.search) || window !== window.top

document.addEventListener("lab:send", ({ detail }) => {
  if (invitation.hidden || !isUntouched || UNASKED.includes(detail.action)) return
  isUntouched = false
  withLocalStorage((storage) => storage.setItem(INVITED, "1"))
})

// A tap on the plot accepts, unless the visitor has begun something of their own, which that would throw away.
document.querySelector("[data-chart=scatter]").parentElement.addEventListener("click", () => {
  if (isUntouched && invitation.offsetWidth && !invitation.inert) invitation.click()
})

// It stays for as long as Explore does, since its going moves the plot.
onScene(() => {
  if (scene["lesson.on"] || (scene["setting.view"] ?? "explore") !== "explore") invitation.hidden = true
})
