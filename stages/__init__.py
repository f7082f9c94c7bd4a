"""One script for each step of the papers. dvc.yaml says what each is given."""
