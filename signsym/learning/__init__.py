"""What the methods share: the estimators' base, visual words and folds."""
