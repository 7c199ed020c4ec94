// Turns the native controls into messages, and keeps them at Python's values.
//
//   data-setting="name"          an input that edits that setting
//   data-send="action"           any other input: sends that action with its name and value, once a change is complete
//   data-value="…"               what Python says that such an input holds
//   data-action="name"           a button that sends that action with its value
//   data-dialog="id"             a button that opens that dialog
//   data-focus="id"              a button that moves the focus to that element
//   data-copy="id"               a button that copies that element's text
import { isCurrent, isSettled, send, sendSetting } from "./outbox.js"
import { onScene, scene } from "./scene.js"

export const inputsFor = (name) => [...document.querySelectorAll(`[data-setting="${name}"]`)]

/** Move a slider, or choose among radio buttons by position from 1, as the visitor would. */
export function operate(name, number) {
  const inputs = inputsFor(name)
  const input = inputs[0].type === "radio" ? inputs[Math.max(0, Math.min(inputs.length, number) - 1)] : inputs[0]
  if (input.disabled) return
  if (input.type === "radio") input.checked = true
  else input.value = number
  input.dispatchEvent(new Event("input", { bubbles: true }))
}

function showFill(slider) {
  slider.style.setProperty("--fill", (slider.value - slider.min) / (slider.max - slider.min) || 0)
}

function sendInput(input) {
  if (input.dataset.setting) sendSetting(input.dataset.setting, input.type === "checkbox" ? Number(input.checked) : input.value)
}

document.addEventListener("input", ({ target }) => {
  if (target.type === "range") showFill(target)
  if (target.type !== "number") sendInput(target)
})

// A typed number counts once it is complete: 600 is not what someone means who is typing 6000.
document.addEventListener("change", ({ target }) => target.reportValidity() && target.type === "number" && sendInput(target))

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button")
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false
    else if (button) closeMenu(menu)
  }
  if (!button || button.getAttribute("aria-disabled") === "true") return
  const { action, dialog, copy, focus } = button.dataset
  if (action) send({ action, value: button.value })
  if (dialog) document.getElementById(dialog).showModal()
  if (copy) copyText(document.getElementById(copy), button)
  if (focus) document.getElementById(focus).focus({ preventScroll: true })
})

// A sandboxed frame may forbid forms, so those in dialogs are submitted by hand.
document.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form
  if (form?.method !== "dialog") return
  event.preventDefault()
  if (!form.reportValidity()) return
  form.dispatchEvent(new Event("submit"))
  form.closest("dialog").close()
})

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll(".menu[open]").forEach(closeMenu)
})

// What unfolds at the end of a scrolling column would otherwise be out of sight.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest(".controls summary")?.parentElement
  if (fold) setTimeout(() => fold.scrollIntoView({ block: "nearest" }))
})

function closeMenu(menu) {
  menu.open = false
  menu.querySelector("summary").focus()
}

/** The text is selected first, so it can still be copied by hand where a frame denies the clipboard. */
async function copyText(element, button) {
  getSelection().selectAllChildren(element)
  const { copied, selected } = document.querySelector(".page").dataset
  const label = (button.dataset.label ??= button.textContent)
  try {
    await navigator.clipboard.writeText(element.textContent)
    button.textContent = copied
  } catch {
    button.textContent = selected
  }
  setTimeout(() => (button.textContent = label), 2500)
}

onScene(() => {
  if (!isCurrent()) return // the visitor has moved on; an older value would pull the control back
  for (const input of document.querySelectorAll("[data-setting]")) {
    const value = scene[`setting.${input.dataset.setting}`]
    if (value === undefined) continue
    if (input.type === "checkbox") input.checked = value
    else if (input.type === "radio") input.checked = input.value === String(value)
    else if (input.value !== String(value)) input.value = value
    if (input.type === "range") showFill(input)
  }
})

// Inputs that are no setting, such as a segment's name.
let beingTyped = null
let nameAtFirst = "" // by the time that the typing ends, the field may stand for something else

document.addEventListener("input", ({ target }) => {
  if (beingTyped !== target) nameAtFirst = target.name
  beingTyped = target
})

document.addEventListener("change", ({ target }) => {
  const name = beingTyped === target ? nameAtFirst : target.name
  beingTyped = null
  if (!target.dataset.send || !target.validity.valid) return
  send({ action: target.dataset.send, name, value: target.type === "checkbox" ? target.checked : target.value })
})

// A text area that only wraps one long line works as an input does: Tab selects its text, and Enter makes the change.
const isOneLine = (field) => field.getAttribute("aria-multiline") === "false"

document.addEventListener("keyup", ({ key, target }) => key === "Tab" && isOneLine(target) && target.select())

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !isOneLine(event.target)) return
  event.preventDefault()
  event.target.blur()
  event.target.focus()
})

onScene(() => {
  if (!isSettled()) return
  for (const input of document.querySelectorAll("[data-send]")) {
    const value = input.dataset.value ?? ""
    if (input.type === "checkbox") input.checked = Boolean(value)
    else if (input.value !== value && (input !== beingTyped || input !== document.activeElement)) input.value = value
  }
})

// A button that leads to another view goes with its own, so the new one begins at its top. A lesson sees to its steps.
let viewOnShow = null

onScene(() => {
  const isNew = viewOnShow && viewOnShow !== scene["setting.view"]
  viewOnShow = scene["setting.view"]
  if (!isNew || scene["lesson.on"]) return
  scrollTo(0, 0)
  if (!document.activeElement.checkVisibility()) document.querySelector("main").focus({ preventScroll: true })
})
