"""Knowing a picture by its file's name."""

BITMAP_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".tif", ".tiff", ".avif", ".bmp"),
    *(".jfif", ".jpe", ".pjpeg", ".pjp", ".apng"),
)
IMAGE_SUFFIXES = (".svg", *BITMAP_SUFFIXES)
UNREADABLE_SUFFIXES = (".heic", ".heif", ".jxl", ".psd", ".xcf", ".kra", ".eps")
"""Pictures that have to be saved in another format first."""
