# One stage for each step of the papers. Its script is stages/NAME.py, and its output work/NAME.
# In the repository, `python -m tools.wire` writes this file from the scripts.
stages:
  # Check parameters, data and programs before any result is touched, and note their state.
  check_setup:
    cmd: sh run check_setup
    always_changed: true
    outs: [work/check_setup]

  # Generate the demo data, in the real sets' own layouts.
  generate_demo:
    cmd: sh run generate_demo
    deps: [work/check_setup/libraries.json, signsym/base.py, signsym/config/data.py,
      signsym/config/settings.py, signsym/datasets/demo_photos.py, signsym/datasets/demo_symbols.py,
      signsym/datasets/folders.py, signsym/datasets/painting.py, signsym/datasets/photos.py,
      signsym/datasets/scenes.py, signsym/io/files.py, signsym/io/folders.py, signsym/io/images.py,
      signsym/io/tables.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/text/words.py, stages/generate_demo.py]
    params: [demo]
    outs: [data/demo]

  # Pack the annotated scenes, and their text-pixel masks where a folder NAME-masks has them.
  ingest_scenes:
    cmd: sh run ingest_scenes
    deps: [work/check_setup/scenes.json, data/demo/scenes, data/demo/scenes-masks,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/data.py,
      signsym/config/settings.py, signsym/datasets/loading.py, signsym/datasets/scenes.py,
      signsym/io/files.py, signsym/io/images.py, signsym/io/packs.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/text/words.py, stages/ingest_scenes.py]
    params: [scenes]
    outs: [work/ingest_scenes]

  # Section 3.1: colour boosting, curvature, both boundary priors, objectness and RGB.
  extract_features:
    cmd: sh run extract_features
    deps: [work/ingest_scenes, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/text.py, signsym/io/files.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/objectness.py,
      signsym/text/reconstruction.py, signsym/text/words.py, stages/extract_features.py,
      stages/scene_set.py]
    params: [features]
    outs: [work/extract_features]

  # Section 3.1.3: the random forest, and its P(text) for every test scene.
  train_forest:
    cmd: sh run train_forest
    deps: [work/ingest_scenes, work/extract_features, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/text.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/scene_cells.py, stages/scene_set.py, stages/train_forest.py]
    params: [features, forest]
    outs: [work/train_forest]

  # Equations 1 to 3: remove each test scene's background, and keep the pages left for OCR.
  reconstruct_background:
    cmd: sh run reconstruct_background
    deps: [work/ingest_scenes, work/train_forest, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/text.py, signsym/io/files.py, signsym/io/images.py,
      signsym/io/modelfile.py, signsym/io/packs.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/text/background.py, signsym/text/cues.py,
      signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/reconstruct_background.py, stages/scene_set.py]
    params: [features, background, lines]
    outs: [work/reconstruct_background]

  # Section 4: OCR of what the background's removal left; or, for PP-OCR, of the scene itself.
  recognise_text:
    cmd: sh run recognise_text
    deps: [work/ingest_scenes, work/reconstruct_background, work/check_setup/libraries.json,
      work/check_setup/ocr.json, work/check_setup/reader.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/text.py, signsym/io/files.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/text/letters.py, signsym/text/lines.py, signsym/text/ocr.py, signsym/text/pages.py,
      signsym/text/ppocr.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/recognise_text.py, stages/scene_set.py]
    params: [features, lines, ocr, reader]
    outs: [work/recognise_text]

  # Table 2's proposed row: the characters and words read in the test scenes.
  score_characters:
    cmd: sh run score_characters
    deps: [work/ingest_scenes, work/recognise_text, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/text.py,
      signsym/experiments/context/scoring.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/io/tables.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/text/words.py, stages/scene_set.py,
      stages/score_characters.py]
    params: [features]
    outs: [work/score_characters]

  # P(text) for every training scene, from a forest that did not train on it.
  hold_out_forests:
    cmd: sh run hold_out_forests
    deps: [work/ingest_scenes, work/extract_features, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/text.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/learning/folds.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/forest.py,
      signsym/text/words.py, stages/hold_out_forests.py, stages/scene_cells.py, stages/scene_set.py]
    params: [features, forest, text_study]
    outs: [work/hold_out_forests]

  # Section 4.1: background removed, and what the paper could not measure: text pixels kept.
  measure_background:
    cmd: sh run measure_background
    deps: [work/ingest_scenes, work/train_forest, work/hold_out_forests,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/text.py, signsym/experiments/context/reading.py,
      signsym/experiments/context/scoring.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/measure_background.py, stages/scene_set.py]
    params: [features, background, lines, text_study]
    outs: [work/measure_background]

  # The headline numbers of reading.
  text_metrics:
    cmd: sh run text_metrics
    deps: [work/score_characters, work/measure_background, work/check_setup/libraries.json,
      signsym/base.py, signsym/experiments/tables.py, signsym/io/files.py, signsym/io/packs.py,
      signsym/io/tables.py, stages/headline.py, stages/text_metrics.py]
    metrics: [metrics/text/metrics.json: {cache: false}]

  # Pack the labelled photographs, or their transcripts, and fix the folds.
  ingest_photos:
    cmd: sh run ingest_photos
    deps: [work/check_setup/photos.json, data/demo/photos, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/data.py, signsym/config/photos.py, signsym/config/settings.py,
      signsym/datasets/duplicates.py, signsym/datasets/folders.py, signsym/datasets/loading.py,
      signsym/datasets/photos.py, signsym/io/files.py, signsym/io/folders.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, stages/ingest_photos.py]
    params: [photos]
    outs: [work/ingest_photos]

  # Section 4.2: the text of every photograph, read with the scenes' forest, or as it was given.
  read_photos:
    cmd: sh run read_photos
    deps: [work/ingest_photos, work/train_forest, work/check_setup/libraries.json,
      work/check_setup/ocr.json, work/check_setup/reader.json, signsym/base.py,
      signsym/config/data.py, signsym/config/settings.py, signsym/config/text.py,
      signsym/io/files.py, signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py,
      signsym/learning/folds.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/text/background.py, signsym/text/cues.py, signsym/text/forest.py,
      signsym/text/letters.py, signsym/text/lines.py, signsym/text/objectness.py,
      signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py, signsym/text/reader.py,
      signsym/text/reconstruction.py, signsym/text/tesseract.py, signsym/text/words.py,
      stages/photo_set.py, stages/read_photos.py]
    params: [photos, features, background, lines, ocr, reader]
    outs: [work/read_photos]

  # Section 4.2: the SIFT vocabulary of each fold, from its training photographs alone.
  learn_vocabulary:
    cmd: sh run learn_vocabulary
    deps: [work/ingest_photos, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/photos.py, signsym/config/settings.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/photos/pyramid.py, signsym/photos/sift.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, stages/learn_vocabulary.py,
      stages/photo_set.py]
    params: [sift, vocabulary]
    outs: [work/learn_vocabulary]

  # Section 4.2: dense SIFT to a spatial pyramid of visual words, under each fold's vocabulary.
  build_pyramids:
    cmd: sh run build_pyramids
    deps: [work/ingest_photos, work/learn_vocabulary, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/photos.py, signsym/config/settings.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/photos/pyramid.py, signsym/photos/sift.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, stages/build_pyramids.py,
      stages/photo_set.py, stages/pyramid_file.py]
    params: [sift]
    outs: [work/build_pyramids]

  # With `embedding.model` set: each photograph's embedding, which then takes SIFT's place.
  embed_photos:
    cmd: sh run embed_photos
    deps: [work/ingest_photos, work/check_setup/libraries.json, work/check_setup/embedding.json,
      signsym/base.py, signsym/config/photos.py, signsym/config/settings.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/learning/folds.py,
      signsym/photos/embedding.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      stages/embed_photos.py, stages/photo_set.py]
    params: [embedding]
    outs: [work/embed_photos]

  # Section 4.2: each photograph's bag of bigrams.
  count_bigrams:
    cmd: sh run count_bigrams
    deps: [work/read_photos, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/photos.py, signsym/config/settings.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/photos/bigrams.py, signsym/text/words.py,
      stages/count_bigrams.py]
    params: [bigrams]
    outs: [work/count_bigrams]

  # Section 4.2: SVMs on the visual kernel, the text kernel and their sum, in each fold.
  classify_photos:
    cmd: sh run classify_photos
    deps: [work/ingest_photos, work/build_pyramids, work/embed_photos, work/count_bigrams,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/photos.py,
      signsym/config/settings.py, signsym/experiments/context/fusion.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/photos/kernels.py, signsym/photos/pyramid.py,
      signsym/photos/sift.py, signsym/photos/svm.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, stages/classify_photos.py, stages/photo_set.py,
      stages/photo_views.py, stages/pyramid_file.py]
    params: [bigrams, svm]
    outs: [work/classify_photos]

  # Fig. 5: average precision by class, and its mean, over the folds.
  score_photos:
    cmd: sh run score_photos
    deps: [work/ingest_photos, work/read_photos, work/classify_photos,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/photos.py,
      signsym/config/settings.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/photos/svm.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, stages/photo_set.py, stages/score_photos.py]
    outs: [work/score_photos]

  # The headline numbers of classifying photographs: mean average precision.
  photo_metrics:
    cmd: sh run photo_metrics
    deps: [work/score_photos, work/check_setup/libraries.json, signsym/base.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/packs.py, signsym/io/tables.py,
      stages/headline.py, stages/photo_metrics.py]
    metrics: [metrics/photos/metrics.json: {cache: false}]

  # Pack the drawings of the training source and the test source, as ink.
  ingest_symbols:
    cmd: sh run ingest_symbols
    deps: [work/check_setup/symbols.json, data/demo/symbols, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/data.py, signsym/config/settings.py,
      signsym/config/symbols.py, signsym/datasets/folders.py, signsym/datasets/loading.py,
      signsym/datasets/symbols.py, signsym/io/files.py, signsym/io/folders.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/symbols/degradation.py,
      signsym/symbols/normalisation.py, signsym/symbols/samples.py, stages/ingest_symbols.py]
    params: [symbols]
    outs: [work/ingest_symbols]

  # Section III and Fig. 4: GREC2003's protocol, also turned and occluded, for ideal drawings.
  degrade_symbols:
    cmd: sh run degrade_symbols
    deps: [work/ingest_symbols, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/symbols.py, signsym/experiments/gallery.py,
      signsym/io/files.py, signsym/io/images.py, signsym/io/packs.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/degradation.py, signsym/symbols/normalisation.py,
      signsym/symbols/samples.py, stages/degrade_symbols.py]
    params: [degrade]
    outs: [work/degrade_symbols]

  # Every sample at working size: cleaned, and as it is, which is all that the paper states.
  normalise_symbols:
    cmd: sh run normalise_symbols
    deps: [work/degrade_symbols, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/symbols.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/packs.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/degradation.py, signsym/symbols/normalisation.py,
      signsym/symbols/samples.py, stages/normalise_symbols.py]
    outs: [work/normalise_symbols]

  # Section II.A: Harris points and their SURF-64 descriptors.
  extract_surf:
    cmd: sh run extract_surf
    deps: [work/degrade_symbols, work/normalise_symbols, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/symbols.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/learning/vocabulary.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/bag.py, signsym/symbols/points.py,
      signsym/symbols/surf.py, stages/extract_surf.py, stages/symbol_set.py]
    params: [surf]
    outs: [work/extract_surf]

  # Section II.B: each trial's dictionary, from its training symbols, and the bags of words.
  learn_dictionary:
    cmd: sh run learn_dictionary
    deps: [work/degrade_symbols, work/extract_surf, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/symbols.py,
      signsym/experiments/galois/protocol.py, signsym/io/files.py, signsym/io/packs.py,
      signsym/learning/folds.py, signsym/learning/vocabulary.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/bag.py, signsym/symbols/points.py,
      signsym/symbols/surf.py, stages/learn_dictionary.py, stages/symbol_set.py]
    params: [splits, dictionary]
    outs: [work/learn_dictionary]

  # Section III: the recognition rate of the lattice, beside other classifiers, on every test set.
  evaluate_lattice:
    cmd: sh run evaluate_lattice
    deps: [work/degrade_symbols, work/normalise_symbols, work/learn_dictionary,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/symbols.py, signsym/experiments/galois/protocol.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/learning/folds.py, signsym/learning/vocabulary.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/bag.py, signsym/symbols/baselines.py,
      signsym/symbols/classifier.py, signsym/symbols/points.py, signsym/symbols/signatures.py,
      signsym/symbols/surf.py, stages/evaluate_lattice.py, stages/symbol_set.py, signsym/lattice]
    params: [splits, lattice]
    outs: [work/evaluate_lattice]

  # The headline numbers of recognising symbols: the lattice's rates.
  symbol_metrics:
    cmd: sh run symbol_metrics
    deps: [work/evaluate_lattice, work/check_setup/libraries.json, signsym/base.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/packs.py, signsym/io/tables.py,
      stages/headline.py, stages/symbol_metrics.py]
    metrics: [metrics/symbols/metrics.json: {cache: false}]

  # Table 1 as an ablation, and the out-of-bag curve behind the choice of 100 trees.
  ablate_cues:
    cmd: sh run ablate_cues
    deps: [work/ingest_scenes, work/extract_features, work/check_setup/libraries.json,
      work/check_setup/ocr.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/text.py, signsym/experiments/context/reading.py,
      signsym/experiments/context/scoring.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/ablate_cues.py, stages/scene_cells.py, stages/scene_set.py]
    params: [features, background, lines, ocr, forest]
    outs: [work/ablate_cues]

  # Section II.C: the first trial's lattice, its Hasse diagram and rules; Table I and Fig. 3.
  build_lattice:
    cmd: sh run build_lattice
    deps: [work/degrade_symbols, work/learn_dictionary, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/symbols.py,
      signsym/experiments/galois/protocol.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/symbols/classifier.py,
      stages/build_lattice.py, stages/symbol_set.py, signsym/lattice]
    params: [splits, lattice, symbol_study]
    outs: [work/build_lattice]

  # Table 2's other rows: Tesseract alone, reference [5], and the paper's method taken literally.
  compare_readers:
    cmd: sh run compare_readers
    deps: [work/ingest_scenes, work/train_forest, work/check_setup/libraries.json,
      work/check_setup/ocr.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/text.py, signsym/experiments/context/reading.py,
      signsym/experiments/context/scoring.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/compare_readers.py, stages/scene_set.py]
    params: [features, ocr]
    outs: [work/compare_readers]

  # Tables II, III and IV, and Figs. 5, 6 and 7.
  compare_signatures:
    cmd: sh run compare_signatures
    deps: [work/degrade_symbols, work/normalise_symbols, work/extract_surf,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/symbols.py, signsym/experiments/galois/comparisons.py,
      signsym/experiments/galois/protocol.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/symbols/bag.py, signsym/symbols/baselines.py, signsym/symbols/classifier.py,
      signsym/symbols/discretisation.py, signsym/symbols/points.py, signsym/symbols/signatures.py,
      signsym/symbols/surf.py, stages/compare_signatures.py, stages/symbol_repeats.py,
      stages/symbol_set.py, signsym/lattice]
    params: [splits, surf, dictionary, lattice, symbol_study]
    outs: [work/compare_signatures]

  # Fig. 6: how each method ranks the first fold's photographs for the class that text helps most.
  draw_ranks:
    cmd: sh run draw_ranks
    deps: [work/ingest_photos, work/classify_photos, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/photos.py, signsym/config/settings.py,
      signsym/experiments/gallery.py, signsym/io/files.py, signsym/io/images.py,
      signsym/io/packs.py, signsym/learning/folds.py, signsym/learning/vocabulary.py,
      signsym/photos/svm.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      stages/draw_ranks.py, stages/photo_set.py]
    outs: [work/draw_ranks]

  # Figs. 2, 3 and 4, from evenly spaced test scenes.
  draw_scenes:
    cmd: sh run draw_scenes
    deps: [work/ingest_scenes, work/train_forest, work/recognise_text,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/text.py, signsym/experiments/gallery.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/draw_scenes.py, stages/scene_set.py]
    params: [features, background, lines]
    outs: [work/draw_scenes]

  # With other components chosen: from the paper's classifier to that one, a component at a time.
  recipe_photos:
    cmd: sh run recipe_photos
    deps: [work/ingest_photos, work/train_forest, work/read_photos, work/learn_vocabulary,
      work/build_pyramids, work/embed_photos, work/check_setup/libraries.json,
      work/check_setup/ocr.json, work/check_setup/reader.json, work/check_setup/embedding.json,
      signsym/base.py, signsym/config/photos.py, signsym/config/settings.py, signsym/config/text.py,
      signsym/experiments/context/fusion.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/learning/folds.py, signsym/learning/vocabulary.py, signsym/photos/bigrams.py,
      signsym/photos/embedding.py, signsym/photos/kernels.py, signsym/photos/pyramid.py,
      signsym/photos/sift.py, signsym/photos/svm.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/text/background.py, signsym/text/cues.py,
      signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/photo_set.py, stages/photo_views.py, stages/pyramid_file.py,
      stages/recipe.py, stages/recipe_photos.py]
    params: [features, background, lines, ocr, reader, sift, embedding, bigrams, svm]
    outs: [work/recipe_photos]

  # With PP-OCR chosen: from the paper's reader to that one, a step at a time.
  recipe_reading:
    cmd: sh run recipe_reading
    deps: [work/ingest_scenes, work/train_forest, work/check_setup/libraries.json,
      work/check_setup/ocr.json, work/check_setup/reader.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/text.py, signsym/experiments/context/scoring.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/images.py,
      signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/recipe.py, stages/recipe_reading.py, stages/scene_set.py]
    params: [features, background, lines, ocr, reader]
    outs: [work/recipe_reading]

  # With other settings chosen: from the paper's recogniser to that one, a setting at a time.
  recipe_symbols:
    cmd: sh run recipe_symbols
    deps: [work/degrade_symbols, work/normalise_symbols, work/check_setup/libraries.json,
      signsym/base.py, signsym/config/settings.py, signsym/config/symbols.py,
      signsym/experiments/galois/protocol.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/io/tables.py, signsym/learning/folds.py,
      signsym/learning/vocabulary.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/symbols/bag.py, signsym/symbols/classifier.py, signsym/symbols/points.py,
      signsym/symbols/surf.py, stages/recipe.py, stages/recipe_symbols.py, stages/symbol_set.py,
      signsym/lattice]
    params: [splits, surf, dictionary, lattice]
    outs: [work/recipe_symbols]

  # What each choice in reading is worth, which words are missed, and false text.
  study_reading:
    cmd: sh run study_reading
    deps: [work/ingest_scenes, work/train_forest, work/hold_out_forests,
      work/check_setup/libraries.json, work/check_setup/ocr.json, signsym/base.py,
      signsym/config/settings.py, signsym/config/text.py, signsym/experiments/context/reading.py,
      signsym/experiments/context/scoring.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/learning/vocabulary.py, signsym/runtime/parallel.py, signsym/runtime/startup.py,
      signsym/text/background.py, signsym/text/cues.py, signsym/text/forest.py,
      signsym/text/letters.py, signsym/text/lines.py, signsym/text/objectness.py,
      signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py, signsym/text/reader.py,
      signsym/text/reconstruction.py, signsym/text/tesseract.py, signsym/text/words.py,
      stages/scene_set.py, stages/study_reading.py]
    params: [features, background, lines, ocr, text_study]
    outs: [work/study_reading]

  # Section 4.1's timings: each step on test scenes at working size, on one core.
  time_steps:
    cmd: sh run time_steps
    deps: [work/ingest_scenes, work/train_forest, work/check_setup/libraries.json,
      work/check_setup/ocr.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/text.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/images.py, signsym/io/modelfile.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/runtime/parallel.py, signsym/runtime/startup.py, signsym/text/background.py,
      signsym/text/cues.py, signsym/text/forest.py, signsym/text/letters.py, signsym/text/lines.py,
      signsym/text/objectness.py, signsym/text/ocr.py, signsym/text/pages.py, signsym/text/ppocr.py,
      signsym/text/reader.py, signsym/text/reconstruction.py, signsym/text/tesseract.py,
      signsym/text/words.py, stages/scene_set.py, stages/time_steps.py]
    params: [features, background, lines, ocr]
    outs: [work/time_steps]

  # What each choice in fusing is worth, with SIFT and the text as it was read.
  study_fusion:
    cmd: sh run study_fusion
    deps: [work/ingest_photos, work/read_photos, work/build_pyramids,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/data.py,
      signsym/config/photos.py, signsym/config/settings.py, signsym/experiments/context/fusion.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/images.py, signsym/io/packs.py,
      signsym/io/tables.py, signsym/learning/folds.py, signsym/learning/vocabulary.py,
      signsym/photos/bigrams.py, signsym/photos/kernels.py, signsym/photos/pyramid.py,
      signsym/photos/sift.py, signsym/photos/svm.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/text/words.py, stages/photo_set.py, stages/photo_views.py,
      stages/pyramid_file.py, stages/study_fusion.py]
    params: [photos, bigrams, svm]
    outs: [work/study_fusion]

  # Fig. 8, Tables V and VI, section II.C's variants, and what each of our choices is worth.
  vary_symbols:
    cmd: sh run vary_symbols
    deps: [work/degrade_symbols, work/normalise_symbols, work/extract_surf,
      work/check_setup/libraries.json, signsym/base.py, signsym/config/settings.py,
      signsym/config/symbols.py, signsym/experiments/galois/comparisons.py,
      signsym/experiments/galois/protocol.py, signsym/experiments/galois/variations.py,
      signsym/experiments/tables.py, signsym/io/files.py, signsym/io/packs.py, signsym/io/tables.py,
      signsym/learning/folds.py, signsym/learning/vocabulary.py, signsym/runtime/parallel.py,
      signsym/runtime/startup.py, signsym/symbols/bag.py, signsym/symbols/baselines.py,
      signsym/symbols/classifier.py, signsym/symbols/discretisation.py, signsym/symbols/points.py,
      signsym/symbols/surf.py, stages/symbol_repeats.py, stages/symbol_set.py,
      stages/vary_symbols.py, signsym/lattice]
    params: [splits, surf, dictionary, lattice, symbol_study]
    outs: [work/vary_symbols]

  # Every table and figure, ours beside the papers', and a verdict on each claim.
  report:
    cmd: sh run report
    deps: [work/ingest_scenes, work/score_characters, work/compare_readers, work/measure_background,
      work/ablate_cues, work/study_reading, work/time_steps, work/draw_scenes, work/ingest_photos,
      work/score_photos, work/draw_ranks, work/study_fusion, work/ingest_symbols,
      work/degrade_symbols, work/build_lattice, work/evaluate_lattice, work/compare_signatures,
      work/vary_symbols, work/recipe_reading, work/recipe_photos, work/recipe_symbols, params.yaml,
      signsym/report/templates, work/check_setup/libraries.json, signsym/base.py,
      signsym/config/data.py, signsym/config/params.py, signsym/config/photos.py,
      signsym/config/settings.py, signsym/config/symbols.py, signsym/config/text.py,
      signsym/experiments/report/charts.py, signsym/experiments/report/claims.py,
      signsym/experiments/report/contents.py, signsym/experiments/report/formats.py,
      signsym/experiments/report/page.py, signsym/experiments/report/papers.py,
      signsym/experiments/report/results.py, signsym/experiments/tables.py, signsym/io/files.py,
      signsym/io/packs.py, signsym/io/tables.py, stages/report.py]
    outs: [reports/latest]

plots:
  - work/measure_background/background_curve.csv:
      x: seed threshold
      y: background removed
  - work/ablate_cues/out_of_bag.csv:
      x: trees
      y: out-of-bag error
  - work/score_photos/photo_classes.csv:
      template: bar_horizontal
      x: text
      y: class
  - work/compare_signatures/precision_recall.csv:
      x: recall (%)
      y: with words
  - work/vary_symbols/training_sizes.csv:
      x: training symbols a class
      y: rate
