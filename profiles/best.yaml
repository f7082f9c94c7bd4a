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
  scales: [1.5, 3, 6]
dictionary:
  words: 4000
  soft: 3
  samples: 60000
lattice:
  concepts: 120
