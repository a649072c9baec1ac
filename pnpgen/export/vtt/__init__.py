"""`export --to vtt`: one file for VirtualTabletop.io, with a table that is ready to play for each setup."""
