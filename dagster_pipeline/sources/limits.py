"""How large a source and its parts may be. docs/performance.md states these limits to users."""

# More than these usually means that a column of ids or of free text was named by mistake.
MOST_STATUSES = 1000  # In one process.
MOST_PROCESSES = 1000
LARGEST_WEIGHT = 1e18  # Positive or negative.

# These bound the memory that one row, or one piece that must be parsed whole, can take.
MOST_COLUMNS = 5000
LONGEST_ROW = 16_000_000  # Characters.
LONGEST_JSON = 500_000_000  # Characters in a .json file, or in one line of a .jsonl file.
DEEPEST_JSON = 100  # Levels of nesting.
LARGEST_WORKBOOK_BYTES = 2_000_000_000  # Unpacked. A full sheet of 30 columns is about 1.2 GB.

# Real logs pack 5 to 50 times. Only one byte repeated over and over comes near gzip's 1,000.
MOST_EXPANSION = 500
HARMLESS_BYTES = 4_000_000  # Any file may unpack to this much.

# A row's id is its file's number times this, plus its own number, so ids follow file order.
# Files' rows use the lower half of each stride. dbt's implied deletes take their ids from the
# upper half: the macro `implied_delete` adds ROWS_PER_FILE / 2 to the id of a real row.
ROWS_PER_FILE = 2**40
