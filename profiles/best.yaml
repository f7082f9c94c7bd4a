# The strongest components. PP-OCR and DINOv2 need the best extra; the symbols do not.
reader:
  engine: ppocr
text_study:
  readers: [rapidocr, tesseract]
embedding:
  model: facebook/dinov2-small
bigrams:
  ngrams: true
svm:
  costs: [1, 10]
  text_weights: [0.15, 0.3, 0.6]
surf:
  scales: [3, 6]
  orientations: [radial, upright]
dictionary:
  words: 4000
  soft: 3
  samples: 60000
lattice:
  neighbours: 60
  share_credit: true
