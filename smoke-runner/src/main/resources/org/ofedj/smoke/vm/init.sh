#!/bin/sh
# The guest's first process: makes an RDMA port, then gives ofedj a shell on a virtual serial line.
set -e
/bin/busybox --install -s /bin
export PATH=/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/shm /dev/pts
mount -t tmpfs tmpfs /dev/shm
mount -t devpts devpts /dev/pts
for module in /modules/*; do
  insmod "$module"
done

hostname guest
echo '127.0.0.1 localhost guest' > /etc/hosts
echo 'root:x:0:0::/tmp:/bin/sh' > /etc/passwd
echo 'discard 9/tcp' > /etc/services # fabtests looks this one up.
ip link set lo up
ip address add 192.0.2.1/24 dev dummy0
ip link set dummy0 up
driver=rxe
[ ! -d /sys/module/siw ] || driver=siw
rdma link add "${driver}0" type "$driver" netdev dummy0
# shellcheck disable=SC3045 # BusyBox has this option.
ulimit -l unlimited

# The line appears when the host has answered the driver, and nothing here is told of that.
until [ -e /dev/vport0p1 ] || [ -e /dev/vport1p1 ]; do
  usleep 10000
done
set -- /dev/vport?p1
exec 0<> "$1" 1>&0
echo 'ofedj guest up'
sh
