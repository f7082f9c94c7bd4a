# For `real` on downloaded data: the floor-plan crops have no address.
symbols:
  test: ""
sheets:
  path: ""
