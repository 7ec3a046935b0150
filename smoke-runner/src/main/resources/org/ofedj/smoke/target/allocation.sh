# shellcheck shell=sh
# Runs inside a Slurm allocation: describes it, then keeps it until standard input closes.
nodes=$(scontrol show hostnames "$SLURM_JOB_NODELIST") || exit
echo "ofedj job $SLURM_JOB_ID"
echo "ofedj nodes $(echo "$nodes" | tr '\n' ' ')"
read -r _
exit 0
