format: 1
background: "#fff1bd"
elements:
  - {icon: leaf, anchor: center, width: 11mm}
