"""The targets of `pnpgen export`: images, and files for print shops and virtual tables."""
