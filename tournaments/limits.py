"""How much there can be of anything that is sent as a list. A list's length is checked before any of its items.

The limits that the rules of the game or a plan set are checked likewise, by their own readers.
"""

MEGABYTE = 1024 * 1024
LARGEST_BODY = MEGABYTE
LARGEST_UPLOAD = 5 * MEGABYTE
LARGEST_EVENT_FILE = 50 * MEGABYTE

PARTNERS = 2
MOST_ENTRIES = 5000
MOST_TABLES = 2500
MOST_UNDECIDED = 1000
MOST_PRIZES = 64
MOST_PLACES = 256
MOST_EVENTS = 1000
# Of tiles or bids for the judge's aid, whose own refusals say how many there should be.
MOST_TO_JUDGE = 28

# An event's file, once unpacked.
LARGEST_UNPACKED = 500 * MEGABYTE
LONGEST_LINE = 32 * MEGABYTE
MOST_LINES = 20_000
MOST_ROWS_ON_A_LINE = 500
# These two are counted before a line is parsed, since each costs far more in memory than in the file.
MOST_BRACKETS_ON_A_LINE = 150_000
MOST_COMMAS_ON_A_LINE = 1_000_000
MOST_ROWS = {"tournament": 1, "user": 1000, "player": 4 * MOST_ENTRIES, "entry": MOST_ENTRIES}
