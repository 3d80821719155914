#!/usr/bin/env bash
# Usage: with_slurm.sh COMMAND...
# Runs a command beside a one-node Slurm. Needs root and Debian's slurmctld, slurmd, munge and iproute2.
# Everything lives in namespaces of its own: there is no network but loopback, and no daemon outlives the command.
set -euo pipefail

if [ "$$" != 1 ]; then
    exec unshare --net --pid --fork --mount-proc --kill-child "$0" "$@"
fi
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name while 127.0.0.1 is the only address

state=$(mktemp --directory)
trap 'rm -rf "$state"' EXIT
chmod 755 "$state"
node=$(hostname --short)
mount --bind "$state" /etc/slurm # the executor plugin hides SLURM_CONF from its jobs
cat >/etc/slurm/slurm.conf <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=3600
NodeName=$node NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES
END

mungekey --create --keyfile="$state/munge.key"
munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
    --log-file="$state/munged.log" --seed-file="$state/munged.seed"
slurmctld -D &>"$state/slurmctld.log" &
slurmd -D &>"$state/slurmd.log" &
if ! timeout 60 sh -c 'until sinfo --noheader --format=%t | grep -qx idle; do sleep 1; done'; then
    tail "$state"/*.log >&2
    exit 1
fi

"$@"
