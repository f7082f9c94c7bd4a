# The symbols of 50 printed circuit diagrams, cut at their boxes, from five drawings a class.
symbols:
  train: data/sets/schematics/legend
  test: data/sets/schematics/test
  test_pattern: "*"
  protocol: transfer
sheets:
  legend: data/sets/schematics/legend
  path: data/sets/schematics/test
  pattern: "*"
splits:
  repeats: 3
symbol_study:
  classes: 17
