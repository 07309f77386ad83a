# Builds the installers, installs each as a user would, and drives it. A tag such as v0.2.0 also makes a draft release.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        # A package takes the SQLite binding of the machine that builds it.
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npm run package:installer

      - name: Install on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y xvfb
          # Ubuntu keeps programs that it does not know from making the namespace of Chromium's sandbox.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          cd "$RUNNER_TEMP"
          cp "$GITHUB_WORKSPACE"/release/*.AppImage TISP.AppImage
          ./TISP.AppImage --appimage-extract > /dev/null
          echo "TISP_EXECUTABLE=$RUNNER_TEMP/squashfs-root/tisp-desktop" >> "$GITHUB_ENV"
      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/TISP.app" "$RUNNER_TEMP/TISP.app"
          codesign --verify --deep --strict "$RUNNER_TEMP/TISP.app"
          echo "TISP_EXECUTABLE=$RUNNER_TEMP/TISP.app/Contents/MacOS/TISP" >> "$GITHUB_ENV"
      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/*.exe).FullName -ArgumentList '/S', "/D=$env:RUNNER_TEMP\TISP" -Wait
          "TISP_EXECUTABLE=$env:RUNNER_TEMP\TISP\TISP.exe" >> $env:GITHUB_ENV

      - name: Take pages to a workbook in the installed program
        run: npx vitest run --project package journey.test package.test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/*.AppImage
            release/*.dmg
            release/*.exe
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: installer
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: installers
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" installers/* --draft --repo "$GITHUB_REPOSITORY" --title "TISP $GITHUB_REF_NAME" --notes 'See CHANGELOG.md.'
        env:
          GH_TOKEN: ${{ github.token }}
