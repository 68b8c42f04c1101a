
  # This replaces the repository's GitHub Pages site. It runs none of the project's code.
  pages:
    name: Publish the dashboard
    needs: baseline
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write # to deploy
      id-token: write # to prove to Pages which branch this is
    # One at a time, each with all that is stored by then, so the last to deploy is the newest.
    concurrency:
      group: benchbot-pages
      cancel-in-progress: false
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: @CHECKOUT@
        with:
          fetch-depth: 0 # the commits give the order of the runs, and the tags mark releases
          filter: blob:none
          sparse-checkout: .github
          persist-credentials: false
      - uses: @ACTION@
        with:
          command: history
          html: ${{ runner.temp }}/dashboard
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          name: github-pages-${{ github.run_attempt }}
          path: ${{ runner.temp }}/dashboard
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        with:
          artifact_name: github-pages-${{ github.run_attempt }}
