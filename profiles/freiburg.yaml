# Freiburg Groceries, 20 photographs a class. Neighbouring files can show one product.
photos:
  path: data/sets/freiburg
  consecutive: true
