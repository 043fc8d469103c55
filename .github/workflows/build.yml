name: Build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - run: cargo run --locked --release -- scripts/turtles/chords.zel

  downloads:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: .ci/downloads
      - uses: actions/upload-artifact@v5
        with:
          name: downloads
          path: target/downloads

  # The Windows download is built on Linux, so it is tried on the real thing.
  windows-download:
    needs: downloads
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - run: |
          sha256sum --check SHA256SUMS
          7z x zelva-windows.zip
          for task in chords race subtraction names pixels; do
            ./zelva.exe examples "$task"
            ./zelva.exe "$task.zel"
          done
          ./zelva.exe homework race
          ./zelva.exe grade race/checks.zel race/solution.zel | grep "20 of 20 points"
