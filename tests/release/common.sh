# Leaves the caller in an empty folder outside the checkout, which is removed when it ends.
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# install_part COMPONENT: installs it under ./usr.
install_part() {
    cmake --install "$build" --component "$1" --prefix "$scratch/usr" >/dev/null
}

# blocks LANGUAGE PAGE: the page's code blocks in that language.
blocks() {
    awk -v opening='```'"$1" '/^```/ { inside = ($0 == opening); next } inside' "$2"
}
