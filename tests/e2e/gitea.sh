# shellcheck shell=bash
# A Gitea on loopback, for scripts/e2e. Every user's password is $password.

password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')

# gitea_start FOLDER: sets $address, $server and $gitea_pid.
gitea_start() {
    local port
    port=$(perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1")->sockport')
    address=127.0.0.1:$port
    server=http://$address
    gitea=(gitea --work-path "$1" --config "$1/app.ini")
    mkdir -p "$1"
    cat >"$1/app.ini" <<END
RUN_USER = $(id -un)
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $port
ROOT_URL = $server/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
END
    "${gitea[@]}" migrate >"$1/log" 2>&1
    "${gitea[@]}" web >>"$1/log" 2>&1 &
    # shellcheck disable=SC2034
    gitea_pid=$!
    curl --silent --fail --retry 60 --retry-delay 1 --retry-connrefused --output /dev/null "$server/api/healthz"
}

# gitea_add_user NAME SCOPES: prints the user's token.
gitea_add_user() {
    "${gitea[@]}" admin user create --username "$1" --password "$password" --email "$1@example.invalid" \
        --must-change-password=false --access-token --access-token-scopes "$2" | grep -oE '[0-9a-f]{40}$'
}

# api USER METHOD PATH [JSON]
api() {
    curl --silent --show-error --fail-with-body --user "$1:$password" --request "$2" \
        --header 'Content-Type: application/json' ${4:+--data "$4"} "$server/api/v1/$3"
}

# gitea_open_pull USER HEAD: into main of octo/demo. Gitea takes note of a push a moment after it ends.
gitea_open_pull() {
    for _ in {1..60}; do
        api "$1" POST repos/octo/demo/pulls "{\"title\": \"$2\", \"head\": \"$2\", \"base\": \"main\"}" &>/dev/null &&
            return
        sleep 0.5
    done
    echo "Gitea does not open a pull request from '$2'" >&2
    return 1
}

# gitea_url USER: that user's repository `demo`, with credentials.
gitea_url() {
    echo "http://$1:$password@$address/$1/demo"
}

# gitea_release REPOSITORY TAG FILE...
gitea_release() {
    local id file
    id=$(api "${1%/*}" POST "repos/$1/releases" "{\"tag_name\": \"$2\"}" | jq .id)
    for file in "${@:3}"; do
        curl --silent --show-error --fail --user "${1%/*}:$password" --form "attachment=@$file" --output /dev/null \
            "$server/api/v1/repos/$1/releases/$id/assets"
    done
}
