# Leaves out template matching, which takes longer than all the rest on sheets.
sheets:
  templates: false
