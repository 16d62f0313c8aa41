name: CI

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
  # New releases of clippy bring new lints, so the version is pinned: `rust-version` in Cargo.toml.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  check:
    runs-on: ubuntu-24.04
    # Debian 12 is the system that the checks are tried on, and Ubuntu's Chromium is a snap.
    container:
      image: rust:1.95.0-bookworm
      options: --init
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: scripts/check
      - run: scripts/check-manual
      - run: scripts/notices >dist/THIRD-PARTY.txt
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist
          if-no-files-found: error

  archive:
    if: github.ref_type == 'tag'
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, since a Linux binary needs the glibc that it was built on, or a later one.
          - os: ubuntu-24.04
            container: buildpack-deps:jammy
          - os: macos-latest
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      # Scripts and built-in scenes must keep their line ends on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: web
          path: dist
      - name: Install rustup, which only the runners come with
        if: matrix.container
        run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: WEB_IS_BUILT=1 scripts/release
      - name: The tag matches the version
        run: ls archives/photovore-"${GITHUB_REF_NAME#v}"-*
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: archives
          if-no-files-found: error

  release:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum photovore-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md lists the changes." photovore-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: web
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4
