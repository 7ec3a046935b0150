# shellcheck shell=sh
# Sent to a node's shell. It is one function, so that the shell has read all of it before the same
# input goes on to carry the packages. Every line meant for ofedj starts with "ofedj ".

# ofedj_bootstrap PREFIX AGENT PARENT: AGENT is relative to PREFIX, and PARENT may be empty.
ofedj_bootstrap() {
  prefix=$1 agent=$2 parent=${3:-${TMPDIR:-/tmp}}
  printf '\nofedj host %s\n' "$(uname -n)"
  echo "ofedj machine $(uname -m)"
  echo "ofedj libc $(getconf GNU_LIBC_VERSION 2> /dev/null)"
  echo "ofedj flags $(grep -m 1 '^flags' /proc/cpuinfo)"

  read -r bytes || exit
  stage=$(mktemp -d "$parent/ofedj.XXXXXXXX") || ofedj_refuse unwritable
  trap 'cd / && chmod -R u+rwX "$stage"; rm -rf "$stage"' EXIT
  trap exit HUP INT PIPE TERM
  mkdir "$stage/tree" "$stage/work" && cd "$stage/work" || exit

  if [ "$bytes" = 0 ]; then
    [ -x "$prefix/$agent" ] || ofedj_refuse absent
    echo "ofedj stage $stage"
    "$prefix/$agent" serve
  else
    echo '#!/bin/sh' > ../packages && chmod +x ../packages
    ../packages || ofedj_refuse noexec
    echo "ofedj stage $stage"
    { head -c "$bytes" > ../packages && tar -xmzof ../packages -C ../tree; } || exit
    rm ../packages
    "../tree/$agent" serve "$stage/tree" "$prefix"
  fi
}

ofedj_refuse() {
  echo "ofedj stage refused $1 $parent"
  exit
}
