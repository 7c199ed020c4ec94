// A chosen, dropped or pasted picture. The browser decodes it, upright; only its pixels go on, and none of its metadata.
import { scene } from "../../../shell/js/scene.js"
import { upload } from "../../work/view/files.js"

const picturePicker = document.getElementById("picture-file")
const openingPicture = document.getElementById("opening-picture")
const MOST_PIXELS = Number(picturePicker.dataset.mostPixels)
const LONGEST_SIDE = 4096 // every browser's canvas holds this
const LOSSLESS_PIXELS = 100_000 // a picture this small is shown enlarged, where JPEG's flaws would be seen
let newestPicture = null

async function decodePicture(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) })
  await image.decode().finally(() => URL.revokeObjectURL(image.src))
  const pixels = image.width * image.height
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / pixels), LONGEST_SIDE / Math.max(image.width, image.height))
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.floor(side * scale)))

  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
  const readPixels = () => context.getImageData(0, 0, width, height).data
  context.imageSmoothingQuality = "high"
  context.drawImage(image, 0, 0, width, height)
  const isTransparent = new Uint32Array(readPixels().buffer).some((pixel) => pixel >>> 24 < 128)
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" }).fillRect(0, 0, width, height)

  const [withAlpha, colors] = [readPixels(), new Uint8Array(3 * width * height)]
  for (let from = 0, to = 0; from < withAlpha.length; from++) if (from % 4 < 3) colors[to++] = withAlpha[from]
  const shown = await context.canvas.convertToBlob({ type: width * height > LOSSLESS_PIXELS ? "image/jpeg" : "image/png", quality: 0.9 })
  const options = { width, height, shrunk_from: scale < 1 && [image.width, image.height], is_transparent: isTransparent }
  return { parts: [colors, shown], options }
}

async function uploadPicture(file) {
  newestPicture = file
  openingPicture.textContent = openingPicture.dataset.says
  const { parts, options } = await decodePicture(file).catch(() => ({ parts: [], options: {} })) // Python words the refusal
  if (file !== newestPicture) return
  openingPicture.textContent = ""
  upload(new Blob(parts), { kind: "picture", name: file.name, options })
}

document.getElementById("choose-picture").addEventListener("click", () => picturePicker.click())

picturePicker.addEventListener("change", () => {
  if (picturePicker.files.length) uploadPicture(picturePicker.files[0])
  picturePicker.value = ""
})

/** Any file while the choice of picture is on show; elsewhere in the whole lab, a picture. The rest are tables. */
function isForPictures(file) {
  if (scene["view.picture"]) return !scene.hidden.includes("picture")
  return file.type.startsWith("image/") && !scene["setting.embed"] && !scene["lesson.on"]
}

addEventListener("dragover", (event) => scene["view.picture"] && event.preventDefault())

addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files
  if (!file || !isForPictures(file)) return
  event.preventDefault()
  event.stopPropagation()
  document.body.classList.remove("dropping")
  uploadPicture(file)
}, { capture: true })

document.addEventListener("paste", ({ clipboardData: { files } }) => {
  if (files.length && scene["view.picture"] && isForPictures(files[0])) uploadPicture(files[0])
})
