#!/bin/bash
# Builds every fuzz target into $OUT, for ClusterFuzzLite and OSS-Fuzz.
set -euo pipefail

# The compiler here may be newer than those whose warnings the code is kept free of.
# shellcheck disable=SC2016 # $ORIGIN is for the loader
make -j"$(nproc)" fuzz-targets fuzz-seeds BUILD="${WORK:-build}/fuzzing" WARNINGS= \
    TARGET_LINKER="$CXX $CXXFLAGS" LDFLAGS='-Wl,--disable-new-dtags,-rpath,\$$ORIGIN/lib'

# The targets run on a machine that has libc alone, and some of these come with no static archive.
mkdir -p "$OUT/lib"
ldd "$OUT/fuzz-replay" |
    awk '$1 ~ /^lib(cjson|z|zstd|xxhash|stb|cgif|lua5|icu.*|csv|stdc[+]+)\./ && $3 !~ ENVIRON["OUT"] { print $3 }' |
    xargs -r cp -t "$OUT/lib"
