// Follows links and changes through the RECORDED scenes. It knows no setting: each part of a link either names another
// scene, by the patterns of the one before, or is in Python's list of effects, or is not recorded.
import { blobOf, inflated } from "../inflating.js"

const openPacks = {}

async function loadPack({ base64, address }) {
  return inflated(address ? await (await fetch(address)).blob() : blobOf(base64)).json()
}

const openPack = (pack) => (openPacks[pack] ??= loadPack(RECORDED.packs[pack]).catch(() => null))

async function recording(name) {
  const [pack] = name.split("/")
  if (!Object.hasOwn(RECORDED.packs, pack)) return null
  const unpacked = await openPack(pack)
  return unpacked && kmeansLab.sceneIn(unpacked, name)
}

export const isRecorded = async (name) => Boolean(await recording(name))

/** Begin to fetch every pack that a pattern can lead to. */
export function preload(pattern) {
  const [before, after] = pattern.split("/")[0].split("*")
  for (const pack in RECORDED.packs) if (pack.startsWith(before) && pack.endsWith(after)) openPack(pack)
}

/** A list, such as hide=k,start, has the effects of its items. */
function effectsOf(setting, text) {
  const listed = (item) => RECORDED.effects[`${setting}=${item}`]
  const effects = listed(text) ? [listed(text)] : text.split(",").map(listed)
  return effects.every(Boolean) ? effects : null
}

const clamped = (text, limit) => (limit !== undefined && /^\d{1,6}$/.test(text) ? String(Math.min(Number(text), limit)) : text)

/**
 * Return the place that a query leads to. A place is a scene's `name` and the `extras` that the link added.
 * A lesson's scene has settings of its own and no pattern for k, so only the framings apply to it.
 */
export async function follow({ name, extras } = { name: RECORDED.first, extras: {} }, query = "") {
  const asked = Object.fromEntries(new URLSearchParams(query))
  const missed = new Set()
  for (const setting of RECORDED.settings.filter((each) => asked[each])) {
    const [text, before] = [asked[setting].toLowerCase().replaceAll(" ", "+"), await recording(name)]
    const other = before?.next[setting]?.replace("*", () => clamped(text, before[RECORDED.limits[setting]]))
    if (other && (await recording(other))) name = other
    else if (effectsOf(setting, text) && (before?.next.k || RECORDED.framings.includes(setting))) extras = { ...extras, [setting]: text }
    else missed.add(setting)
  }
  const unrecorded = Object.keys(asked).filter((each) => missed.has(each)).map((each) => `${each}=${asked[each].slice(0, 40)}`)
  return { name, extras, unrecorded }
}

export async function sceneAt({ name, extras }) {
  const found = await recording(name)
  for (const [setting, text] of Object.entries(extras)) {
    const changes = effectsOf(setting, text).flatMap(Object.entries)
    if (changes.length) found.link += `&${setting}=${text}`
    for (const [key, value] of changes) found[key] = Array.isArray(value) ? [...found[key], ...value] : value
  }
  return found
}
