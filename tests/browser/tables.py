"""Brings a table to the page, and reads its exports."""

import csv

from playwright.sync_api import expect

SEND_FILE = """([type, text]) => {
  const data = new DataTransfer()
  type === "drop" ? data.items.add(new File([text], "dropped.csv")) : data.setData("text/plain", text)
  const event = type === "drop" ? new DragEvent(type, {dataTransfer: data, bubbles: true})
    : new ClipboardEvent(type, {clipboardData: data, bubbles: true})
  document.body.dispatchEvent(event)
}"""


def choose(lab, name, content):
    with lab.page.expect_file_chooser() as chooser:
        lab.control("button", "Choose a file").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def loaded(lab, size):
    expect(lab.page.get_by_test_id("table-size")).to_have_text(size, timeout=60_000)
    return lab.settle()


def exported(lab, button):
    return list(csv.reader(lab.download(button).decode("utf-8-sig").splitlines()))
