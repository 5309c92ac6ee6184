#!/usr/bin/env bash
# Runs cronvet for action.yml, which passes every input in the environment.
set -euo pipefail

cronvet="$RUNNER_TEMP/cronvet/cronvet"

# The runner obeys commands in the log. Only cronvet's annotations may be such, so all other text waits in this file
# and is printed last, with commands turned off.
messages="$RUNNER_TEMP/cronvet/messages"
exec 3>&2 2>"$messages"
print_messages() {
  [[ -s $messages ]] || return 0
  local token
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  printf '::stop-commands::%s\n%s\n::%s::\n' "$token" "$(cat "$messages")" "$token" >&3
}
trap print_messages EXIT

# find_base prints the commit that the change starts from, if the event has one.
find_base() {
  if [[ -z $PULL_REQUEST_BASE ]]; then
    local base=${MERGE_GROUP_BASE:-$PUSH_BASE}
    [[ $base =~ ^0*$ ]] || echo "$base" # the first push of a branch has zeros
  elif [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
    # This is GitHub's trial merge. Its first parent can be newer than the base in the event.
    git cat-file commit HEAD | sed -n '2s/^parent //p'
  else
    echo "$PULL_REQUEST_BASE"
  fi
}

# fetch gets a commit that the clone lacks, without making a full clone shallow.
fetch() {
  git cat-file -e "$1^{commit}" 2>/dev/null && return
  if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
    git fetch --quiet --no-tags --depth=1 origin "$1"
  else
    git fetch --quiet --no-tags origin "$1"
  fi
}

if [[ $INPUT_ONLY_NEW != true && $INPUT_ONLY_NEW != false ]]; then
  echo "cronvet: only-new is \"$INPUT_ONLY_NEW\": use true or false" >&2
  exit 2
fi

paths=()
while IFS=$' \t\r' read -r path; do
  [[ -z $path ]] || paths+=("$path")
done <<<"$INPUT_PATHS"
[[ ${#paths[@]} -gt 0 ]] || paths=(.)

base=$(find_base)
if [[ -n $base ]] && ! fetch "$base"; then
  echo "cronvet: cannot fetch $base, where this change starts: give actions/checkout fetch-depth: 0" >&2
  [[ $INPUT_ONLY_NEW == false ]] || exit 2
  base=
fi

flags=(--format=github "--fail-on=$INPUT_FAIL_ON" "--summary=$GITHUB_STEP_SUMMARY" "--counts=$GITHUB_OUTPUT")
[[ -z $INPUT_SARIF_FILE ]] || flags+=("--sarif=$INPUT_SARIF_FILE")
[[ -z $base ]] || flags+=("--changed-since=$base")
[[ -z $base || $INPUT_ONLY_NEW == false ]] || flags+=("--new-from-rev=$base")

status=0
"$cronvet" "${flags[@]}" -- "${paths[@]}" || status=$?
if [[ -n $base && $status -le 1 ]]; then
  "$cronvet" diff --format=markdown -- "$base" "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || true # it has said why
fi
exit "$status"
