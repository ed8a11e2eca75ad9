# A sample. Gesso's own checks run these commands on Debian 12, but this file has not been run on
# GitHub. Set the repository variables GESSO_URL and GESSO_TAG.
name: Render tests
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install a compiler and the software renderer
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git cmake make gcc libc6-dev \
            ccache pkg-config python3-glad libcglm-dev libjsmn-dev libstb-dev \
            libegl-dev libegl-mesa0 libgl1-mesa-dri
      - uses: actions/checkout@v4
      - name: Choose where the caches go
        run: |
          echo "CCACHE_DIR=$PWD/.cache/ccache" >> "$GITHUB_ENV"
          echo "CCACHE_MAXSIZE=200M" >> "$GITHUB_ENV"
          echo "MESA_SHADER_CACHE_DIR=$PWD/.cache/mesa" >> "$GITHUB_ENV"
          echo "MESA_SHADER_CACHE_MAX_SIZE=200M" >> "$GITHUB_ENV"
          mkdir -p .cache
      # An entry is never overwritten, so each run saves its own, and starts from the latest.
      - name: Keep Gesso's object files and Mesa's compiled shaders
        uses: actions/cache@v4
        with:
          path: .cache
          key: render-tests-${{ github.run_id }}
          restore-keys: render-tests-
      - name: Build
        env:
          GESSO_URL: ${{ vars.GESSO_URL }}
          GESSO_TAG: ${{ vars.GESSO_TAG }}
        run: |
          cmake -S . -B build -DGESSO_URL="$GESSO_URL" -DGESSO_TAG="$GESSO_TAG" \
            -DCMAKE_C_COMPILER_LAUNCHER=ccache
          cmake --build build --parallel "$(nproc)"
      - name: Test
        run: ctest --test-dir build --output-on-failure
      - name: Keep the report of what differs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: gesso-report
          path: build/gesso-report
