// In another page's frame: be compact from the first paint, and tell the host how tall the lab is, as Canvas expects.
const wholePage = document.querySelector(".page")

wholePage.toggleAttribute("data-embed", /[?&]embed=(1|true)\b/i.test(location.search))

if (parent !== window) {
  const report = () => parent.postMessage({ subject: "lti.frameResize", height: Math.ceil(wholePage.getBoundingClientRect().height) }, "*")
  new ResizeObserver(report).observe(wholePage)
}
