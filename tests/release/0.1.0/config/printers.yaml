# Written by pnpgen calibrate. Every number is in millimetres.
format: 1
printers:
  office:
    offset:
      duplex: [1.5, -0.5]
      duplex-short: [-2.0, 1.0]
    scale: [100.0, 100.0]
  attic:
    offset: {}
    scale: [99.0, 101.0]
