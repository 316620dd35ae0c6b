#!/usr/bin/env bash
# Merges a run with one rank on each node. Options given to sbatch override those below.
#   sbatch -N 4 merge.sbatch RUN_FOLDER -o trace.prv
# mpj2prv must be on the PATH, or named by $MPJ2PRV.
#SBATCH --job-name=mpj2prv
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=01:00:00
set -euo pipefail
# srun does not take over the job's CPUs per task by itself.
exec srun --kill-on-bad-exit=1 ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} "${MPJ2PRV:-mpj2prv}" "$@"
