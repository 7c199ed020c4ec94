// What the page's scripts find around them.

/** An element of our own page. The compiler cannot see the HTML, so it may be any kind of control that the page uses. */
type PageElement = HTMLInputElement &
  Pick<HTMLDialogElement, "open" | "showModal" | "close"> &
  Pick<HTMLFormElement, "reset"> &
  Pick<HTMLAnchorElement, "href"> &
  Pick<HTMLTemplateElement, "content"> & { pixel?: number[] }

type Aimed<E> = Omit<E, "target" | "currentTarget"> & { target: PageElement; currentTarget: PageElement }

interface ParentNode {
  querySelector(selectors: string): PageElement
  querySelectorAll(selectors: string): NodeListOf<PageElement>
}

interface Element {
  closest(selectors: string): PageElement
}

interface Window {
  kmeansLab?: typeof kmeansLab
  kmeansCourseSite?: { lessons: string[]; suspended(): string; report(progress: object): void }
  API?: any // SCORM's
  bokehIsUnpacked?: Promise<void>
}

interface Document {
  getElementById(id: string): PageElement
  addEventListener<K extends keyof DocumentEventMap>(type: K, listener: (event: Aimed<DocumentEventMap[K]>) => unknown): void
}

interface HTMLInputElement {
  addEventListener<K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: Aimed<HTMLElementEventMap[K]>) => unknown,
  ): void
}

interface DocumentEventMap {
  "lab:send": CustomEvent
  "lab:fit": Event
}

declare function addEventListener(
  type: "keydown",
  listener: (event: Aimed<KeyboardEvent>) => unknown,
  options?: AddEventListenerOptions,
): void

declare var kmeansLab: typeof import("../../app/kmeans_lab/shell/js/main.js").api
declare const Bokeh: any

// Constants that Python writes above a host's script.
declare const TOKEN: string
declare const PACKED_BOKEH: string
declare const WORKER: string
declare const FILES: Record<string, { address: string; size: number; type: string; when: string }>
declare const OPENINGS: Record<string, any>[]
declare const LESSONS: string[]
declare const FIRST_PLACE: string
declare const RECORDED: { packs: Record<string, any>; first: string; settings: string[]; framings: string[]; limits: object; effects: Record<string, object> }
declare const NOTICE: string
declare const WORDS: Record<string, string>
declare const IN_A_FILE: object

// Node.js, for the script that precompiles the site.
declare const process: { on(event: string, listener: (error: Error) => void): void; exit(code: number): never }
declare module "node:fs"
