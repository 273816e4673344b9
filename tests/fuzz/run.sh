#!/bin/sh
# Usage: run.sh BUILD 'LIBFUZZER OPTIONS' TARGET...
# The samples and fixtures seed each target. What it finds, and any input that fails, stays in BUILD.
set -eu
build=$1
options=$2
shift 2
for target in "$@"; do
  corpus=$build/corpus/$target
  rm -rf "$corpus"
  mkdir -p "$corpus"
  # shellcheck disable=SC2086 # The options are several words.
  if ! "$build/bin/fuzz-$target" $options -max_len=4096 -timeout=20 -rss_limit_mb=2048 \
    -dict=tests/fuzz/words.dict -artifact_prefix="$corpus-" "$corpus" samples tests/fixtures \
    2>"$corpus.log"; then
    tail -n 60 "$corpus.log"
    exit 1
  fi
  echo "fuzz-$target: $(tail -n 1 "$corpus.log")"
done
