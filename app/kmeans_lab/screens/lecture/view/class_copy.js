// The browser's copy of its part in a class. Where storage is denied or full, it lasts as long as the page.

export function storedCopy(key, withStorage) {
  let unstored = null
  return {
    read: () => unstored ?? withStorage((storage) => JSON.parse(storage.getItem(key))) ?? null,
    write(value) {
      unstored = value
      withStorage((storage) => {
        if (value) storage.setItem(key, JSON.stringify(value))
        else storage.removeItem(key)
        unstored = null
      })
    },
  }
}
