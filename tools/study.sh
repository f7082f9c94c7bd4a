#!/bin/sh
# Run a study in runs/STUDY, and with "record" record it: sh tools/study.sh real-literal [record]
# A study's name is its profiles, joined by hyphens.
set -e
study=$1 bin=$PWD/.venv/bin folder=runs/$1
case $study in
demo) folder=. stages= ;;
*-sheets) stages=sheet_metrics ;;
real | real-literal) stages= ;;
real-best) stages="score_characters compare_readers photo_metrics symbol_metrics" ;;
icdar15 | totaltext) stages="score_characters compare_readers study_reading" ;;
icdar15* | totaltext*) stages="score_characters compare_readers" ;;
transcripts* | freiburg*) stages=photo_metrics ;;
pid | schematics | pid-literal | schematics-literal) stages="symbol_metrics table_metrics" ;;
solva* | pid* | schematics*) stages=symbol_metrics ;;
*) echo "there is no study '$study': docs/pipeline.md lists them" >&2 && exit 2 ;;
esac
# shellcheck disable=SC2046
[ "$study" = demo ] || sh tools/project.sh $(echo "$study" | tr - ' ')
# shellcheck disable=SC2086
(cd "$folder" && sh run --refresh && "$bin/dvc" repro $stages)
# shellcheck disable=SC2046
[ -z "$2" ] || "$bin/signsym" record "$folder" --command "make record STUDY=$study" \
    $(for stage in $stages; do echo --only "$stage"; done)
