# Builds the command and the wheel for each system. A version tag also drafts a GitHub release
# with them. Nothing is published: see "Releasing" in docs/development.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The command needs a glibc as new as its builder's, so these are the older images.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Build the command
        run: cargo build --locked --profile dist --package jsonfit-cli
      - name: Try the command
        run: target/dist/jsonfit docs/jobs.json -t 400
      - name: Pack the command
        env:
          ARCHIVE: out/jsonfit-${{ matrix.target }}
        run: |
          mkdir out
          cp README.md LICENSE-APACHE LICENSE-MIT target/dist
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "$ARCHIVE.zip" ./target/dist/{jsonfit.exe,README.md,LICENSE-APACHE,LICENSE-MIT}
          else
            tar czf "$ARCHIVE.tar.gz" -C target/dist jsonfit README.md LICENSE-APACHE LICENSE-MIT
          fi

      # On Linux this builds in a manylinux container, which must not reuse what was built above.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --locked --profile dist --manifest-path crates/python/Cargo.toml --target-dir target/wheel --out out
      - name: Try the wheel
        run: |
          pip install --no-index out/*.whl
          jsonfit docs/jobs.json -t 400

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: out
          merge-multiple: true
      - name: Draft the release
        working-directory: out
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum jsonfit-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
