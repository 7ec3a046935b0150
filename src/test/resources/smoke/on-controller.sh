#!/usr/bin/env bash
# Stands on the PATH as salloc, srun and scontrol, and runs the real one on the guest "a".
exec ssh -F "$SSH_CONFIG" root@a "${0##*/}" "${@@Q}"
