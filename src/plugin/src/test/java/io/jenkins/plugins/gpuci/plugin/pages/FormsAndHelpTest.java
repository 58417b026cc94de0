package io.jenkins.plugins.gpuci.plugin.pages;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingRule;
import io.jenkins.plugins.gpuci.plugin.steps.GpuAgent;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import io.jenkins.plugins.gpuci.plugin.tools.steps.WithRocmStep;
import java.net.URL;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlLink;
import org.htmlunit.util.NameValuePair;
import org.jenkinsci.plugins.pipeline.modeldefinition.generator.AgentDirective;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

class FormsAndHelpTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Visitors visitors = new Visitors(controller);
    static JenkinsRule j;

    @BeforeAll
    static void connectAndSecure() throws Exception {
        j = controller.rule();
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 1), 2);
        visitors.admitAdminAndReader();
    }

    static String check(Class<?> form, String query) throws Exception {
        var request = new WebRequest(
                new URL(j.getURL(), "descriptorByName/" + form.getName() + "/check" + query), HttpMethod.POST);
        return visitors.as("admin").getPage(request).getWebResponse().getContentAsString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "1.5", "99999999999"})
    void aNumberThatWillNotDoIsRefusedAsItIsTypedAndAsItIsSaved(String typed) throws Exception {
        assertThat(check(GpuNodeProperty.class, "BuildsPerCard?value=" + typed)).contains("error", "whole number");
        assertThat(check(GpuBuildWrapper.class, "Count?value=" + typed)).contains("error", "whole number");

        var spare = new DumbSlave("spare", "/unused", new JNLPLauncher());
        spare.getNodeProperties().add(new GpuNodeProperty());
        j.jenkins.addNode(spare);
        var form = visitors.as("admin")
                .withJavaScriptEnabled(true)
                .goTo("computer/spare/configure")
                .getFormByName("config");
        form.setNoValidate(true);
        form.getInputByName("_.buildsPerCard").setValue(typed);
        var answer = j.submit(form).getWebResponse();
        assertThat(answer.getStatusCode()).isEqualTo(400);
        assertThat(answer.getContentAsString()).contains("Builds per card must be a whole number");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            Label?value=sm_80          | 1 node can supply 1 card
            Count?value=2&label=sm_80  | No node can supply 2 cards
            Label?value=gfx90a         | No node can supply 1 card
            Label?value=nvidai         | Did you mean
            Label?value=(sm_80         | error""")
    void aLabelIsHeldAgainstTheFleet(String typed, String hint) throws Exception {
        assertThat(check(GpuBuildWrapper.class, typed)).contains(hint);
    }

    @Test
    void aRulesLimitIsNotDroppedForBeingAFraction() throws Exception {
        assertThat(check(SharingRule.class, "MaxCards?value=1.5")).contains("error", "whole number");
        assertThat(check(SharingRule.class, "MaxCards?value=")).doesNotContain("error");
        var rule = new SharingRule("research");
        rule.setMaxCards(2);
        SharingConfiguration.get().setRules(List.of(rule));
        var form = visitors.as("admin")
                .withJavaScriptEnabled(true)
                .goTo("configure")
                .getFormByName("config");
        form.getInputByName("_.maxCards").setValue("1.5");
        assertThat(j.submit(form).getWebResponse().getStatusCode()).isEqualTo(400);
        assertThat(SharingConfiguration.get().getRules())
                .extracting(SharingRule::getMaxCards)
                .containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource({"version, 6.0.2, 12.1", "components, hipblas, cublas", "architectures, gfx90a, 80"})
    void rocmsHelpHasItsOwnExamples(String field, String own, String cudas) throws Exception {
        String help = "descriptor/" + WithRocmStep.class.getName() + "/help/" + field;
        assertThat(visitors.as("reader").goTo(help).asNormalizedText())
                .contains(own)
                .doesNotContain(cudas);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            0 | // The number of cards must be a whole number from 1 to 256 | agent { gpu { count 0 } }
            1 | gpuNode { // some block }                                   | agent { gpu { label 'gpu' } }""")
    void theGeneratorsWriteNeitherAStackTraceNorGpuTrue(String count, String snippet, String directive)
            throws Exception {
        var fields = Map.of("label", "", "count", count, "timeout", "0");
        assertThat(generate(
                        "pipeline-syntax/generateSnippet",
                        formOf(GpuNodeStep.class, fields).element("unit", "MINUTES")))
                .isEqualToNormalizingWhitespace(snippet);
        var agent = formOf(
                AgentDirective.class,
                Map.of("agent", formOf(GpuAgent.class, fields).element("retries", "1")));
        assertThat(generate("directive-generator/generateDirective", agent)).isEqualToNormalizingWhitespace(directive);
    }

    static JSONObject formOf(Class<?> type, Map<String, ?> fields) {
        return JSONObject.fromObject(fields).element("stapler-class", type.getName());
    }

    static String generate(String path, JSONObject form) throws Exception {
        var request = new WebRequest(new URL(j.getURL(), path), HttpMethod.POST);
        request.setRequestParameters(List.of(new NameValuePair("json", form.toString())));
        return visitors.as("admin").getPage(request).getWebResponse().getContentAsString();
    }

    @Test
    void theLibrarysHelpIsThereOnceBeforeAndAfterABuildHasPassed() throws Exception {
        var job = controller.pipeline("@Library('gpu-ci') _");
        for (int built = 0; built <= 1; built++) {
            var page = visitors.as("admin").goTo(job.getUrl() + "pipeline-syntax/globals");
            assertThat(page.querySelectorAll("#gpuPipeline + dd"))
                    .singleElement()
                    .satisfies(help -> assertThat(help.getTextContent()).contains("A project's whole pipeline"));
            j.buildAndAssertSuccess(job);
        }
    }

    @Test
    void theHelpOfEveryStepOfTheLibraryKeepsItsColumns() throws Exception {
        var link =
                visitors.as("admin").goTo("pipeline-syntax/globals").<HtmlLink>querySelector("link[href*=libraryHelp]");
        String style = link.getWebResponse(true).getContentAsString();
        assertThat(Checkout.root().resolve("vars").toFile().list((folder, name) -> name.endsWith(".txt")))
                .isNotEmpty()
                .allSatisfy(help -> assertThat(style).containsPattern("#" + help.replace(".txt", "\\b")))
                .allSatisfy(help -> assertThat(Checkout.root().resolve("vars/" + help))
                        .content()
                        .doesNotContainPattern(".{121}"));
        assertThat(visitors.as("admin").goTo("gpus/").asXml()).doesNotContain("libraryHelp");
    }
}
