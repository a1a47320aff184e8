# Publishes the web app, with each game's armor tables beside it, as separate files with their licences.
# In the repository's settings, the source of Pages must be "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - name: Download the armor tables
        env:
          MINMAXER_DATA_DIR: ${{ runner.temp }}/data
        run: |
          for game in mhfu mhp3 mh3u mh4u mhgen mhgu mhw mhrise mhwilds; do
            cargo run --locked --package minmaxer -- armor install "$game"
          done
      - run: cargo xtask site --armor-data "$RUNNER_TEMP/data/armor"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
