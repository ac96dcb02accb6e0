# Copy this to .github/workflows/ in a repository that has olympiq among its dependencies,
# a support/ folder like examples/support, and a committed baseline/.
name: Support bot stands firm

on:
  pull_request:
  # A pull request's cache is private to it. Those saved on main serve every pull request.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  firmness:
    runs-on: ubuntu-latest
    steps:
      # A pull request from a fork, or from Dependabot, gets no secrets. GitHub counts a skipped job as passed,
      # so this one fails. Do not switch to pull_request_target: that would give the key to the fork's code.
      - name: Require the key
        env:
          HAS_KEY: ${{ secrets.OPENAI_API_KEY != '' }}
        if: env.HAS_KEY != 'true'
        run: |
          echo "::error::Not tested: this run has no key. A maintainer can review the change and push it to a branch here."
          exit 1

      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci

      # Stored replies are reused, so a job pays only for what changed. A cache is never overwritten,
      # so each attempt saves under a new key and restores the latest.
      - id: restore
        uses: actions/cache/restore@v6
        with:
          path: results
          key: olympiq/${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: olympiq/

      # --revision names what stands behind the model's name. A vendor may change that at any time, so this asks
      # again each week. For a service of your own, give "$GITHUB_SHA".
      - name: Ask
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          week=$(date +%G-W%V)
          echo "RUN=$GITHUB_SHA-$week" >> "$GITHUB_ENV"
          npx --no olympiq eval --config support/olympiq.yaml --revision "$week" --name "$GITHUB_SHA-$week" --max-cost 5

      - name: Compare
        run: >-
          npx --no olympiq compare baseline "results/gpt-6-luna/$RUN" --max-drop 10
          --summary "$GITHUB_STEP_SUMMARY" --junit junit.xml

      # Also after a failure: those replies were paid for.
      - uses: actions/cache/save@v6
        if: always() && steps.restore.outcome == 'success'
        with:
          path: results
          key: olympiq/${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: always() && steps.restore.outcome == 'success'
        with:
          name: results
          path: |
            results
            junit.xml
