# Part of launch.sh: shows the test only the cards that CTest has reserved for it.
# shellcheck shell=sh disable=SC2154 # launch.sh, settings.sh and eval set what seems unset.
gpu_ci_groups=0 gpu_ci_slots=
[ ! -f "$gpu_ci_declared" ] || read -r gpu_ci_groups gpu_ci_slots < "$gpu_ci_declared"
gpu_ci_slots="$gpu_ci_slots "

# CTest's ids count the lease's cards. The test gets ids that count its own, and the slots that it declared.
gpu_ci_cards='' gpu_ci_ordinals='' gpu_ci_count=0 gpu_ci_group=0
while [ "$gpu_ci_group" -lt "${CTEST_RESOURCE_GROUP_COUNT:-0}" ]; do
    gpu_ci_variable=CTEST_RESOURCE_GROUP_${gpu_ci_group}_GPUS
    eval "gpu_ci_rest=\${$gpu_ci_variable:+\$$gpu_ci_variable;}"
    gpu_ci_given=
    while [ -n "$gpu_ci_rest" ]; do
        gpu_ci_card=${gpu_ci_rest%%,*}
        gpu_ci_card=${gpu_ci_card#id:}
        eval "gpu_ci_ordinal=\${gpu_ci_ordinal_$gpu_ci_card:=$gpu_ci_count}"
        if [ "$gpu_ci_ordinal" = "$gpu_ci_count" ]; then
            gpu_ci_cards="$gpu_ci_cards $gpu_ci_card"
            gpu_ci_ordinals=$gpu_ci_ordinals,$gpu_ci_ordinal
            gpu_ci_count=$((gpu_ci_count + 1))
        fi
        gpu_ci_given="$gpu_ci_given;id:$gpu_ci_ordinal,slots:${gpu_ci_slots%% *}"
        gpu_ci_slots=${gpu_ci_slots#* }
        gpu_ci_rest=${gpu_ci_rest#*;}
    done
    if [ "$gpu_ci_group" -ge "$gpu_ci_groups" ]; then
        unset "$gpu_ci_variable" "CTEST_RESOURCE_GROUP_$gpu_ci_group"
    elif [ -n "$gpu_ci_given" ]; then
        export "$gpu_ci_variable=${gpu_ci_given#;}"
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
