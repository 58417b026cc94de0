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

# Never as a draft: GitHub keeps published releases unique by tag, but not drafts. Says "true" if it finds one.
create_release() {
    gh release view --json isDraft --jq .isDraft -- "$tag" 2>/dev/null ||
        gh release create --target "$commit" --title "$title" --notes "$notes" --prerelease="$prerelease" -- "$tag"
}

upload() {
    gh release upload --clobber -- "$tag" "$1" || return
    held=$(gh release view --json assets --jq '.assets[] | "\(.name) \(.state) \(.size)"' -- "$tag") || return
    printf '%s\n' "$held" | grep -qxF "${1##*/} uploaded $(($(wc -c <"$1")))" && return
    echo 'GitHub holds only part of it'
    return 1
}

for asset; do
    [ -f "$asset" ] || fail "Could not upload $asset: there is no such file. Nothing was published."
    [ -s "$asset" ] || fail "Could not upload $asset: it is empty, which GitHub refuses (HTTP 422). Nothing was published."
done
persist "create the release $tag" create_release
[ "$said" != true ] ||
    fail "The tag $tag has a draft release, which nobody could download from. Publish or delete it. Nothing was uploaded."
for asset; do
    persist "upload $asset" upload "$asset"
    echo "Published $asset in the release $tag."
done
