"""Running a layout for one card: resolving its elements, measuring their boxes and drawing them."""
