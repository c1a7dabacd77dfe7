"""Names that look as if their file was read in the wrong encoding."""

import re

from players.entry_lists.errors import Unsure

# A few real names look like these, so they are asked about only in a file that is not Unicode.
MISREAD = re.compile(
    r"""\w[–—][a-z] | (?<!\S)[”à-þ]\w                    # Pe–a, ”scar, äimek
    | [a-z][À-ÞŠŽŸ] | [A-Z][À-ÞŠŽŸ][A-Z]?[a-z]       # JosÈ, MÅller, OÕNeal
    | \b[A-Z][à-ÿ][A-Z] | [b-df-hj-np-tv-zA-Z]ß[a-z] # OíNeal, Hernßndez
    | [a-z]{2}’(?:a|[a-z]+ez)\b | œ[^ui] | [aeiou]ö  # Garc’a, Jesœs, Kubeö
    """,
    re.VERBOSE,
)


def check_accents(names: str) -> None:
    if MISREAD.search(names):
        advice = "Type the names again, or save the list as an Excel workbook."
        raise Unsure(f"“{names[:60]}” may have a letter that was spoilt when the file was saved. {advice}")
