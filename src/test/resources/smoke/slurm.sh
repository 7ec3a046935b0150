# shellcheck shell=sh
# Starts munge and Slurm on a node; "a" is also the controller.
set -e
mkdir -p /etc/slurm /etc/munge /run/munge /var/log/munge /var/lib/munge /var/run
mkdir -p /var/spool/slurm /var/spool/slurmd
# slurmd insists on a cgroup plugin, and that for version 1 needs no systemd.
echo CgroupPlugin=cgroup/v1 > /etc/slurm/cgroup.conf
cat > /etc/slurm/slurm.conf << 'END'
ClusterName=test
SlurmctldHost=a
StateSaveLocation=/var/spool/slurm
SlurmctldLogFile=/var/log/slurmctld.log
SlurmdLogFile=/var/log/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MessageTimeout=60
ReturnToService=2
NodeName=a,b CoresPerSocket=2
PartitionName=all Nodes=ALL Default=YES
END
# Slurm opens PMIx under the name that only its development package has.
(cd /usr/lib/x86_64-linux-gnu/pmix2/lib && ln -sf libpmix.so.2.* libpmix.so)
cp /etc/keys/key /etc/munge/munge.key
munged --force --num-threads 1
[ "$(hostname)" != a ] || slurmctld
/usr/sbin/slurmd
