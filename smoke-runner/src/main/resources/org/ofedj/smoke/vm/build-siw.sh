# shellcheck shell=sh
# build-siw.sh RELEASE
#
# Builds Soft-iWARP, which Debian's kernels leave out, and puts it among the modules of RELEASE. The
# current folder holds the unpacked packages of that kernel: image, headers, tools and source.
set -e
release=$1
mkdir siw
source=$(basename usr/src/linux-source-*.tar.xz .tar.xz)
tar -xf "usr/src/$source.tar.xz" -C siw --strip-components=5 "$source/drivers/infiniband/sw/siw"

# The driver accepts a connection before the queue pair has taken over the socket. A first message that
# comes in between is never read, and the connection hangs.
sed -i '/siw_dbg_cep(.*send mpa reply/i if (!wait_for_peer_rts) siw_qp_socket_assoc(cep, qp);' siw/siw_cm.c
grep -q '^if (!wait_for_peer_rts)' siw/siw_cm.c

# The headers expect to be installed in /usr/src.
headers=$PWD/usr/src/linux-headers-$release
sed -i "s| /usr/src/| ../|" "$headers/Makefile"

# The empty settings are hardening and debug data, for which the compiler would have to be Debian's.
make -C "$headers" M="$PWD/siw" CC=gcc CONFIG_RDMA_SIW=m \
  CONFIG_DEBUG_INFO= CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_INIT_STACK_ALL_ZERO= CONFIG_SLS= modules
cp siw/siw.ko "lib/modules/$release/kernel"
