# The strongest components. They need the best extra.
reader:
  engine: ppocr
text_study:
  readers: [rapidocr, tesseract]
embedding:
  model: google/siglip2-base-patch16-224
  side: 0
names:
  use: true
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
finder:
  engine: network
