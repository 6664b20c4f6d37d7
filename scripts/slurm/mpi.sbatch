#!/bin/bash
#SBATCH --job-name=nqueens-mpi
#SBATCH --ntasks-per-node=1
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Shares one count among the job's nodes, with one rank on each.
#
#   sbatch --nodes=M --cpus-per-task=C --time=T mpi.sbatch CHECKPOINT N [OPTION...]
#
# The job stops shortly before its time is up and requeues itself. $NQUEENS_MPI names the program,
# and $SLURM_MPI_TYPE (such as pmix) tells srun how to start it, where the site's default does not.
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_JOB_ID:-} ]]; then
  echo "usage: sbatch --nodes=M mpi.sbatch CHECKPOINT N [OPTION...]" >&2
  exit 2
fi
checkpoint=$1
shift

# --wait ends a job that has lost a rank. Killing the others at the first bad exit would do so too,
# but their deaths could hide rank 0's exit code.
launch=(srun --kill-on-bad-exit=0 --wait=30)
options=(--checkpoint "$checkpoint")
if [[ -n ${SLURM_CPUS_PER_TASK:-} ]]; then # which srun does not inherit
  launch+=(--cpus-per-task="$SLURM_CPUS_PER_TASK")
  options+=(--threads "$SLURM_CPUS_PER_TASK")
else
  launch+=(--cpu-bind=none)
fi
# The user's own filters would apply even to a job asked for by name.
unset "${!SQUEUE_@}"
end=$(SLURM_TIME_FORMAT=%s squeue --noheader --all --jobs="$SLURM_JOB_ID" --format=%e) || true
[[ $end =~ ^[0-9]+$ ]] || end=${SLURM_JOB_END_TIME:-$end}
if [[ $end =~ ^[0-9]+$ ]]; then
  left=$((end - $(date +%s)))
  options+=(--time-limit "$((left > 480 ? left - 120 : left > 2 ? left * 3 / 4 : 1))s")
elif [[ -z $end ]]; then
  echo "warning: squeue does not say when the job ends, so it requeues itself only if given --time-limit" >&2
fi

units() { grep -cs '^unit ' -- "$checkpoint" || true; }
before=$(units) code=0
"${launch[@]}" "${NQUEENS_MPI:-nqueens-mpi}" "${options[@]}" "$@" || code=$?
if ((code == 4 && $(units) + 0 > before + 0)); then
  scontrol requeue "$SLURM_JOB_ID"
elif ((code == 4)); then
  echo "the job finished no unit, so it is not requeued: give it more time" >&2
fi
exit "$code"
