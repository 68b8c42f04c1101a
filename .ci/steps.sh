# shellcheck shell=bash
# What .ci/run and .ci/full share. Each step installs what it needs.

step() {
    local start=$SECONDS
    echo "=== $*"
    "$@"
    echo "=== took $((SECONDS - start)) s"
}

# accept CHECK [ARGUMENT...]: an acceptance check on recorded output and noise, where a checkout has them beside it.
accept() {
    if [[ -d ../shared/checks ]]; then
        scripts/install-packages python3
        step python3 "../shared/checks/$1" "$PWD/build/benchbot" "${@:2}"
    fi
}
