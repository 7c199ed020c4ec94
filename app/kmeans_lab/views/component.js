// Panel's end of the page: carries messages over the Bokeh session, and recovers when that is lost.

const RETRY_MS = 1500

/** A new session needs a new token, so wait for the server and then reload; the link holds the state. */
async function recover() {
  document.getElementById("offline").hidden = false
  document.body.classList.add("offline")
  for (;;) {
    await new Promise((wake) => setTimeout(wake, RETRY_MS * (0.5 + Math.random()))) // a class must not return all at once
    const reply = await fetch("health", { cache: "no-store" }).catch(() => null)
    if (reply?.ok) return location.reload()
  }
}

export function render({ model }) {
  model.on("msg:custom", window.kmeansLab.receive)
  model.document.on_event("connection_lost", recover)
  window.kmeansLab.connect((json) => model.send_msg(json))
}
