#!/bin/sh
# Stands first on PATH as hyperfine, and adds the results of each call to .benchbot-hyperfine.json.
set -e
PATH=${PATH#"$BENCHBOT_HOOKS":}
results=
previous=
for word; do
    [ "$previous" != --export-json ] || results=$word
    case $word in --export-json=*) results=${word#*=} ;; --version | -V) exec hyperfine "$@" ;; esac
    previous=$word
done
if [ -z "$results" ]; then
    results=$BENCHBOT_ROOT/.benchbot-hyperfine.part
    set -- --export-json "$results" "$@"
fi
hyperfine "$@"
cat "$results" >>"$BENCHBOT_ROOT/.benchbot-hyperfine.json"
