# Total-Text's curved words. Images at even positions train.
scenes:
  path: data/sets/total-text
forest:
  pixels: 30000
text_study:
  images: 50
