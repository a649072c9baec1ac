"""What a drawing is made of: units, geometry, colours, typefaces, frames and their marks."""
