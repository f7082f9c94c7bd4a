#!/bin/sh
# Bring runs/<profiles> up to today's code, on the data in SIGNSYM_DATA or else on downloads.
set -e
folder=runs/$(echo "$*" | tr ' ' -)
if [ -z "$SIGNSYM_DATA" ]; then
    export SIGNSYM_DATA=data/sets
    for name in icdar03 flickr27 sesyd-models; do .venv/bin/signsym data get $name; done
fi
[ -d "$SIGNSYM_DATA/sesyd-crops" ] || [ "$1" != real ] || set -- "$@" no-crops
# shellcheck disable=SC2046
.venv/bin/signsym init "$folder" --update $(printf -- '--profile %s ' "$@")
