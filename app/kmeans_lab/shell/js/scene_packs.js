// Finds scenes by name; model/protocol/scene_pack.py describes the names and the packing.

const [SAME, NEXT, BASE, FIRST] = [0, 1, 2, 3]

/** @returns {any} */
export function sceneIn({ names, values, codes, base = {} }, name) {
  const wanted = names.indexOf(name)
  if (wanted < 0) return null
  const found = { ...base }
  for (const key in values) {
    let seen = 0
    for (const code of codes[key].slice(0, wanted + 1)) {
      if (code !== SAME) found[key] = code === BASE ? base[key] : values[key][code === NEXT ? seen++ : code - FIRST]
    }
  }
  return found
}

/** The name of the scene that a message leads to from this one, if it changes one setting that has a pattern. */
export function nameAfter({ next = {} }, { action, value }) {
  const [[setting, text] = [], ...others] = action === "change" ? new URLSearchParams(value) : []
  return Object.hasOwn(next, setting) && !others.length ? next[setting].replace("*", () => text) : null
}

/** What `to` has and `from` has not. */
export function differences(from, to) {
  const differs = ([key, value]) => value !== from[key] && JSON.stringify(value) !== JSON.stringify(from[key])
  return Object.fromEntries(Object.entries(to).filter(differs))
}
