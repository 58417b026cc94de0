# Part of launch.sh: shows the test only the cards that CTest has reserved for it.
# shellcheck shell=sh disable=SC2154 # launch.sh, settings.sh and eval set what seems unset.
# Each need is such as cudagpu:1:CUDAGPU.
gpu_ci_groups=0 gpu_ci_needs=
[ ! -f "$gpu_ci_declared" ] || read -r gpu_ci_groups gpu_ci_needs < "$gpu_ci_declared"
gpu_ci_needs="$gpu_ci_needs "

# CTest's ids count the lease's cards. The test gets ids that count its own, and the names and slots that it declared.
gpu_ci_cards='' gpu_ci_ordinals='' gpu_ci_count=0 gpu_ci_group=0
while [ "$gpu_ci_group" -lt "${CTEST_RESOURCE_GROUP_COUNT:-0}" ]; do
    gpu_ci_variable=CTEST_RESOURCE_GROUP_${gpu_ci_group}_GPUS
    eval "gpu_ci_rest=\${$gpu_ci_variable:+\$$gpu_ci_variable;}"
    unset "$gpu_ci_variable"
    gpu_ci_names=
    while [ -n "$gpu_ci_rest" ]; do
        gpu_ci_card=${gpu_ci_rest%%,*}
        gpu_ci_card=${gpu_ci_card#id:}
        eval "gpu_ci_ordinal=\${gpu_ci_ordinal_$gpu_ci_card:=$gpu_ci_count}"
        if [ "$gpu_ci_ordinal" = "$gpu_ci_count" ]; then
            gpu_ci_cards="$gpu_ci_cards $gpu_ci_card"
            gpu_ci_ordinals=$gpu_ci_ordinals,$gpu_ci_ordinal
            gpu_ci_count=$((gpu_ci_count + 1))
        fi
        if [ "$gpu_ci_group" -lt "$gpu_ci_groups" ]; then
            gpu_ci_need=${gpu_ci_needs%% *} gpu_ci_needs=${gpu_ci_needs#* }
            gpu_ci_variable=CTEST_RESOURCE_GROUP_${gpu_ci_group}_${gpu_ci_need##*:}
            gpu_ci_need=${gpu_ci_need%:*}
            eval "gpu_ci_given=\${$gpu_ci_variable:+\$$gpu_ci_variable;}"
            export "$gpu_ci_variable=${gpu_ci_given}id:$gpu_ci_ordinal,slots:${gpu_ci_need#*:}"
            [ -n "$gpu_ci_given" ] || gpu_ci_names=$gpu_ci_names${gpu_ci_need%:*},
        fi
        gpu_ci_rest=${gpu_ci_rest#*;}
    done
    gpu_ci_variable=CTEST_RESOURCE_GROUP_$gpu_ci_group
    if [ "$gpu_ci_group" -ge "$gpu_ci_groups" ]; then
        unset "$gpu_ci_variable"
    elif [ -n "$gpu_ci_names" ]; then
        eval "gpu_ci_given=,\$$gpu_ci_variable,"
        gpu_ci_given=${gpu_ci_given%%,gpus,*},$gpu_ci_names${gpu_ci_given#*,gpus,}
        gpu_ci_given=${gpu_ci_given#,}
        export "$gpu_ci_variable=${gpu_ci_given%,}"
    fi
    gpu_ci_group=$((gpu_ci_group + 1))
done
[ -n "$gpu_ci_cards" ] || gpu_ci_fail 'CTest reserved no card for this test.'

# Given any id, rapids-cmake's launcher would take it for a card of the machine, and leave the lease.
case "$*" in *run_gpu_test.cmake*) gpu_ci_groups=0 ;; esac
CTEST_RESOURCE_GROUP_COUNT=$gpu_ci_groups
[ "$gpu_ci_groups" -gt 0 ] || unset CTEST_RESOURCE_GROUP_COUNT

# A test whose ENVIRONMENT hides every card keeps it so.
gpu_ci_mask() {
    eval "gpu_ci_own=\${$1-unset}"
    case $gpu_ci_own in '' | -1) ;; *) export "$1=${2#,}" ;; esac
}
for gpu_ci_variable in $gpu_ci_picked_masks; do
    gpu_ci_given=
    for gpu_ci_card in $gpu_ci_cards; do
        eval "gpu_ci_given=\$gpu_ci_given,\$gpu_ci_${gpu_ci_variable}_$gpu_ci_card"
    done
    gpu_ci_mask "$gpu_ci_variable" "$gpu_ci_given"
done
for gpu_ci_variable in $gpu_ci_counted_masks; do
    gpu_ci_mask "$gpu_ci_variable" "$gpu_ci_ordinals"
done
