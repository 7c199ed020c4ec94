// Panel's end of the page in a notebook: holds the page in a frame, carries its messages, and says if Python is silent.
const PATIENCE_MS = 4000

export function render({ model }) {
  const frame = Object.assign(document.createElement("iframe"), { title: "k-means lab" })
  frame.style.cssText = "display: block; width: 100%; height: 640px; border: 0"
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: model.silent })
  let silence = null
  let greeting = null

  function ask(json) {
    silence ??= setTimeout(() => frame.contentDocument?.querySelector(".messages")?.append(notice), PATIENCE_MS)
    model.send_msg(json)
  }

  /** A reloaded notebook shows its outputs before it has found its kernel, and loses what they send meanwhile. */
  function greet(delay) {
    if (!frame.isConnected) return
    ask("[]")
    greeting = setTimeout(greet, delay, delay * 1.5)
  }

  model.on("msg:custom", (json) => {
    clearTimeout(silence)
    silence = null
    notice.remove()
    if (greeting) {
      clearTimeout(greeting)
      greeting = null
      frame.contentWindow.kmeansLab.connect(ask)
    } else if (json !== "{}") frame.contentWindow?.kmeansLab?.receive(json)
  })
  frame.addEventListener("load", () => {
    clearTimeout(greeting)
    if (frame.contentWindow.kmeansLab) greet(500)
  })
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data.subject === "lti.frameResize") frame.style.height = `${data.height}px`
  })
  const packed = new Blob([Uint8Array.from(atob(model.packed), (character) => character.charCodeAt(0))])
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text().then((html) => (frame.srcdoc = html))
  return frame
}
