# ICDAR 2015's small, blurred and slanted street text. Images at even positions train.
scenes:
  path: data/sets/icdar15
forest:
  pixels: 30000
text_study:
  images: 50
