# The Con-Text photographs on their own three folds, read with a forest trained on ICDAR03.
scenes:
  path: data/sets/icdar03
photos:
  path: data/sets/context
  choices: false
forest:
  pixels: 60000
vocabulary:
  samples: 120000
