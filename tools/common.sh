# shellcheck shell=sh
# Shared by ./dev and the scripts beside this one. The working folder is the project's root.

jobs=$(getconf _NPROCESSORS_ONLN)

say() {
    printf '==> %s\n' "$*"
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Prints the packages in the named groups of packages.txt.
packages_in() {
    awk -v groups=" $* " '
        /^\[/ { wanted = index(groups, " " substr($1, 2, length($1) - 2) " ") }
        /^[a-z]/ && wanted { print $1 }' packages.txt
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "there is no sudo; run this as root: $*"
    fi
}

# Installs what is missing from [build] and the groups named.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        say "Without apt nothing is installed for you. These Debian packages, or their equals, are used:"
        packages_in build "$@" | xargs
        say "Only CMake, Ninja, a C compiler and EGL or GLFW are required; see docs/platforms.md."
        return
    fi
    missing=$(packages_in build "$@" | sort -u | while read -r package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' || echo "$package"
    done | xargs)
    [ -n "$missing" ] || return 0
    say "Installing: $missing"
    as_root apt-get update -qq
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends -o Dpkg::Use-Pty=0 $missing >/dev/null
}

# configure PRESET [OPTION...]. In CI, warnings are errors in every build.
configure() {
    preset=$1
    shift
    cmake --preset "$preset" ${CI:+-DGESSO_WERROR=ON} "$@"
}

# build PRESET [OPTION for cmake --build...]
build() {
    configure "$1"
    tree=build/$1
    shift
    cmake --build "$tree" --parallel "$jobs" "$@"
}

# run_tests PRESET [OPTION for ctest...]
run_tests() {
    tree=build/$1
    shift
    [ -n "${GESSO_CORPUS:-}" ] || say "GESSO_CORPUS is not set: the tests that read it will be skipped"
    mkdir -p "$tree/shaders"
    # For the tests of numbers in a locale with a decimal comma.
    mkdir -p build/locales
    [ -d build/locales/de_DE.UTF-8 ] || localedef -i de_DE -f UTF-8 build/locales/de_DE.UTF-8 || true
    LOCPATH=$PWD/build/locales:/usr/lib/locale GESSO_TEST_SHADERS=$PWD/$tree/shaders \
        ctest --test-dir "$tree" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}

c_files() {
    find engine platform demos tests -name '*.[ch]' -o -name '*.cpp' | sort
}

# link_portable_headers FOLDER [HOME_OF_CGLM_AND_STB] gives another compiler the header-only
# libraries without the rest of /usr/include.
link_portable_headers() {
    mkdir -p "$1"
    ln -sf "${2:-/usr/include}/cglm" "${2:-/usr/include}/stb" /usr/include/jsmn.h "$1"
}

# Runs apt-get with the system's sources as deb-src, and with lists of its own in $apt_folder.
apt_source() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt_folder/sources" \
        -o Dir::State::Lists="$apt_folder/lists" -o Dir::Cache="$apt_folder" "$@"
}

# fetch_sources FOLDER PACKAGE... unpacks Debian's source packages in FOLDER/sources.
fetch_sources() {
    apt_folder=$1/apt
    mkdir -p "$apt_folder/sources" "$apt_folder/lists/partial" "$1/sources"
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Origin: Debian' 'Created-By: Packages' | sort -u >"$apt_folder/sources/debian.list"
    apt_source update
    (cd "$1/sources" && shift && apt_source source "$@")
}
