// Run by Node.js while the site is built, in a folder that holds Pyodide and the packages.
import { readFileSync, writeFileSync } from "node:fs"
// @ts-expect-error: it exists only in that folder
import { loadPyodide } from "./pyodide.mjs"

process.on("uncaughtException", ({ message }) => {
  console.error(message)
  process.exit(1)
})

// PYTHONOPTIMIZE leaves out the docstrings, which make up much of NumPy's bytecode. worker.js sets it too.
const python = await loadPyodide({ env: { PYTHONPATH: "/lab", PYTHONOPTIMIZE: "2" }, fsInit: (files) => files.mkdir("/lab") })
python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir: "/lab" })
writeFileSync("report.json", python.pyimport("kmeans_lab.publish.site.trial_run").report())
