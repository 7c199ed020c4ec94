// Changes the language by loading the page again at the other language's address. The work comes back, as after any reload.
import { whenKept } from "../../screens/work/view/keeping.js"

for (const button of document.querySelectorAll("#languages button:not([aria-current])")) {
  button.addEventListener("click", async () => {
    await whenKept()
    const others = location.search.slice(1).split("&").filter((pair) => pair && !pair.startsWith("lang="))
    history.replaceState(history.state, "", `${button.dataset.page}?${[...others, `lang=${button.lang}`].join("&")}${location.hash}`)
    location.reload()
  })
}
