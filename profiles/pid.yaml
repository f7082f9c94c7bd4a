# The symbols of two piping diagrams, cut at their boxes, from a legend of one drawing a class.
# Settings were chosen on sheets 0 to 2.
symbols:
  train: data/sets/pid/legend
  test: data/sets/pid/sheets
  test_pattern: "[34].*"
  protocol: transfer
sheets:
  legend: data/sets/pid/legend
  path: data/sets/pid/sheets
  pattern: "[34].*"
splits:
  repeats: 3
symbol_study:
  classes: 32
