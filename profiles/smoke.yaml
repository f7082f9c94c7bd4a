# Tiny, for tests of installing, sweeping and determinism. Its numbers mean nothing.
demo:
  scenes: 4
  shop_classes: 3
  shops: 6
  symbols: 3
  sheets: 1
photos:
  choices: false
features:
  side: 320
forest:
  trees: 10
  pixels: 2000
  folds: 2
ocr:
  reread: false
text_study:
  thresholds: [0.05, 0.5]
  images: 1
sift:
  step: 12
vocabulary:
  words: 50
  samples: 2000
svm:
  costs: [1]
degrade:
  images: 2
  occlusions: [10]
splits:
  train: 1
  repeats: 1
recogniser:
  copies: 12
  strangers: 20
surf:
  points: 40
dictionary:
  words: 120
  samples: 1000
finder:
  steps: 20
symbol_study:
  max_concepts: 1000
