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
recogniser:
  copies: 120
dictionary:
  words: 2000
  soft: 3
  samples: 40000
lattice:
  concepts: 120
  trust_pose: 20
