# ICDAR03, FlickrLogos-27, and the SESYD models under the GREC2003 protocol.
# The floor-plan crops are those of plans 30 to 99, and the whole plans 10 to 19, as settings were
# chosen on the others.
scenes:
  path: data/sets/icdar03
photos:
  path: data/sets/flickr27
symbols:
  train: data/sets/sesyd-models
  test: data/sets/sesyd-crops
  test_pattern: plan[3-9]*
sheets:
  legend: data/sets/sesyd-models
  path: data/sets/sesyd-plans
  pattern: file_1?.*
forest:
  pixels: 60000
  folds: 4
text_study:
  images: 125
vocabulary:
  samples: 120000
splits:
  repeats: 2
symbol_study:
  max_concepts: 200000
