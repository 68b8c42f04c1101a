#!/bin/sh
# sampled-load.sh COMMAND...: has the samplers in a service's processes run for as long as the command does.
touch "$BENCHBOT_SAMPLES/loading"
sleep 0.05
"$@"
status=$?
rm "$BENCHBOT_SAMPLES/loading"
# Each sampler removes its mark once it has written. That of a process that has ended stays.
for _ in $(seq 100); do
    set -- "$BENCHBOT_SAMPLES"/*.sampling
    [ -e "$1" ] || break
    sleep 0.05
done
exit "$status"
