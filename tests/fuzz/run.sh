#!/usr/bin/env bash
# Usage: run.sh BUILD_FOLDER [SECONDS [TARGET...]]. What it learns and finds stays in BUILD_FOLDER/fuzz.
set -euo pipefail
corpus=$(realpath "$(dirname "$0")/corpus")
build=$(realpath "$1")
seconds=${2:-60}
targets=("${@:3}")
((${#targets[@]})) || mapfile -t targets < <(ls "$corpus")

mkdir -p "$build/fuzz"
cd "$build/fuzz"
# Every key and word of the scenario format.
"$build/bin/fuseloop" schema | grep -o '"[a-z_]\+"' | sort -u >words

[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm # Each input is written to files.
status=0
for target in "${targets[@]}"; do
  mkdir -p "$target"
  if FUSELOOP_FUZZ=$target "$build/bin/fuseloop_fuzz" "$target" "$corpus/$target" -dict=words \
    -max_total_time="$seconds" -max_len=2048 -timeout=60 -rss_limit_mb=6000 \
    -entropic_scale_per_exec_time=1 -artifact_prefix="$target-" 2>"$target.log"; then
    echo "$target: $(tail -n 1 "$target.log")"
  else
    echo "$target: a finding; see $PWD/$target.log"
    status=1
  fi
done
exit "$status"
