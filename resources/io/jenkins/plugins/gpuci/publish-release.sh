#!/bin/sh
# The work of publishGithubRelease. GH_REPO and GH_TOKEN come from the environment.
# Usage: publish-release.sh PROBLEM_FILE TAG COMMIT TITLE NOTES PRERELEASE ASSET...
set -u
problem_file=$1 tag=$2 commit=$3 title=$4 notes=$5 prerelease=$6
shift 6
: >"$problem_file"

export GH_ENTERPRISE_TOKEN="$GH_TOKEN" GH_PROMPT_DISABLED=1 GH_NO_UPDATE_NOTIFIER=1 NO_COLOR=1
unset GH_DEBUG DEBUG

# The build's error message is not masked as its log is, and a server or proxy may quote the token back.
one_line() {
    printf '%s' "$1" | tr -s '\r\n' '  ' | awk '{
        token = ENVIRON["GH_TOKEN"]
        while (token != "" && (at = index($0, token))) {
            printf "%s****", substr($0, 1, at - 1)
            $0 = substr($0, at + length(token))
        }
        print
    }'
}

fail() {
    one_line "$1" >"$problem_file"
    exit 1
}

# Usage: persist WHAT COMMAND... A refusal is final, unless it is a rate limit or an earlier try's own doing.
persist() {
    what=$1
    shift
    for pause in 2 10 none; do
        said=$("$@" 2>&1) && return
        case $said in
            *already?exists* | *'HTTP 429'* | *'rate limit'*) ;;
            *'HTTP 4'*) break ;;
        esac
        [ $pause = none ] && break
        one_line "Could not $what, so trying again in $pause s: $said"
        sleep $pause
    done
    fail "Could not $what: $said"
}

# A published release may be immutable, so a new one stays a draft until it holds every asset. These notes tell that
# draft from a person's, so that a later run can finish it.
export UNFINISHED_NOTES="gpu-ci has not finished uploading the assets of $commit."

# Says published, unfinished or foreign.
find_or_draft() {
    found=$(gh release view --json body,isDraft --jq \
        'if .isDraft | not then "published" elif .body == env.UNFINISHED_NOTES then "unfinished" else "foreign" end' \
        -- "$tag" 2>&1) && echo "$found" && return
    case $found in
        *'release not found'*) ;;
        *) echo "$found" && return 1 ;;
    esac
    gh release create --draft --target "$commit" --title "$title" --notes "$UNFINISHED_NOTES" --prerelease="$prerelease" \
        -- "$tag" >/dev/null && echo unfinished
}

# Prints the name, size and commit of each asset that has arrived.
held_assets() {
    # shellcheck disable=SC2016 # The variable is jq's.
    gh release view --json assets,targetCommitish --jq \
        '.targetCommitish as $of | .assets[] | select(.state == "uploaded") | "\(.name) \(.size) \($of)"' -- "$tag"
}

upload() {
    refusal=$(gh release upload --clobber -- "$tag" "$1" 2>&1) || {
        keep_if_immutable "$1" "$refusal"
        return
    }
    held=$(held_assets) || return
    printf '%s\n' "$held" | cut -d ' ' -f 1,2 | grep -qxF "${1##*/} $(($(wc -c <"$1")))" && echo "Uploaded $1." && return
    echo 'GitHub holds only part of it'
    return 1
}

# Building a released commit again is no failure, although its assets cannot be replaced. A branch's name proves nothing.
keep_if_immutable() {
    if printf '%s\n' "$2" | grep -q 'immutable release' && printf '%s\n' "$commit" | grep -qxE '[0-9a-f]+' &&
        held_assets | cut -d ' ' -f 1,3 | grep -qxF "${1##*/} $commit"; then
        echo "The release is immutable, and keeps the $1 that an earlier build of $commit made."
    else
        echo "$2"
        return 1
    fi
}

for asset; do
    [ -f "$asset" ] || fail "Could not upload $asset: there is no such file. Nothing was published."
    [ -s "$asset" ] || fail "Could not upload $asset: it is empty, which GitHub refuses (HTTP 422). Nothing was published."
done
persist "create the release $tag" find_or_draft
release=$(printf '%s\n' "$said" | tail -n 1)
[ "$release" != foreign ] ||
    fail "The tag $tag has a draft release, which nobody could download from. Publish or delete it. Nothing was uploaded."
for asset; do
    persist "upload $asset" upload "$asset"
    one_line "$said"
done
[ "$release" = published ] || persist "publish the release $tag" gh release edit --draft=false --notes "$notes" -- "$tag"
echo "Published the release $tag."
