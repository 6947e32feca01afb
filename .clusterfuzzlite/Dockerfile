FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    pkg-config libcjson-dev zlib1g-dev libzstd-dev libxxhash-dev libstb-dev libcgif-dev \
    liblua5.4-dev libicu-dev libcsv-dev
COPY . $SRC/wayproof
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/wayproof
