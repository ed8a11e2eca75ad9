#!/bin/sh
# Builds and tests with what users will have next: conda-forge's current compiler, CMake, libraries
# and Mesa, and Debian 13's stb and cglm. Then compute on zink, and a short run on aarch64.
# `./dev newest PART...` runs some of: llvmpipe slow zink aarch64.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test newest

folder=$PWD/build/newest
conda=$folder/conda
sysroot=$PWD/build/aarch64/sysroot

# unpack_debian SUITE ARCHITECTURE DESTINATION PACKAGE...: with all that they depend on, from the
# system's mirror. Nothing is installed, and apt's own lists are left alone.
unpack_debian() (
    suite=$1 architecture=$2 destination=$3
    shift 3
    [ ! -d "$destination" ] || return 0
    work=$destination.partial
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/archives/partial"
    # shellcheck disable=SC2016
    apt-get indextargets --format "deb \$(REPO_URI) $suite main" 'Label: Debian' \
        'Created-By: Packages' | sort -u >"$work/sources.list"
    cat >"$work/apt.conf" <<OPTIONS
Dir::Etc { SourceList "$work/sources.list"; SourceParts /dev/null; };
Dir::State { Lists "$work/lists"; status /dev/null; };
Dir::Cache "$work";
APT { Architecture $architecture; Architectures { $architecture; }; Install-Recommends false; };
APT::Sandbox::User "$(id -un)";
Acquire { Languages none; Retries 3; };
OPTIONS
    apt-get -qq -c "$work/apt.conf" update --error-on=any
    apt-get -qq -c "$work/apt.conf" install --download-only "$@"
    for package in "$work"/archives/*.deb; do
        dpkg-deb -x "$package" "$work/root"
    done
    mv "$work/root" "$destination"
    rm -rf "$work"
)

# The lower bounds are the first versions that differ in a way that matters. The last line
# completes cairo's and HarfBuzz's pkg-config files.
install_conda() {
    [ ! -f "$conda/complete" ] || return 0
    rm -rf "$conda"
    micromamba create --quiet --yes --prefix "$conda" --channel conda-forge \
        'gcc>=16' 'cmake>=4' ninja pkg-config 'cmocka>=2' \
        'mesalib>=26.2' libvulkan-loader libegl-devel libgl libgles glfw \
        'freetype>=2.14.2' harfbuzz fribidi libjpeg-turbo libwebp lcms2 meshoptimizer cairo \
        expat glib xorg-xorgproto zlib
    # Stands in for glad 1, which the build must pass over.
    printf '#!/bin/sh\necho "usage: glad --generator {c,d,volt} --out-path OUT"\n' >"$conda/bin/glad"
    chmod +x "$conda/bin/glad"
    touch "$conda/complete"
}

# Each Mesa needs a shader cache of its own.
enter_conda() {
    export PATH="$conda/bin:$PATH" MESA_SHADER_CACHE_DIR="$folder/shader-cache"
    export __EGL_VENDOR_LIBRARY_DIRS="$conda/share/glvnd/egl_vendor.d" GESSO_DEVICE=software
}

build_newest() {
    install_conda
    unpack_debian trixie amd64 "$folder/debian" libcglm-dev libstb-dev
    link_portable_headers "$folder/headers" "$folder/debian/usr/include"
    enter_conda
    build newest
}

# This Mesa has no ES.
test_llvmpipe() (
    build_newest
    say "$(gcc --version | head -n 1), on $("$folder/bin/gesso" info | grep -m 1 -o 'Mesa .*')"
    run_tests newest -E '\.(gl33|gles|gles30)$' "$@"
)

test_zink() (
    build_newest
    export MESA_LOADER_DRIVER_OVERRIDE=zink LIBGL_ALWAYS_SOFTWARE=1
    export VK_DRIVER_FILES="$conda/share/vulkan/icd.d/lvp_icd.x86_64.json"
    say "Compute on zink"
    "$folder/bin/gesso" info 2>&1 | grep -q 'subgroups  *yes' || fail "zink gave no subgroups"
    # Its driver thread makes fences signal early. The last run checks Gesso's remedy for that.
    GALLIUM_THREAD=0 run_tests newest -R '^compute\..*\.gl$'
    GESSO_TEST='every_frame*' run_tests newest -R '^compute\.barriers\.gl$'
)

# What depends on the processor: an unsigned char, fused multiply-adds, NEON and alignment. Under
# qemu llvmpipe is slow, and crashes with multisampling, so few of these draw.
test_aarch64() (
    tests='image.files image.resample gltf.parse scene.rows scene.dirty_bits
        core.buffer.gles compute.pixels.gles canvas.atlas.gles30 scene.nodes.gles
        scene.keyframes.gl scene.moves.gl scene.box_tree.gl scene.short_vectors.gl'
    unpack_debian bookworm arm64 "$sysroot" libegl-dev libegl-mesa0 libgl1-mesa-dri libcmocka-dev
    link_portable_headers "$sysroot/usr/include"
    # shellcheck disable=SC2046,SC2086
    build aarch64 --target $(printf '%s\n' $tests | awk -F . '{ print "test-" $1 "-" $2 }')
    export QEMU_LD_PREFIX="$sysroot" MESA_SHADER_CACHE_DISABLE=true GESSO_DEVICE=software
    say "aarch64, under qemu"
    run_tests aarch64 -R "^($(echo "$tests" | xargs | tr ' ' '|'))$"
)

if [ "$(uname -m)" != x86_64 ] || ! command -v apt-get >/dev/null; then
    fail "./dev newest needs Debian on x86-64"
fi
command -v micromamba >/dev/null || fail "./dev newest needs micromamba, to install from conda-forge"
[ $# -gt 0 ] || set -- llvmpipe slow zink aarch64
for part; do
    case $part in
    llvmpipe) test_llvmpipe -LE 'thorough|slow' ;;
    slow) test_llvmpipe -L slow ;;
    zink) test_zink ;;
    aarch64) test_aarch64 ;;
    *) fail "$part is not llvmpipe, slow, zink or aarch64" ;;
    esac
done
