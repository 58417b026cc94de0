package io.jenkins.plugins.gpuci.plugin.tools.settings;

import com.cloudbees.plugins.credentials.CredentialsMatchers;
import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.common.StandardListBoxModel;
import com.cloudbees.plugins.credentials.common.StandardUsernamePasswordCredentials;
import com.cloudbees.plugins.credentials.domains.URIRequirementBuilder;
import hudson.Util;
import hudson.security.ACL;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The user names with passwords that Jenkins itself has for a server, which jobs need not be able to see. */
@Restricted(NoExternalUse.class)
public record SystemLogins(String url) {
    public Login named(String credentialsId) throws GpuCiException {
        StandardUsernamePasswordCredentials found = CredentialsMatchers.firstOrNull(
                CredentialsProvider.lookupCredentialsInItemGroup(
                        StandardUsernamePasswordCredentials.class,
                        Jenkins.get(),
                        ACL.SYSTEM2,
                        URIRequirementBuilder.fromUri(url).build()),
                CredentialsMatchers.withId(credentialsId));
        if (found == null) {
            throw new GpuCiException("The credentials '" + credentialsId
                    + "' do not exist. Add them as a user name with password, or choose others.");
        }
        return new Login(found.getUsername(), found.getPassword().getPlainText());
    }

    /** Only a warning, since an error would keep the form from being saved, and they may be added later. */
    public FormValidation check(String credentialsId) {
        try {
            if (Util.fixEmpty(credentialsId) != null) {
                named(credentialsId);
            }
            return FormValidation.ok();
        } catch (GpuCiException e) {
            return FormValidation.warning(e.getMessage());
        }
    }

    /** Anyone but an administrator gets only the current one. */
    public ListBoxModel choices(String current) {
        StandardListBoxModel choices = new StandardListBoxModel();
        if (Jenkins.get().hasPermission(Jenkins.ADMINISTER)) {
            choices.includeEmptyValue()
                    .includeAs(
                            ACL.SYSTEM2,
                            Jenkins.get(),
                            StandardUsernamePasswordCredentials.class,
                            URIRequirementBuilder.fromUri(url).build());
        }
        return choices.includeCurrentValue(Util.fixNull(current));
    }
}
