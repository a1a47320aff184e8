name: platforms

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that the project supports: `rust-version` in Cargo.toml.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # Every linter and test, the browser's included. The site is the same for all platforms, so it is built once.
  check:
    runs-on: ubuntu-latest
    # Debian has all three browsers as packages.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update -qq && apt-get install -y -qq python3-venv python3-dev
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --target wasm32-unknown-unknown
      - run: .ci/run
      - run: cargo package --locked
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: web/dist

  archive:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container has an older C library than the runner, so that its binary runs on more systems.
          - os: ubuntu-latest
            container: rust:1.95-bullseye
          - os: windows-latest
          - os: macos-latest
            targets: --target aarch64-apple-darwin --target x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: web/dist
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${{ matrix.targets }}
      - run: cargo test --workspace --locked
      - run: cargo xtask dist --site web/dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: target/dist/*.zip

  # One wheel for each platform serves every Python from 3.10, so it is built on the oldest and tested on the newest.
  wheel:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: pip wheel --no-deps --wheel-dir wheels ./bindings/python
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - run: pip install wheels/*.whl pytest
      - run: cargo build --locked -p minmaxer
      - run: pytest bindings/python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl

  # Each archive's Unity package and Godot add-on have their own platform's library. Laid over one another, they have all three.
  engines:
    needs: archive
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: |
          mkdir package godot
          for archive in *.zip; do
            unzip -q "$archive"
            cp -r "${archive%.zip}"/director/unity/. package
            cp -r "${archive%.zip}"/director/godot/. godot
          done
          ls package/Runtime/Plugins/*/*.so package/Runtime/Plugins/*/*.dll package/Runtime/Plugins/*/*.dylib
          ls godot/addons/*/bin/*.so godot/addons/*/bin/*.dll godot/addons/*/bin/*.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: com.minmaxer.director
          path: package
      - uses: actions/upload-artifact@v4
        with:
          name: minmaxer-director-godot
          path: godot
