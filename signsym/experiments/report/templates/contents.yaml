# The report's tables and figures, in the papers' order. The fields are those of contents.Item.
Con-Text:
  - name: readers
    title: "Table 2: character recognition"
    slot: scenes
    rows: reader
    note: >-
      Test images, in percent. Tesseract replaces the paper's ABBYY FineReader; its two rows are
      page modes 3 and 11, and border_seeds is our reading of reference [5]. A word is right if it
      is spelt alike and its outline overlaps the true one by an IoU over 0.5.
  - name: text_choices
    title: "Not in the paper: what the forest, and each choice in reading, is worth"
    slot: scenes
    rows: variant
    note: >-
      Training images, each scored by a forest that did not train on it. With the border as the only
      seeds, the forest still gives one of the cues that tell lines of text from clutter.
  - name: background
    title: "Section 4.1: background removed, text pixels kept"
    slot: scenes
    rows: images
    note: >-
      Percent of pixels, on the very mask that OCR is given. Background is what lies outside the
      word boxes. The held-out row uses the training images that have text-pixel masks (for
      ICDAR03, those of ICDAR 2013, by Karatzas et al.).
  - name: background_curve
    title: "Section 4.1: the two against each other, by seed threshold"
    slot: scenes
    rows: seed threshold
    note: Training images, each scored by a forest that did not train on it.
    chart: trade-off
  - name: cues
    title: "Table 1: each cue left out"
    slot: scenes
    rows: features
    note: Percent. The AUC is the mean of the test images' own; the error is on training pixels.
  - name: out_of_bag
    title: "Section 3.1.3: the out-of-bag curve"
    slot: scenes
    rows: trees
    note: Pixels of one image fall in and out of the bag, so this error is lower than on new images.
    chart: lines
    axis: error (%)
  - name: timing_text
    title: "Section 4.1: time of each step"
    slot: scenes
    rows: step
    note: >-
      Milliseconds on one core. Our reconstruction covers every channel and polarity. The paper's
      are from a machine of 2013.
  - {name: gallery_seeds, title: "Fig. 2: seeds, background and residual", slot: scenes}
  - {name: gallery_cues, title: "Fig. 3: the cues", slot: scenes}
  - {name: gallery_results, title: "Fig. 4: words read, and the background removed", slot: scenes}
  - name: photo_map
    title: "Fig. 5: mean average precision"
    slot: photos
    rows: percent
    note: The mean over the folds. The paper's values are on the Con-Text photographs.
  - name: photo_classes
    title: "Fig. 5: by class"
    slot: photos
    rows: class
    note: Average precision in percent, the mean over the folds.
    chart: bars
    axis: average precision (%)
  - name: photo_peers
    title: "Not in the paper: beside a model that knows words, by the photographs given"
    slot: photos
    rows: given
    note: >-
      mAP. The peers use the same embedding: by the prompt "this is a photo of NAME.", and by a
      logistic regression. The model has seen much of the web, perhaps these photographs too.
  - name: photo_trust
    title: "Not in the paper: refusals and calibration"
    slot: photos
    rows: method
    note: >-
      The percentage of test photographs that get no label, though each is of a class; and the mean
      gap, in points, between the best score and the accuracy.
  - {name: photo_text, title: "Section 4.2: percent of images with text", slot: photos, rows: class}
  - {name: gallery_ranks, title: "Fig. 6: each method's first ranks", slot: photos}
  - name: photo_choices
    title: "Not in the paper: what each choice in fusing is worth"
    slot: photos
    rows: variant
    note: mAP, the mean over the folds.
  - name: missed_words
    title: "Not in the paper: missed words by kind"
    slot: scenes
    rows: kind
    note: >-
      Held-out training images. A word is missed with half its characters or more. Kinds are
      assigned by program, and overlap.
  - name: false_text
    title: "Not in the paper: text read where none is annotated"
    slot: scenes
    rows: reader
    note: >-
      The largest strip above or below the words of each test image, enlarged to working size.
      A strip may hold text that nobody annotated.

Galois lattice:
  - name: symbol_rates
    title: Recognition rate
    slot: symbols
    rows: classifier
    note: >-
      Percent on all classes, with an answer forced. Turned is at any angle and 0.4 to 1 times the
      size; occluded has that percentage of the ink wiped out. The paper's rate is on up to 10
      classes of GREC2003.
  - name: symbol_refusals
    title: "Not in the paper: refusals, calibration and the concepts that decide"
    slot: symbols
    rows: samples
    note: >-
      Kept is the percentage of right answers that are not refused. The calibration error is the
      mean gap, in points, between the best score and the rate, over ten bins. The last column is
      the share of the weight for a label that comes from concepts of three or more training
      drawings, a drawing and its copies counting as one.
  - name: symbol_strangers
    title: "Not in the paper: strangers refused"
    slot: symbols
    rows: kind
    note: Generated, and of kinds on which no setting was chosen.
  - {name: worked_example, title: "Table I: the worked example", rows: symbol}
  - {name: figure_worked_example, title: "Fig. 3: its lattice"}
  - name: lattice_size
    title: "Section II.C: the lattices' sizes"
    slot: symbols
    rows: context
    note: A minimum support above 0 means that the whole lattice passed `symbol_study.max_concepts`.
  - name: figure_hasse
    title: "Section II.C: the top of the training symbols' Hasse diagram"
    slot: symbols
  - {name: gallery_degradations, title: "Fig. 4: samples", slot: symbols}
  - name: discretisations
    title: "Table II: classifiers by discretisation"
    slot: symbols
    rows: classifier
    note: >-
      This table and those below are on the first `symbol_study.classes` classes, with an answer
      forced and without the words of handedness and direction. The trees are
      scikit-learn's nearest matches to Weka's.
  - name: lattices
    title: "Table III: the lattice with and without the bag of words"
    slot: symbols
    rows: lattice
    note: >-
      Without words, the attributes are entropy intervals of Table IV's numerical signatures,
      taken from each in turn. A lattice that passes `symbol_study.max_concepts` counts as that.
  - name: lattice_growth
    title: "Fig. 5: concepts against attributes"
    slot: symbols
    rows: attributes
    note: A lattice that passes `symbol_study.max_concepts` counts as that.
    chart: log lines
    axis: concepts
  - name: timing_lattices
    title: "Table III and Fig. 6: time against attributes"
    slot: symbols
    rows: attributes
    note: Seconds to make the attributes, enumerate the concepts and classify.
    chart: log lines
    axis: seconds
  - name: precision_recall
    title: "Fig. 7: precision and recall"
    slot: symbols
    rows: recall (%)
    note: Pooled over classes. A walk gives few distinct scores, so its curve is a step.
    chart: lines
    axis: precision (%)
  - name: signatures
    title: "Table IV: descriptors by classifier"
    slot: symbols
    rows: descriptor
    note: >-
      The centroid, or nearest class mean, stands for the paper's k-means, and J48 for its decision
      tree. SIFT is a bag of words at SURF's points.
  - name: training_sizes
    title: "Fig. 8: rate against training symbols"
    slot: symbols
    rows: training symbols a class
    note: Drawn at random from all the samples, and without varied copies.
    chart: lines
  - {name: dictionary_sizes, title: "Table V: classes and dictionary size", slot: symbols, rows: setting}
  - {name: dictionary_grid, title: "Table V: the full grid", slot: symbols, rows: classes}
  - name: detectors
    title: "Table VI: Harris against random points"
    slot: symbols
    rows: points
    note: Some symbols have fewer points with a Harris response than are asked for.
  - name: timing_detectors
    title: "Table VI: time"
    slot: symbols
    rows: points
    note: Points and descriptors, on one core.
  - name: symbol_decisions
    title: "Section II.C: grouping, weights and the rule of decision"
    slot: symbols
    rows: variant
    note: On the paper's 300 words, without varied copies.
  - name: symbol_choices
    title: "Not in the paper: what each choice in describing is worth"
    slot: symbols
    rows: variant
    note: On the turned samples, where there are any.
  - name: symbol_degradations
    title: "Not in the paper: rate by degradation"
    slot: symbols
    rows: degradation
    note: All classes, at our nine settings of Kanungo's model; GREC2003's are not published.
    chart: lines
  - name: symbol_confusion
    title: "Not in the paper: confusion matrix"
    slot: symbols
    rows: true class
    note: Percent of each true class, over all test samples but the occluded ones.
    chart: matrix
  - name: finding
    title: "Not in the paper: symbols found on whole sheets"
    slot: sheets
    rows: method
    note: >-
      Percent. A symbol is found if its class is right and the boxes overlap by an IoU over 0.5. F is
      at the score 0.5, and AP is the mean over the classes. Template matching is OpenCV's in eight
      poses, with its scales and its threshold chosen with the answers in view.
  - {name: finding_classes, title: "Not in the paper: found by class", slot: sheets, rows: class}
  - {name: gallery_sheets, title: "Not in the paper: the first sheet, marked", slot: sheets}
