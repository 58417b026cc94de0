package io.jenkins.plugins.gpuci.plugin.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Item;
import java.net.URL;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** What users see of a controller, in a browser that runs no script. */
public record Visitors(Controller controller) {
    /** Turns security on. {@code admin} may do anything, {@code reader} may read Jenkins but no job, and others nothing. */
    public void admitAdminAndReader() {
        controller.jenkins().setSecurityRealm(controller.rule().createDummySecurityRealm());
        controller
                .jenkins()
                .setAuthorizationStrategy(new MockAuthorizationStrategy()
                        .grant(Jenkins.ADMINISTER)
                        .everywhere()
                        .to("admin")
                        .grant(Jenkins.READ, Item.DISCOVER)
                        .everywhere()
                        .to("reader"));
    }

    public JenkinsRule.WebClient as(String user) {
        return controller
                .rule()
                .createWebClient()
                .withThrowExceptionOnFailingStatusCode(false)
                .withJavaScriptEnabled(false)
                .withBasicApiToken(user);
    }

    /** Of one element of a page. */
    public String text(String user, String path, String id) throws Exception {
        return as(user).goTo(path).getElementById(id).asNormalizedText();
    }

    public JsonNode json(String user, String path) throws Exception {
        return new ObjectMapper()
                .readTree(as(user).goTo(path + "api/json", "application/json")
                        .getWebResponse()
                        .getContentAsString());
    }

    public int status(String user, HttpMethod method, String path) throws Exception {
        return as(user).getPage(new WebRequest(new URL(controller.rule().getURL(), path), method))
                .getWebResponse()
                .getStatusCode();
    }
}
