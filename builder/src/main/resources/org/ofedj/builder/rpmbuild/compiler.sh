#!/bin/sh
# Stands in for the compiler that it is named after. It is there with or without ccache, because
# some components record the compiler's path, and their bytes must be the same either way.
compiler=/usr/bin/${0##*/}

case ${CCACHE_DIR:+cached}" $* " in
    *conftest* | *CMakeScratch* | *CMakeTmp*) ;;
    cached*" -M"*) exec ccache "$compiler" "$@" ;;
    # Given a list of the headers, ccache need not run the preprocessor a second time.
    cached*" -c "*) exec ccache "$compiler" -MD -MF "/tmp/headers.$$" "$@" ;;
esac
exec "$compiler" "$@"
