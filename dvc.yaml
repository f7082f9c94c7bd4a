# One stage for each step of the papers. Its script is stages/NAME.py, and its output work/NAME.
# A stage can use only the inputs and the sections of params.yaml that are listed here. Its file in
# work/take_fingerprints stands for the code that it imports, and for its programs and data.
stages:
  check_setup:
    cmd: sh run check_setup
    deps: [params.yaml, run]
    outs: [work/check_setup: {cache: false}]

  take_fingerprints:
    cmd: sh run take_fingerprints
    deps: [work/check_setup, params.yaml, signsym, stages, work/inputs/files, work/inputs/weights,
      work/inputs/scenes.path, work/inputs/scenes.masks, work/inputs/scenes.predictions,
      work/inputs/photos.path, work/inputs/photos.transcripts, work/inputs/symbols.train,
      work/inputs/symbols.test, work/inputs/sheets.legend, work/inputs/sheets.path]
    outs: [work/take_fingerprints: {cache: false}]

  generate_demo:
    cmd: sh run generate_demo
    deps: [work/take_fingerprints/generate_demo.json]
    params: [demo]
    outs: [work/generate_demo]

  # ---- Con-Text: reading

  ingest_scenes:
    cmd: sh run ingest_scenes
    deps: [work/generate_demo, work/take_fingerprints/ingest_scenes.json]
    params: [scenes]
    outs: [work/ingest_scenes]

  extract_features:
    cmd: sh run extract_features
    deps: [work/ingest_scenes, work/take_fingerprints/extract_features.json]
    params: [features]
    outs: [work/extract_features]

  train_forest:
    cmd: sh run train_forest
    deps: [work/ingest_scenes, work/extract_features, work/take_fingerprints/train_forest.json]
    params: [forest]
    outs: [work/train_forest]

  fit_lines:
    cmd: sh run fit_lines
    deps: [work/ingest_scenes, work/extract_features, work/train_forest,
      work/take_fingerprints/fit_lines.json]
    params: [features, background, lines]
    outs: [work/fit_lines]

  reconstruct_background:
    cmd: sh run reconstruct_background
    deps: [work/ingest_scenes, work/fit_lines, work/take_fingerprints/reconstruct_background.json]
    params: [features, background, lines, reader, ocr.language]
    outs: [work/reconstruct_background]

  recognise_text:
    cmd: sh run recognise_text
    deps: [work/ingest_scenes, work/fit_lines, work/reconstruct_background,
      work/take_fingerprints/recognise_text.json]
    params: [features, background, lines, ocr, reader]
    outs: [work/recognise_text]

  score_characters:
    cmd: sh run score_characters
    deps: [work/ingest_scenes, work/recognise_text, work/take_fingerprints/score_characters.json]
    outs: [work/score_characters]

  compare_readers:
    cmd: sh run compare_readers
    deps: [work/ingest_scenes, work/fit_lines, work/take_fingerprints/compare_readers.json]
    params: [features, background, lines, ocr, reader, text_study]
    outs: [work/compare_readers]

  measure_background:
    cmd: sh run measure_background
    deps: [work/ingest_scenes, work/train_forest, work/fit_lines,
      work/take_fingerprints/measure_background.json]
    params: [features, background, lines, text_study]
    outs: [work/measure_background]

  text_metrics:
    cmd: sh run text_metrics
    deps: [work/score_characters, work/compare_readers, work/measure_background,
      work/take_fingerprints/text_metrics.json]
    metrics:
      - metrics/text/metrics.json: {cache: false}
      - metrics/text/table_2.json: {cache: false}
    outs: [metrics/text/outcomes.zip: {cache: false}]

  ablate_cues:
    cmd: sh run ablate_cues
    deps: [work/ingest_scenes, work/extract_features, work/take_fingerprints/ablate_cues.json]
    params: [forest]
    outs: [work/ablate_cues]

  study_reading:
    cmd: sh run study_reading
    deps: [work/ingest_scenes, work/train_forest, work/fit_lines,
      work/take_fingerprints/study_reading.json]
    params: [features, background, lines, ocr, text_study]
    outs: [work/study_reading]

  # ---- Con-Text: classification

  ingest_photos:
    cmd: sh run ingest_photos
    deps: [work/generate_demo, work/take_fingerprints/ingest_photos.json]
    params: [photos]
    outs: [work/ingest_photos]

  read_photos:
    cmd: sh run read_photos
    deps: [work/ingest_photos, work/fit_lines, work/take_fingerprints/read_photos.json]
    params: [features, background, lines, ocr, reader]
    outs: [work/read_photos]

  count_bigrams:
    cmd: sh run count_bigrams
    deps: [work/read_photos, work/take_fingerprints/count_bigrams.json]
    params: [bigrams, names, look, embedding]
    outs: [work/count_bigrams]

  learn_vocabulary:
    cmd: sh run learn_vocabulary
    deps: [work/ingest_photos, work/take_fingerprints/learn_vocabulary.json]
    params: [look, sift, vocabulary, embedding]
    outs: [work/learn_vocabulary]

  build_pyramids:
    cmd: sh run build_pyramids
    deps: [work/ingest_photos, work/learn_vocabulary, work/take_fingerprints/build_pyramids.json]
    params: [look, sift, embedding]
    outs: [work/build_pyramids]

  classify_photos:
    cmd: sh run classify_photos
    deps: [work/ingest_photos, work/fit_lines, work/read_photos, work/count_bigrams,
      work/learn_vocabulary, work/build_pyramids, work/take_fingerprints/classify_photos.json]
    params: [photos, features, background, lines, ocr, reader, look, sift, vocabulary, embedding,
      names, bigrams, svm]
    outs: [work/classify_photos]

  score_photos:
    cmd: sh run score_photos
    deps: [work/ingest_photos, work/read_photos, work/classify_photos,
      work/take_fingerprints/score_photos.json]
    outs: [work/score_photos]

  photo_metrics:
    cmd: sh run photo_metrics
    deps: [work/score_photos, work/take_fingerprints/photo_metrics.json]
    metrics:
      - metrics/photos/metrics.json: {cache: false}
      - metrics/photos/fig_5.json: {cache: false}
    outs: [metrics/photos/outcomes.zip: {cache: false}]

  # ---- Galois lattice

  ingest_symbols:
    cmd: sh run ingest_symbols
    deps: [work/generate_demo, work/take_fingerprints/ingest_symbols.json]
    params: [symbols]
    outs: [work/ingest_symbols]

  degrade_symbols:
    cmd: sh run degrade_symbols
    deps: [work/ingest_symbols, work/take_fingerprints/degrade_symbols.json]
    params: [degrade]
    outs: [work/degrade_symbols]

  copy_symbols:
    cmd: sh run copy_symbols
    deps: [work/degrade_symbols, work/take_fingerprints/copy_symbols.json]
    params: [splits, recogniser.copies]
    outs: [work/copy_symbols]

  normalise_symbols:
    cmd: sh run normalise_symbols
    deps: [work/copy_symbols, work/take_fingerprints/normalise_symbols.json]
    params: [surf.clean, surf.own_pen]
    outs: [work/normalise_symbols]

  extract_surf:
    cmd: sh run extract_surf
    deps: [work/copy_symbols, work/normalise_symbols, work/take_fingerprints/extract_surf.json]
    params: [recogniser, surf]
    outs: [work/extract_surf]

  learn_dictionary:
    cmd: sh run learn_dictionary
    deps: [work/copy_symbols, work/extract_surf, work/take_fingerprints/learn_dictionary.json]
    params: [dictionary, surf.direction]
    outs: [work/learn_dictionary]

  build_lattice:
    cmd: sh run build_lattice
    deps: [work/copy_symbols, work/learn_dictionary, work/take_fingerprints/build_lattice.json]
    params: [recogniser, surf, dictionary, lattice, symbol_study.max_concepts]
    outs: [work/build_lattice]

  evaluate_lattice:
    cmd: sh run evaluate_lattice
    deps: [work/copy_symbols, work/normalise_symbols, work/learn_dictionary, work/build_lattice,
      work/take_fingerprints/evaluate_lattice.json]
    params: [recogniser, symbol_study]
    outs: [work/evaluate_lattice]

  symbol_metrics:
    cmd: sh run symbol_metrics
    deps: [work/evaluate_lattice, work/take_fingerprints/symbol_metrics.json]
    metrics:
      - metrics/symbols/metrics.json: {cache: false}
    outs: [metrics/symbols/outcomes.zip: {cache: false}]

  compare_signatures:
    cmd: sh run compare_signatures
    deps: [work/copy_symbols, work/normalise_symbols, work/extract_surf,
      work/take_fingerprints/compare_signatures.json]
    params: [recogniser, surf, dictionary, lattice, symbol_study]
    outs: [work/compare_signatures]

  vary_symbols:
    cmd: sh run vary_symbols
    deps: [work/copy_symbols, work/normalise_symbols, work/extract_surf,
      work/take_fingerprints/vary_symbols.json]
    params: [recogniser, surf, dictionary, lattice, symbol_study]
    outs: [work/vary_symbols]

  table_metrics:
    cmd: sh run table_metrics
    deps: [work/compare_signatures, work/vary_symbols, work/take_fingerprints/table_metrics.json]
    metrics:
      - metrics/tables/table_II.json: {cache: false}
      - metrics/tables/table_III.json: {cache: false}
      - metrics/tables/table_IV.json: {cache: false}
      - metrics/tables/table_V.json: {cache: false}
      - metrics/tables/table_VI.json: {cache: false}
      - metrics/tables/timings.json: {cache: false}
    outs: [metrics/tables/outcomes.zip: {cache: false}]

  # ---- Symbols on whole sheets

  find_symbols:
    cmd: sh run find_symbols
    deps: [work/generate_demo, work/take_fingerprints/find_symbols.json]
    params: [sheets, recogniser, surf, dictionary, lattice, finder]
    outs: [work/find_symbols]

  sheet_metrics:
    cmd: sh run sheet_metrics
    deps: [work/find_symbols, work/take_fingerprints/sheet_metrics.json]
    metrics:
      - metrics/sheets/metrics.json: {cache: false}
    outs: [metrics/sheets/outcomes.zip: {cache: false}]

  # ---- The report

  report:
    cmd: sh run report
    deps: [work/ingest_scenes, work/score_characters, work/compare_readers, work/measure_background,
      work/ablate_cues, work/study_reading, work/ingest_photos, work/score_photos,
      work/ingest_symbols, work/degrade_symbols, work/build_lattice, work/evaluate_lattice,
      work/compare_signatures, work/vary_symbols, work/find_symbols, params.yaml,
      signsym/experiments/report/templates,
      work/take_fingerprints/report.json]
    outs: [reports/latest]

plots:
  - work/measure_background/background_curve.csv:
      {x: row, x_label: seed threshold, y: background removed}
  - work/ablate_cues/out_of_bag.csv: {x: row, x_label: trees, y: out-of-bag error}
  - work/score_photos/photo_classes.csv: {template: bar_horizontal, x: text, y: row, y_label: class}
  - work/compare_signatures/precision_recall.csv: {x: row, x_label: recall (%), y: with words}
  - work/vary_symbols/training_sizes.csv: {x: row, x_label: training symbols a class, y: rate}
