"""The reader's notes in whole sentences."""

from kmeans_core.support.language import tr, translatable, trn
from kmeans_presets.tables import notes
from kmeans_presets.tables.notes import Conversion, Note, Place
from kmeans_presets.tables.wording import listed, quoted

CONVERTED = {
    Conversion.RANK: translatable("In {columns}, values such as {example} on line {line} were read as ranks."),
    Conversion.RATING: translatable(
        "In {columns}, values such as {example} on line {line} were read as ratings from 1 to 5."
    ),
    Conversion.ANCHORED: translatable(
        "In {columns}, values such as {example} on line {line} were read as their number."
    ),
    Conversion.YES_NO: translatable(
        "In {columns}, values such as {example} on line {line} were read as 1 for yes and 0 for no."
    ),
    Conversion.DURATION: translatable("In {columns}, values such as {example} on line {line} were read as seconds."),
    Conversion.DASH_AS_ZERO: translatable("In {columns}, values such as {example} on line {line} were read as zero."),
    Conversion.MULTIPLE: (
        translatable(
            "In {columns}, values such as {example} on line {line} were read with K as a thousand and M as a million."
        )
    ),
    Conversion.MARK_DROPPED: (
        translatable(
            "In {columns}, values such as {example} on line {line} were read without the bound or footnote mark."
        )
    ),
}
SEPARATED = {
    "tab": translatable("separated by tabs"),
    "semicolon": translatable("separated by semicolons"),
    "comma": translatable("separated by commas"),
    # Translators: the character |.
    "bar": translatable("separated by bars"),
    "tabs": translatable("lined up in columns"),
    "blanks": translatable("separated by blanks"),
    "none": translatable("one column"),
}
DECIMAL_MARKS = {"point": translatable("decimal points"), "comma": translatable("decimal commas")}


def describe(note: Note) -> str:
    """Return the note as one or more sentences."""
    match note:
        case notes.LinesLeftOut():
            return _left_out(note)
        case notes.ValuesConverted():
            columns = listed([quoted(name) for name in note.columns], most=4)
            return tr(CONVERTED[note.conversion], columns=columns, example=quoted(note.example), line=note.line)
        case notes.TextAmongNumbers():
            return trn(
                "Counted as missing in {column}: {n:,} value unlike its numbers, such as {example} on line {line}.",
                "Counted as missing in {column}: {n:,} values unlike its numbers, such as {example} on line {line}.",
                note.count,
                column=quoted(note.column),
                example=quoted(note.example),
                line=note.line,
            )
        case notes.MoreTextAmongNumbers():
            return trn(
                "Such values were also counted as missing in {n:,} more column.",
                "Such values were also counted as missing in {n:,} more columns.",
                note.column_count,
            )
        case notes.EncodingGuessed():
            return tr(
                "The file is not Unicode, so its encoding was guessed: {encoding}. Line {line} then reads "
                "{text}. If its letters are wrong, save the file as UTF-8, or name its encoding "
                "under “Read it another way” or with --encoding; cp1252 is the usual Western one.",
                encoding=note.encoding,
                line=note.line,
                text=quoted(note.excerpt),
            )
        case notes.UnpairedQuotes():
            return tr(
                "The quotation marks on lines {first} and {last} would make one cell of the "
                "rows between them, so they were read as ordinary characters.",
                first=note.first_line,
                last=note.last_line,
            )
        case notes.HiddenRows():
            included = trn(
                "The table includes {n:,} row that the sheet hides or filters out, from line {line}.",
                "The table includes {n:,} rows that the sheet hides or filters out, from line {line}.",
                note.count,
                line=note.line,
            )
            return included + " " + tr("To use only the rows shown, copy and paste them.")
        case notes.UnsavedFormulas():
            counted = trn(
                "Counted as missing: {n:,} formula with no saved value, from line {line}.",
                "Counted as missing: {n:,} formulas with no saved value, from line {line}.",
                note.count,
                line=note.line,
            )
            return counted + " " + tr("Open the workbook in a spreadsheet program and save it, which computes them.")


def _left_out(note: notes.LinesLeftOut) -> str:
    values = {"line": note.line, "text": quoted(note.text)}
    match note.place:
        case Place.ABOVE_TABLE:
            return trn(
                "Left out {n:,} line above the table, from line {line}: {text}.",
                "Left out {n:,} lines above the table, from line {line}: {text}.",
                note.count,
                **values,
            )
        case Place.UNDER_HEADER:
            return trn(
                "Left out {n:,} line of text under the header, from line {line}: {text}.",
                "Left out {n:,} lines of text under the header, from line {line}: {text}.",
                note.count,
                **values,
            )
        case Place.BELOW_TABLE:
            return trn(
                "Left out {n:,} line of notes below the table, from line {line}: {text}.",
                "Left out {n:,} lines of notes below the table, from line {line}: {text}.",
                note.count,
                **values,
            )
