#!/bin/sh
# stack-deps.sh NAMESPACE PREFIX provides|requires GENERATOR...
#
# Runs one of rpm's dependency generators, and moves whatever is the stack's into a namespace:
# libibverbs.so.1(IBVERBS_1.1)(64bit) becomes ofed(libibverbs.so.1(IBVERBS_1.1)(64bit)).
# A filter would keep the system's packages out just as well, but lose the version checks.
namespace=$1 prefix=$2 kind=$3
shift 3

if [ "$kind" = provides ]; then
    "$@" | sed "s/^[^ ]\{1,\}/$namespace(&)/"
    exit
fi

# The names of the stack's files, each between two slashes.
stack=/$(find "$RPM_BUILD_ROOT$prefix" "$prefix" \( -name '*.so*' -o -name '*.p[cm]' \) -printf '%f/' 2> /dev/null)
"$@" | while read -r dependency version; do
    name=${dependency#*\(}
    name=${name%\)}
    case $dependency in
        perl\(*) file=${name##*::}.pm ;;
        pkgconfig\(*) file=$name.pc ;;
        *) file=${dependency%%\(*} ;;
    esac
    case $stack$dependency in
        # Left out, since rpm finds no provider for a module that names no package.
        */"$file"/*perl\(*) continue ;;
        */"$file"/*) dependency="$namespace($dependency)" ;;
    esac
    printf '%s\n' "$dependency${version:+ $version}"
done
