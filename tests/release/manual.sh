#!/usr/bin/env bash
# manual.sh BUILD: runs each installed page's shell blocks in a folder of its own, but for the lines that build.
source "$(dirname "$0")/common.sh"

install_part programs
manual=$scratch/usr/share/doc/coppice
export PATH=$scratch/usr/bin:$PATH
for page in "$manual"/README.md "$manual"/docs/*.md; do
    echo "$page"
    cd "$(mktemp -d -p "$scratch")"
    mkdir -p build/release
    ln -s "$scratch/usr/bin" build/release/bin
    cp -r "$manual/resources" .
    blocks sh "$page" | sed -E '/^(scripts\/|cmake |cpack |ctest |sudo )/d' >commands.sh
    bash -euo pipefail commands.sh >/dev/null

    for link in $(grep -oP '\]\(\K[^)#: ]+(?=[)#])' "$page"); do
        [[ -e $(dirname "$page")/$link ]] || { echo "There is no $link" && exit 1; }
    done
done
