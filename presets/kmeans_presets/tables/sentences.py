"""The reader's notes in whole English sentences."""

from kmeans_presets.tables import notes
from kmeans_presets.tables.notes import Conversion, Note, Place
from kmeans_presets.tables.wording import count, listed, quoted

LEFT_OUT = {
    Place.ABOVE_TABLE: "Left out {lines} above the table, from line {line}: {text}.",
    Place.UNDER_HEADER: "Left out {lines} of text under the header, from line {line}: {text}.",
    Place.BELOW_TABLE: "Left out {lines} of notes below the table, from line {line}: {text}.",
}
CONVERTED = {
    Conversion.RANK: "In {columns}, values such as {example} on line {line} were read as ranks.",
    Conversion.RATING: "In {columns}, values such as {example} on line {line} were read as ratings from 1 to 5.",
    Conversion.ANCHORED: "In {columns}, values such as {example} on line {line} were read as their number.",
    Conversion.YES_NO: "In {columns}, values such as {example} on line {line} were read as 1 for yes and 0 for no.",
    Conversion.DURATION: "In {columns}, values such as {example} on line {line} were read as seconds.",
    Conversion.DASH_AS_ZERO: "In {columns}, values such as {example} on line {line} were read as zero.",
    Conversion.MULTIPLE: (
        "In {columns}, values such as {example} on line {line} were read with K as a thousand and M as a million."
    ),
    Conversion.MARK_DROPPED: (
        "In {columns}, values such as {example} on line {line} were read without the bound or footnote mark."
    ),
}
SEPARATED = {
    "tab": "separated by tabs",
    "semicolon": "separated by semicolons",
    "comma": "separated by commas",
    "bar": "separated by bars",
    "tabs": "lined up in columns",
    "blanks": "separated by blanks",
    "none": "one column",
}
DECIMAL_MARKS = {"point": "decimal points", "comma": "decimal commas"}


def describe(note: Note) -> str:
    """Return the note as one or more sentences."""
    match note:
        case notes.LinesLeftOut():
            return LEFT_OUT[note.place].format(lines=count(note.count, "line"), line=note.line, text=quoted(note.text))
        case notes.ValuesConverted():
            columns = listed([quoted(name) for name in note.columns], most=4)
            return CONVERTED[note.conversion].format(columns=columns, example=quoted(note.example), line=note.line)
        case notes.TextAmongNumbers():
            return (
                f"Counted as missing in {quoted(note.column)}: {count(note.count, 'value')} unlike its numbers, "
                f"such as {quoted(note.example)} on line {note.line}."
            )
        case notes.MoreTextAmongNumbers():
            return f"Such values were also counted as missing in {count(note.column_count, 'more column')}."
        case notes.EncodingGuessed():
            return (
                f"The file is not Unicode, so its encoding was guessed: {note.encoding}. Line {note.line} then reads "
                f"{quoted(note.excerpt)}. If its letters are wrong, save the file as UTF-8, or name its encoding "
                "under “Read it another way” or with --encoding; cp1252 is the usual Western one."
            )
        case notes.UnpairedQuotes():
            return (
                f"The quotation marks on lines {note.first_line} and {note.last_line} would make one cell of the "
                "rows between them, so they were read as ordinary characters."
            )
        case notes.HiddenRows():
            return (
                f"The table includes {count(note.count, 'row')} that the sheet hides or filters out, from line "
                f"{note.line}. To use only the rows on show, copy and paste them."
            )
        case notes.UnsavedFormulas():
            return (
                f"Counted as missing: {count(note.count, 'formula')} with no saved value, from line {note.line}. "
                "Open the workbook in a spreadsheet program and save it, which computes them."
            )
