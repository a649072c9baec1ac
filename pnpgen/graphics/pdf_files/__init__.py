"""Reading other programs' PDF files: their pages' boxes, and their pages as bitmaps."""
