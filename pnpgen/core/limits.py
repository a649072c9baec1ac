"""Bounds far above real use, so that a stranger's game cannot exhaust the machine.

docs/reference/safety.md states each of them, and a test holds the two together.
"""

MEGABYTE = 1 << 20

DATA_FILE_BYTES = 20 * MEGABYTE
UNPACKED_WORKBOOK_BYTES = 200 * MEGABYTE
ASSET_FILE_BYTES = 200 * MEGABYTE
SVG_FILE_BYTES = 5 * MEGABYTE
ICON_SET_BYTES = 50 * MEGABYTE
ICONS_IN_A_SET = 200_000  # counted with its aliases and lists
UPLOAD_BYTES = 1024 * MEGABYTE  # for all the files that are dropped on the page at once
FILES_IN_AN_UPLOAD = 2_000
NESTING = 50
VALUES_IN_A_FILE = 2_000_000  # counted with every YAML alias written out
COPIES_OF_A_CARD = 10_000
PIECES_IN_A_GAME = 100_000
PIECES_ON_A_TABLE = 2_000  # a virtual one, whose buttons grow slow with more
EDITIONS = 32
IMAGE_PIXELS = 100_000_000
SVG_ELEMENTS = 20_000  # counted with every <use> written out
EXPRESSION_CHARACTERS = 2_000
VALUE_SIZE = 100_000  # characters or items in anything an expression makes
NUMBER_SIZE = 10**30
TEXT_CHARACTERS = 20_000
TABLE_CELLS = 400  # in one text of a card
QR_BYTES = 1_000
TERMS_IN_A_TEXT = 500  # counted with those that they use in turn
RULEBOOK_BYTES = MEGABYTE
ELEMENTS_ON_A_FACE = 20_000
CHARACTERS_TO_AN_ELEMENT = 20  # long text counts as so many more elements
SHOWN_FACE_DEPTH = 6  # faces that show faces, one inside another
ELEMENTS_IN_A_GAME = 10_000_000  # its cards times the elements on any one face
EXPRESSION_WORK = 10_000_000  # characters and items made by a game's rules, or by its layouts
SETUP_STEPS = 100_000
GIT_SECONDS = 120  # for one git command
GIT_LIST_BYTES = 50 * MEGABYTE
FILES_AT_A_COMMIT = 100_000
BYTES_AT_A_COMMIT = 4096 * MEGABYTE
SVG_LINK_DEPTH = 256
SVG_TRIAL_SECONDS = 15  # for the small drawing that a check makes
SVG_SECONDS = 120
SVG_MEMORY_BYTES = 3072 * MEGABYTE
PDF_PAGES = 2_000
PDF_TRIAL_SECONDS = 15  # to list a file's pages, and for the small drawing that a check makes of each
PDF_SECONDS = 120
PDF_MEMORY_BYTES = 3072 * MEGABYTE
EXPORTED_IMAGE_SIDE = 30_000  # pixels
NAME_CHARACTERS = 60  # of a field or a term that the page names
GROUPS_OF_A_CARD = 1_000  # under one rule's `by`
PARAGRAPH_CHARACTERS = 40_000  # in a rulebook, with the addresses that do not print
