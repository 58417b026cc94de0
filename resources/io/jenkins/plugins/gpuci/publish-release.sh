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
export UNFINISHED='gpu-ci has not finished uploading the assets of' COMMIT="$commit"

# Says published, unfinished, abandoned or foreign.
find_or_draft() {
    kind='if .isDraft | not then "published" elif .body == env.UNFINISHED + " " + env.COMMIT then "unfinished"'
    kind=$kind' elif .body | startswith(env.UNFINISHED) then "abandoned" else "foreign" end'
    found=$(gh release view --json body,isDraft --jq "$kind" -- "$tag" 2>&1) && echo "$found" && return
    case $found in
        *'release not found'*) ;;
        *) echo "$found" && return 1 ;;
    esac
    gh release create --draft --target "$commit" --title "$title" --notes "$UNFINISHED $commit" --prerelease="$prerelease" \
        -- "$tag" >/dev/null && echo unfinished
}

# Usage: held NAME FIELD. Prints nothing unless the asset has arrived.
held() {
    ASSET=$1 gh release view --json assets --jq ".assets[] | select(.name == env.ASSET and .state == \"uploaded\") | .$2" -- "$tag"
}

upload() {
    gh release upload --clobber -- "$tag" "$1" && size=$(held "${1##*/}" size) || return
    [ "$size" = $(($(wc -c <"$1"))) ] && return
    echo 'GitHub holds only part of it'
    return 1
}

# The same in every build, so that one can clear away what another left.
passing_name() {
    echo "gpu-ci-is-uploading.${1##*/}.part"
}

# People may be downloading the old asset, so it stays until the new one has arrived under another name.
replace() {
    name=${1##*/}
    beside=${problem_file%/*}/$(passing_name "$1")
    cp -- "$1" "$beside" || return
    if problem=$(upload "$beside" 2>&1); then
        old=$(held "$name" apiUrl) && new=$(held "${beside##*/}" apiUrl) || return
        [ -z "$old" ] || gh api --silent --method DELETE "$old" || return
        gh api --silent --method PATCH "$new" --raw-field "name=$name"
    elif printf '%s\n' "$problem" | grep -q 'immutable release' && is_of_this_commit; then
        echo "The release is immutable, and keeps the $name that an earlier build of $commit made."
    else
        echo "$problem"
        return 1
    fi
}

# Whole or not. Other assets' are left, since another build may be replacing those now.
clear_leftover() {
    left=$(ASSET=$(passing_name "$1") gh release view --json assets --jq '.assets[] | select(.name == env.ASSET) | .apiUrl' -- "$tag") || return
    [ -z "$left" ] || gh api --silent --method DELETE "$left"
}

# A branch's name proves nothing.
is_of_this_commit() {
    gh release view --json targetCommitish --jq .targetCommitish -- "$tag" | grep -xE '[0-9a-f]+' | grep -qxF "$commit"
}

for asset; do
    [ -f "$asset" ] || fail "Could not upload $asset: there is no such file. Nothing was published."
    [ -s "$asset" ] || fail "Could not upload $asset: it is empty, which GitHub refuses (HTTP 422). Nothing was published."
done
persist "create the release $tag" find_or_draft
release=$(printf '%s\n' "$said" | tail -n 1)
case $release in
    foreign) fail "The tag $tag has a draft release, which nobody could download from. Publish or delete it. Nothing was uploaded." ;;
    abandoned) fail "The tag $tag has a draft that a build of another commit left unfinished. Delete it. Nothing was uploaded." ;;
esac
for asset; do
    said=''
    if [ "$release" = published ]; then
        persist "clear away an earlier upload of $asset" clear_leftover "$asset"
        persist "look for $asset" held "${asset##*/}" name
    fi
    if [ -n "$said" ]; then
        persist "replace $asset" replace "$asset"
        rm -f "${problem_file%/*}/$(passing_name "$asset")"
    else
        persist "upload $asset" upload "$asset"
    fi
    one_line "${said:-Uploaded $asset.}"
done
[ "$release" = published ] || persist "publish the release $tag" gh release edit --draft=false --notes "$notes" -- "$tag"
echo "Published the release $tag."
