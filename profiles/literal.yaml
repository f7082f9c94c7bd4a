# Only what the papers state, with the plainest reading of what they omit. The verdicts on their
# claims rest on this profile.

# Con-Text: seeds by the majority of an unbalanced forest, and both grey residuals read whole.
forest:
  balance: false
background:
  threshold: 0.5
  border: false
  erode: 0
  channels: [grey]
lines:
  group: false
  caution: 0
  turned: false
  extend: false
  tidy: false
  digits: false
  largest: 0
ocr:
  reread: false
  upside_down: false
  context: false
  confidence: 0
# Plain bigrams, and kernels just added: one for the text, one for each level of the pyramid.
bigrams:
  edges: false
svm:
  text_weights: [0.3333333333333333]
  compete: false

# Galois lattice: no copies, no clean-up, Bay's SURF, 300 words, and a walk that nothing steers.
recogniser:
  copies: 0
  strangers: 0
surf:
  clean: false
  points: 175
  scales: [2]
  orientations: [haar]
  root: false
  mirror: false
  direction: false
dictionary:
  words: 300
  soft: 1
lattice:
  rule: walk
  steer: false
  occurrences: [1]

# There are no choices of ours to measure.
text_study:
  choices: false
photos:
  choices: false
symbol_study:
  choices: false

# A walk's rate varies much with the seeds, so its verdicts need more repeats.
splits:
  repeats: 6
sheets:
  path: "" # the paper leaves whole drawings to later work
