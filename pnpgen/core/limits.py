"""Bounds far above real use, so that a stranger's game cannot exhaust the machine.

The comment above each is its row in the manual, which `python docs/tables.py` remakes.
"""

MEGABYTE = 1 << 20

# A game, card or layout file, a download, or the text in a workbook's cells
DATA_FILE_BYTES = 20 * MEGABYTE
# A workbook, unpacked
UNPACKED_WORKBOOK_BYTES = 200 * MEGABYTE
# A workbook on disk, an image, a PDF, a font file, a print record, or the images in an SVG file
ASSET_FILE_BYTES = 200 * MEGABYTE
# Levels of nesting: in a file, and of layouts, terms, a setup's steps or an icon's aliases
NESTING = 50
# Values or XML tags in a file, with YAML aliases written out, and in a game's cards; long texts count more
VALUES_IN_A_FILE = 2_000_000
# Copies of one card
COPIES_OF_A_CARD = 10_000
# Pieces in a game
PIECES_IN_A_GAME = 100_000
# Pieces on a table for VirtualTabletop.io, whose buttons grow slow with more
PIECES_ON_A_TABLE = 2_000
# Editions of a game
EDITIONS = 32
# Groups that one rule's `by` puts one card in
GROUPS_OF_A_CARD = 1_000
# Steps in one deal of a setup, where one that looks through many cards counts as several
SETUP_STEPS = 100_000
# Steps in a setup, with its procedures written out; a long expression counts as several
WRITTEN_STEPS = 5_000
# Steps beyond their budgets, to read and play once each of a game's setups at each player count
OVERRUN_STEPS = 6 * SETUP_STEPS
# Players in a setup
PLAYERS = 100
# Pixels in an image, read or exported
IMAGE_PIXELS = 100_000_000
# Pixels along a side of an exported image
EXPORTED_IMAGE_SIDE = 30_000
# An SVG file, or one icon of a set
SVG_FILE_BYTES = 5 * MEGABYTE
# Elements in an SVG file, with every `<use>` written out
SVG_ELEMENTS = 20_000
# Links in an SVG file that lead from one to the next
SVG_LINK_DEPTH = 256
# Seconds for resvg to draw an SVG file, when checking
SVG_TRIAL_SECONDS = 15
# Seconds for resvg to draw an SVG file, when printing
SVG_SECONDS = 120
# Memory for resvg to draw an SVG file, on Linux
SVG_MEMORY_BYTES = 3072 * MEGABYTE
# An icon set
ICON_SET_BYTES = 50 * MEGABYTE
# Icons, aliases and lists in an icon set
ICONS_IN_A_SET = 200_000
# Pages in a PDF file
PDF_PAGES = 2_000
# Seconds to read a PDF file, or to draw one of its pages, when checking
PDF_TRIAL_SECONDS = 15
# Seconds to draw a page of a PDF file, when printing
PDF_SECONDS = 120
# Memory to read or draw a PDF file, on Linux
PDF_MEMORY_BYTES = 3072 * MEGABYTE
# Characters in one text
TEXT_CHARACTERS = 20_000
# Cells in the tables of one text
TABLE_CELLS = 400
# Terms in one text, with those that they use in turn
TERMS_IN_A_TEXT = 500
# A QR code's text
QR_BYTES = 1_000
# A rulebook's file
RULEBOOK_BYTES = MEGABYTE
# Characters in a rulebook's paragraph, with its links' addresses
PARAGRAPH_CHARACTERS = 40_000
# Characters in one expression
EXPRESSION_CHARACTERS = 2_000
# Characters or items in a value that an expression makes
VALUE_SIZE = 100_000
# A number that an expression makes
NUMBER_SIZE = 10**30
# Characters and items in all the large values that a game's rules make, or its layouts
EXPRESSION_WORK = 10_000_000
# Faces that show faces, one inside another
SHOWN_FACE_DEPTH = 6
# Elements on one face, with those of the faces that it shows; and cells in a grid
ELEMENTS_ON_A_FACE = 20_000
# Characters of text that count as one more such element
CHARACTERS_TO_AN_ELEMENT = 20
# Those elements on one face, times the number of different cards in the game
ELEMENTS_IN_A_GAME = 10_000_000
# Files dropped on the page at once
FILES_IN_AN_UPLOAD = 2_000
# The size of those files together; each also has its own limit
UPLOAD_BYTES = 1024 * MEGABYTE
# Characters in a name that the page gives to a field or a term
NAME_CHARACTERS = 60
# Seconds for one git command, under `diff --since`
GIT_SECONDS = 120
# The list of files that git gives
GIT_LIST_BYTES = 50 * MEGABYTE
# Files in the project at a commit
FILES_AT_A_COMMIT = 100_000
# The size of the project at a commit
BYTES_AT_A_COMMIT = 4096 * MEGABYTE
