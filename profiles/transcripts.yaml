# Con-Text's folds with given transcripts in place of the photographs: Fig. 5's text column.
photos:
  path: data/sets/context
  transcripts: data/sets/context/easyocr.tsv
