# The hand-drawn Solva symbols: three folds, each with 2/3 to train.
symbols:
  train: data/sets/solva
  test: ""
splits:
  repeats: 3
