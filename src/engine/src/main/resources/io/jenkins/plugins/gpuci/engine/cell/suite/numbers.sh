# Part of launch.sh: makes the numbers in a test's own mask count the lease's cards, as if the machine had no others.
# shellcheck shell=sh disable=SC2154 # settings.sh and eval set what seems unset.
for gpu_ci_variable in $gpu_ci_picked_masks; do
    eval "gpu_ci_rest=\$$gpu_ci_variable gpu_ci_leased=\$gpu_ci_$gpu_ci_variable"
    case $gpu_ci_rest in '' | "$gpu_ci_leased" | *[!0-9,\ ]*) continue ;; esac
    gpu_ci_given='' gpu_ci_rest=$gpu_ci_rest,
    # For the runtimes too, a number that names no card ends the list.
    while gpu_ci_card=${gpu_ci_rest%%,*} && [ "$gpu_ci_card" -ge 0 ] 2> /dev/null; do
        eval "gpu_ci_card=\$gpu_ci_${gpu_ci_variable}_$((gpu_ci_card + 1))"
        [ -n "$gpu_ci_card" ] || break
        gpu_ci_given=$gpu_ci_given,$gpu_ci_card gpu_ci_rest=${gpu_ci_rest#*,}
    done
    gpu_ci_given=${gpu_ci_given#,}
    export "$gpu_ci_variable=${gpu_ci_given:--1}"
done
