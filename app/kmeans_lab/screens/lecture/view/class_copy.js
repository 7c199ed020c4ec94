// The browser's copy of its part in a class. Where storage is denied or full, it lasts as long as the page.

export function storedCopy(key, storage) {
  let unstored = null
  return {
    read() {
      try {
        return unstored ?? JSON.parse(storage().getItem(key))
      } catch {
        return null
      }
    },
    write(value) {
      try {
        if (value) storage().setItem(key, JSON.stringify(value))
        else storage().removeItem(key)
        unstored = null
      } catch {
        unstored = value
      }
    },
  }
}
