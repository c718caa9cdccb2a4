#!/usr/bin/env bash
# Solves one instance optimally on several machines, a bound at a time:
#   examples/shards.sh FOLDER PARTS [OPTIONS OF PARALLEL] -- COMMAND...
# GNU parallel runs the parts of each bound, and keeps its logs and their answers in FOLDER. After a
# crash, run the same line again: only the parts that have not finished are repeated.
set -euo pipefail

fail() {
    echo "shards.sh: $1" >&2
    exit "$2"
}

usage='usage: shards.sh FOLDER PARTS [OPTIONS OF PARALLEL] -- COMMAND...'
[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ ]] || fail "$usage" 2
folder=$1 parts=$2 options=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
    options+=("$1")
    shift
done
[[ $# -ge 2 ]] || fail "$usage" 2
shift
for tool in parallel jq; do
    command -v "$tool" >/dev/null || fail "$tool is not installed" 1
done

# Answers to another question must not be taken for this one's.
mkdir -p -- "$folder"
question=$(printf '%q ' "$parts" "$@")
[[ -s $folder/question ]] || echo "$question" >"$folder/question"
[[ $(<"$folder/question") == "$question" ]] || fail "$folder belongs to another command or number of parts" 2

# A part has finished if it has a solution, or has proved that it holds none within the bound. Those
# exit with 99 and 0, and anything else, such as a timeout, with 1, so that it is run again.
# shellcheck disable=SC2016
part='answer=$("$@"); echo "$answer"
case $answer in *\"status\":\"solved\"*) exit 99 ;; *\"limit\":\"cost\"*) exit 0 ;; esac; exit 1'

# The whole search gives the first bound at once, and sees if the instance is trivial or unsolvable.
first=$("$@" --json --max-cost 0 2>"$folder/first.log") || [[ $? == 3 ]] || fail "$(<"$folder/first.log")" 2
[[ $(jq -r .status <<<"$first") == limit ]] || { echo "$first"; exit; }
bound=$(jq .lower_bound <<<"$first")

while true; do
    echo "shards.sh: bound $bound" >&2
    round=$folder/$bound
    mkdir -p -- "$round"
    answers() { find "$round" -name stdout -exec cat {} + | jq --slurp -c "$1"; }
    solution() { answers 'map(select(.status == "solved")) | first // empty'; }
    if [[ -z $(solution) ]]; then
        # The command is read from a file, so that parallel takes none of its text for a placeholder.
        for ((k = 1; k <= parts; k++)); do
            printf '%q ' bash -c "$part" part "$@" --json --max-cost "$bound" --shard "$k/$parts"
            echo
        done >"$round/commands"
        parallel "${options[@]}" --joblog "$round/jobs.log" --resume-failed --halt now,fail=1 \
            --results "$round/{#}/" <"$round/commands" >/dev/null 2>"$round/parallel.log" || true
    fi
    if [[ -n $(solution) ]]; then
        # All parts have finished every lower bound, so nothing is cheaper.
        solution | jq -c --argjson bound "$bound" '.lower_bound = $bound | .optimal = (.cost <= $bound)'
        exit
    fi
    finished=$(answers 'map(select(.limit == "cost")) | length')
    [[ $finished == "$parts" ]] ||
        fail "only $finished of $parts parts have finished bound $bound; see $round/parallel.log, and run this again" 3
    bound=$(answers 'map(.lower_bound) | min')
    [[ $bound != 9007199254740991 ]] || { echo '{"status":"no_path"}'; exit; }
done
