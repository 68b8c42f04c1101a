      # Before the checkout, which is no repository without git. Add what your build needs, in both jobs.
      - name: Install missing Debian packages
        run: |
          command -v dpkg >/dev/null || exit 0
          missing=
          for need in git ca-certificates@PACKAGES@; do
            command -v "${need%:*}" >/dev/null || dpkg -s "${need#*:}" >/dev/null 2>&1 || missing="$missing ${need#*:}"
          done
          [ -n "$missing" ] || exit 0
          as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
          as_root true || { echo "::error::This job has neither root nor sudo. Add to its image:$missing"; exit 1; }
          as_root sh -c "apt-get update; DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends$missing"
      - uses: @CHECKOUT@
        with:
          persist-credentials: false
@TOOLCHAINS@
