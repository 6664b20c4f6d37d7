#!/bin/bash
#SBATCH --job-name=nqueens
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Counts one shard in each task of a job array. Task I counts shard I/K into FOLDER/I-of-K.txt.
#
#   sbatch --array=1-K --cpus-per-task=C --time=T shards.sbatch K FOLDER N [OPTION...]
#
# K is an argument because an array may be sparse, as when only the missing shards are run again.
# Slurm's task ids end at 1000 by default. For shards past that, put a list of them such as 1001-2000
# or 7,1500-1509 in $NQUEENS_SHARDS, and task I takes the Ith on the list.
# With $NQUEENS_PARTS set to M, each shard takes M tasks in a row, one for each of its parts.
# With `audit FILE...` in place of N, the tasks are shards of that audit.
# A task stops shortly before its time is up and requeues itself. $NQUEENS names the program.
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-K shards.sbatch K FOLDER N [OPTION...]" >&2
  exit 2
fi
parts=${NQUEENS_PARTS:-1}
if [[ ! $parts =~ ^[1-9][0-9]*$ ]]; then
  echo "NQUEENS_PARTS=$parts is not a number of parts" >&2
  exit 2
fi
index=$(((SLURM_ARRAY_TASK_ID + parts - 1) / parts))
part=$((SLURM_ARRAY_TASK_ID - (index - 1) * parts))
if [[ -n ${NQUEENS_SHARDS:-} ]]; then
  skip=$((index - 1))
  index=''
  if [[ $NQUEENS_SHARDS, =~ ^([1-9][0-9]*(-[1-9][0-9]*)?,)+$ ]]; then
    for range in ${NQUEENS_SHARDS//,/ }; do
      first=${range%-*} last=${range#*-}
      if ((skip >= 0 && first + skip <= last)); then index=$((first + skip)); fi
      skip=$((skip - (last - first + 1)))
    done
  fi
  if [[ -z $index ]]; then
    echo "NQUEENS_SHARDS=$NQUEENS_SHARDS is not a list with a shard for task $SLURM_ARRAY_TASK_ID" >&2
    exit 2
  fi
fi
shard=$index/$1
shards=$1 folder=$2
checkpoint=$folder/$index-of-$shards.txt
if ((parts > 1)); then checkpoint=$folder/$index-of-$shards-part-$part-of-$parts.txt; fi
mkdir -p -- "$folder"
shift 2
# For one of the tasks, SLURM_JOB_ID is also the name of the whole array.
job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID

options=(--shard "$shard" --checkpoint "$checkpoint")
options+=(--threads "${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}")
if ((parts > 1)); then options+=(--part "$part/$parts"); fi
# Another file can hold some of these units if it is of the same shard, or of another K.
for other in "$folder"/*-of-*.txt; do
  [[ $1 != audit && $other != "$checkpoint" && ${other##*/} =~ ^([0-9]+)-of-([0-9]+) ]] || continue
  if [[ ${BASH_REMATCH[1]} = "$index" || ${BASH_REMATCH[2]} != "$shards" ]]; then
    options+=(--skip "$other")
  fi
done
# A new file must cut the work as the folder's others do, though a later release may prefer otherwise.
cut='^nqueens-checkpoint .* engine=([a-z]+) units=[a-z]+/([0-9]+)/'
for other in "$checkpoint" "$folder"/*-of-*.txt; do
  if [[ $1 != audit && -s $other && $(head -n 1 -- "$other") =~ $cut ]]; then
    options+=(--engine "${BASH_REMATCH[1]}" --unit-version "${BASH_REMATCH[2]}")
    break
  fi
done
# The user's own filters would apply even to a job asked for by name.
unset "${!SQUEUE_@}"
end=$(SLURM_TIME_FORMAT=%s squeue --noheader --all --jobs="$job" --format=%e) || true
[[ $end =~ ^[0-9]+$ ]] || end=${SLURM_JOB_END_TIME:-$end}
if [[ $end =~ ^[0-9]+$ ]]; then
  left=$((end - $(date +%s)))
  options+=(--time-limit "$((left > 240 ? left - 60 : left > 2 ? left * 3 / 4 : 1))s")
elif [[ -z $end ]]; then
  echo "warning: squeue does not say when the job ends, so it requeues itself only if given --time-limit" >&2
fi

units() { grep -cs '^unit ' -- "$checkpoint" || true; }
before=$(units) code=0
"${NQUEENS:-nqueens}" "${options[@]}" "$@" || code=$?
if ((code == 4 && $(units) + 0 > before + 0)); then
  scontrol requeue "$job"
elif ((code == 4)); then
  echo "shard $shard finished no unit, so it is not requeued: give it more time" >&2
fi
exit "$code"
