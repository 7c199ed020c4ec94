// Shows one of the OPENINGS at once, if the link asks for nothing else.
const asked = [...new URLSearchParams(location.search)].filter(([name]) => name !== "lang")
const opening = OPENINGS.find(({ link }) => asked.every(([name, value]) => new URLSearchParams(link).get(name) === value))
if (opening) kmeansLab.receive(JSON.stringify(opening))
