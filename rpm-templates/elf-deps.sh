#!/bin/sh
# elf-deps.sh NAMESPACE PREFIX ELFDEPS --provides|--requires
#
# Runs rpm's ELF dependency generator, and moves every library of the stack into a namespace:
# libibverbs.so.1(IBVERBS_1.1)(64bit) becomes ofed(libibverbs.so.1(IBVERBS_1.1)(64bit)).
# A filter would keep the system's libraries out just as well, but lose the version checks.
namespace=$1 prefix=$2
shift 2

if [ "$2" = --provides ]; then
    "$@" | sed "s/.*/$namespace(&)/"
    exit
fi

newline='
'
stack=$newline$(find "$RPM_BUILD_ROOT$prefix" "$prefix" -name '*.so*' -printf '%f\n' 2> /dev/null)$newline
"$@" | while read -r dependency; do
    case $stack in
        *"$newline${dependency%%(*}$newline"*) printf '%s(%s)\n' "$namespace" "$dependency" ;;
        *) printf '%s\n' "$dependency" ;;
    esac
done
