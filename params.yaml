# Every parameter of the pipeline. A section reruns only the stages that list it in dvc.yaml.

study: demo # `signsym record` and `signsym check` use reports/<study>

# ---- Data (docs/data.md). Paths are relative to this file, or absolute.

demo: # the size of the generated data
  scenes: 32 # in each of training and test
  shop_classes: 28
  shops: 6 # a class
  symbols: 12
  sheets: 4
  seed: 0

scenes:
  path: work/generate_demo/scenes # ICDAR 2003's, ICDAR 2015's, Total-Text's or COCO-Text's layout
  predictions: "" # a table of an outside reader's words, scored as one more row of Table 2

photos:
  path: work/generate_demo/photos # class folders, a label table, Con-Text or FlickrLogos-27
  transcripts: "" # a table of id and text, used in place of the photographs
  folds: 3 # for a set that brings none
  consecutive: false # a fold is a run of each class's files, where neighbours show one thing
  choices: true # also measure what each choice in fusing is worth

symbols:
  train: work/generate_demo/symbols # one drawing a class, class folders, or a GREC test folder
  test: "" # another source to test on, which may be sheets with boxes
  test_pattern: "*" # which of its files
  # degrade (ideal drawings), split (real ones), transfer (learn from all, and score on `test`
  # alone), or auto to tell by the drawings
  protocol: auto

sheets:
  legend: work/generate_demo/symbols # what `signsym train symbols` takes, boxed sheets included
  path: work/generate_demo/sheets # boxed sheets to find its symbols on; "" for none
  pattern: "*" # which of its files
  classes: [] # those that are scored, if not all the legend's
  templates: true # also score template matching

# ---- Con-Text: reading (docs/con-text.md)

features:
  side: 640 # working size: the longer side, in pixels
  step: 10 # subsampling
  windows: 100 # the best objectness windows that are summed

forest:
  trees: 100
  split_features: 3
  min_leaf: 1 # 1 leaves the trees unpruned
  pixels: 12000 # training pixels, drawn at random
  balance: true # as many inside word boxes as outside
  folds: 3 # of the forests that score the training scenes, for the line weights and the studies
  seed: 0

background:
  threshold: 0.05 # a seed is a cell with P(text) below this
  border: true # the image's border is seeded too
  erode: 8 # a seed starts at the darkest level within this many pixels
  channels: [grey, red_green, yellow_blue] # each is reconstructed in both polarities

lines:
  group: true # give OCR the lines of text; false gives it whole residuals
  contrast: 4 # the least drop in grey level across a letter's outline
  log_odds: -4.5 # lines less likely to be text than this are not read
  caution: 1.5 # beside plain text, that bar rises by up to this much
  turned: true # also find steep, sideways, curved and stacked lines
  extend: true # a likely line takes in the like shapes at its ends
  tidy: true # undo the lean of letters, and widen the gaps between words
  digits: true # also read lone shapes that could be digits
  largest: 4096 # small print is sought in closer views, up to this longer side; 0 for none

ocr:
  language: eng # Tesseract's, such as eng+deu
  reread: true # read doubtful lines again, with thinner strokes
  upside_down: true # also read steep and doubtful lines the other way up
  context: true # judge a word together with the rest of its line
  confidence: 0.3 # the least for a word; 0 keeps every word

reader:
  engine: tesseract # Con-Text's method; or another file of signsym/text/readers, or module:function
  sides: [1120, 320] # the sizes at which ppocr looks first; it looks closer at small print

text_study:
  readers: [tesseract_page, tesseract_sparse, border_seeds] # Table 2's other rows
  thresholds: [0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5] # along the removed-against-kept curve
  images: 16 # the training scenes on which each choice is measured
  choices: true # also measure what each choice in reading is worth

# ---- Con-Text: classification

look:
  # A file of signsym/photos/features, or module:function. auto is the embedding if
  # embedding.model names one, and otherwise the pyramid.
  feature: auto

sift:
  side: 500 # larger photographs are shrunk to this
  step: 6 # pixels between descriptors
  cell: 6 # pixels; a descriptor is 4 cells wide

vocabulary:
  words: 4000
  samples: 40000 # the descriptors that k-means sees
  seed: 0

embedding:
  model: "" # a Hugging Face name or a folder, such as facebook/dinov2-small, in place of SIFT
  revision: "" # its commit on the hub; by default the cached one, or else the newest
  side: 0 # 0 is its own preprocessing; else it sees the whole photograph at such a square's area
  colours: own # with a side: its own mean and deviation, or imagenet

names:
  use: false # the classes' names are evidence: by spelling, and by meaning with SigLIP or CLIP

bigrams:
  ngrams: false # TF-IDF of 2 to 5 characters, in place of bigrams
  edges: true # a word's first and last character each make a bigram with its edge

svm:
  costs: [0.1, 1, 10] # C, chosen inside each training fold
  text_weights: [0.1, 0.3] # of the text kernel against the visual one, chosen likewise
  compete: true # a score is a calibrated probability among the classes
  inner_folds: 3
  tuning_images: 3000 # larger training sets are sampled for that choice

# ---- Galois lattice (docs/galois-lattice.md)

degrade:
  images: 10 # a class, at each of the 9 degradations
  occlusions: [10, 30] # percent of the ink wiped out
  seed: 0

splits:
  train: 2 # of those images; real drawings are split 2/3 to 1/3
  repeats: 2
  seed: 0

recogniser:
  copies: 60 # varied copies made for each class, shared out among its drawings
  strangers: 400 # made-up drawings that teach it to refuse; with 0 it always answers
  descriptor: surf # a file of signsym/symbols/descriptors, or module:function
  discretiser: none # or bin_log or entropy, which cut each feature into intervals
  classifier: lattice # a file of signsym/symbols/classifiers, or module:function

surf:
  clean: true # denoise, centre, scale and redraw the symbol first
  own_pen: 0.4 # how brightly its own strokes show under the redrawn ones
  detector: harris # or random
  points: 175 # at most
  scales: [2.5, 5.5] # a window is 20 times this wide, on a 128 px symbol
  orientations: [radial, stroke] # from the symbol's centre; across the strokes; haar; upright
  root: true # take the descriptors' square root
  mirror: true # a window and its mirror image get the same word
  direction: true # two more windows, for classes that differ only by handedness or direction

dictionary:
  words: 1000 # shared equally among the scales and orientations
  soft: 2 # words that each descriptor counts for
  samples: 20000 # the descriptors that k-means sees
  seed: 0

lattice:
  rule: weights # weights (of a few shared concepts), vote (of near objects), or walk (Navigala's)
  concepts: 40 # weights: how many are kept for each class
  trust_pose: 0 # weights: if all classes have so many drawings, expect their poses only; 0 never
  steer: true # walk: head for the objects that are nearest the query
  neighbours: 10 # vote: the near objects whose shared concepts vote
  share_credit: false # vote: concepts that cover the same words share one vote
  min_support: 1 # concepts with fewer objects are pruned; for weights, 3 at least
  occurrences: [1, 2, 4, 8] # an attribute "occurs at least k times" for each k
  group_classes: false # vote and walk: one object a class

finder: # of symbols on whole sheets (docs/sheets.md)
  engine: strokes # or network, which trains small networks too, and needs PyTorch
  shapes: 100 # at most so many drawings, but one of each class, are laid on a sheet's strokes
  steps: 6000 # of each network's training

symbol_study:
  classes: 10 # Tables II to VI use the first so many, as the paper has up to 10
  max_concepts: 50000 # a larger lattice is cut at the support that fits
  baselines: [neighbour, svm] # classifiers beside the recognition rate, on the same words
  table_2: [naive_bayes, bftree, j48, nbtree, lattice] # Table II's classifiers
  table_4_rows: [sift, surf, radon, fourier, zernike] # Table IV's descriptors
  table_4_columns: [lattice, centroid, j48] # and its classifiers
  choices: true # also measure what each of our choices is worth
