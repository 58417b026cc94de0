package io.jenkins.plugins.gpuci.plugin.checkout;

import com.cloudbees.plugins.credentials.common.StandardUsernameCredentials;
import com.cloudbees.plugins.credentials.common.StandardUsernamePasswordCredentials;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jgit.transport.URIish;

/**
 * Keeps credentials to a repository's scheme, host and port. Jenkins gives them to git as programs that answer any
 * host. So git is made to check each host as it connects, which holds for nested submodules and after redirects.
 */
record CredentialsFence(URIish repository) {
    /** Git asks its helpers before Jenkins's program, and this one ends the asking. */
    private static final String REFUSE_PASSWORDS =
            "'credential.helper=!echo Only the host of the job itself gets its credentials. >&2; echo quit=1 #'";

    /** Git's arguments end with the host and the command. GIT_SSH has the key, and SSH_ASKPASS its passphrase. */
    private static final String FENCED_SSH =
            """
            site() {
                port=22
                while [ $# -gt 2 ]; do [ "$1" = -p ] && port=$2; shift; done
                printf %s "${1#*@}:$port" | tr A-Z a-z
            }
            fenced() {
                [ "$(site "$@")" = "$GPU_CI_SSH_SITE" ] || unset GIT_SSH SSH_ASKPASS
                "${GIT_SSH:-ssh}" "$@"
            }
            fenced""";

    Class<? extends StandardUsernameCredentials> usableCredentials() {
        return isHttp() ? StandardUsernamePasswordCredentials.class : StandardUsernameCredentials.class;
    }

    /** As Jenkins's launcher reads them: an empty value unsets, and two dollar signs make one. */
    Map<String, String> variables() {
        if (isHttp()) {
            String site = repository.getScheme() + "://" + hostAndPort("");
            // An empty helper empties the list. GIT_CONFIG_COUNT is tidier, but git before 2.31 would ignore it.
            return Map.of(
                    "GIT_CONFIG_PARAMETERS", REFUSE_PASSWORDS + " 'credential." + site + ".helper='",
                    "SSH_ASKPASS_REQUIRE", "never",
                    "DISPLAY", "");
        }
        return Map.of(
                "GIT_CONFIG_PARAMETERS",
                REFUSE_PASSWORDS,
                "GIT_SSH_COMMAND",
                FENCED_SSH.replace("$", "$$"),
                "GIT_SSH_VARIANT",
                "ssh",
                "GPU_CI_SSH_SITE",
                hostAndPort(":22"));
    }

    private boolean isHttp() {
        return "http".equals(repository.getScheme()) || "https".equals(repository.getScheme());
    }

    private String hostAndPort(String defaultPort) {
        String port = repository.getPort() > 0 ? ":" + repository.getPort() : defaultPort;
        return (repository.getHost() + port).toLowerCase(Locale.ROOT);
    }
}
