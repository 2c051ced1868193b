# shellcheck shell=bash
# Shared by the scripts beside it. Every message goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs the missing packages of the given groups in packages.txt.
install_packages() {
    local group package wanted=() missing=() sudo=()
    while read -r group package; do
        if [[ " $* " == *" $group "* ]]; then wanted+=("$package"); fi
    done <"$root/scripts/packages.txt"

    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian. The build needs this system's equivalents of: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "sudo is not installed. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        sudo=(sudo)
    fi
    "${sudo[@]}" apt-get update >&2 </dev/null
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build PRESET [TARGET...]: configures the preset where needed, and builds the targets or everything.
build() {
    local preset=$1
    shift
    if [[ ! -f $root/build/$preset/build.ninja ]]; then
        cmake -S "$root" --preset "$preset" >&2
    fi
    cmake --build "$root/build/$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$@"} >&2 </dev/null
}
