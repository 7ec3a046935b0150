# shellcheck shell=sh
# Makes a guest into a node: $1 is its name and $2 the last byte of its address.
# eth0 leads to a forwarded port on the host's loopback, and eth1 to the other guest.
set -e
hostname "$1"
printf '%s\n' '127.0.0.1 localhost' '192.0.2.1 a' '192.0.2.2 b' > /etc/hosts
printf '%s:x:%s:%s::/tmp:/bin/sh\n' root 0 0 sshd 100 100 tester 1000 1000 pinched 1001 1000 > /etc/passwd
echo 'root:x:0:' > /etc/group
chmod 755 /
chmod 666 /dev/infiniband/*
mkdir -p /opt/other /run/sshd /var/tmp

rdma link delete rxe0
ip link delete dummy0
ip address add 10.0.2.15/24 dev eth0
ip address add "192.0.2.$2/24" dev eth1
ip link set eth0 up
ip link set eth1 up
rdma link add rxe0 type rxe netdev eth1
chmod 666 /dev/infiniband/*

cat > /etc/sshd_config << 'END'
HostKey /etc/keys/key
AuthorizedKeysFile /etc/keys/key.pub
StrictModes no
Match User pinched
  ForceCommand ulimit -l 1024; echo 'Welcome, says a login script'; exec sh
END
chmod 600 /etc/keys/key
/bin/sshd -f /etc/sshd_config
