// A frame may deny storage, and storage may be full or damaged. Each of these returns what `use` does, or else undefined.

function attempt(use) {
  try {
    return use()
  } catch {}
}

export const withLocalStorage = (use) => attempt(() => use(localStorage))

export const withSessionStorage = (use) => attempt(() => use(sessionStorage))
