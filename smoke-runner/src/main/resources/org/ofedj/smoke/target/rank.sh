# shellcheck shell=sh
# srun gives every rank the same words. They are pairs of a node and the command for that node.
while [ $# -gt 2 ] && [ "$1" != "$SLURMD_NODENAME" ]; do
  shift 2
done
eval "exec $2"
