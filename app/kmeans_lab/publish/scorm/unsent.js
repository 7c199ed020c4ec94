// Progress that the course site has failed to store. It waits in this browser, for the same student and activity alone.
import { withLocalStorage } from "../../shell/js/storage.js"

const keyOf = (session) => `kmeans-lab-unsent:${JSON.stringify([location.pathname, session.student])}`

/** Without a student's id, one student could not be told from the next. */
const withStorage = (session, use) => (session.student ? withLocalStorage((storage) => use(storage, keyOf(session))) : null)

export const keepUnsent = (session, progress) =>
  withStorage(session, (storage, key) => storage.setItem(key, JSON.stringify({ after: session.saved.data, progress })))

export const dropUnsent = (session) => withStorage(session, (storage, key) => storage.removeItem(key))

/** Returns the waiting progress, or nothing if there is none or the student has since gone on at another computer. */
export const unsentProgress = (session) =>
  withStorage(session, (storage, key) => {
    const unsent = JSON.parse(storage.getItem(key))
    return unsent?.after === session.saved.data ? unsent.progress : null
  })
