"""Bitmaps: checking and decoding picture files, and pictures that are made from something else."""
