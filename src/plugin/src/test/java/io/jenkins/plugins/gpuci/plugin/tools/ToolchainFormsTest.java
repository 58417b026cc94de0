package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.tools.ToolchainYaml.EVERYTHING;
import static io.jenkins.plugins.gpuci.plugin.tools.ToolchainYaml.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.net.URL;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlFormUtil;
import org.htmlunit.html.HtmlSelect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainFormsTest {
    static final String SETTINGS = "io.jenkins.plugins.gpuci.plugin.tools.settings.";

    @RegisterExtension
    static final Controller controller = new Controller();

    static final ToolchainYaml yaml = new ToolchainYaml(controller);

    @AfterEach
    void removeTheTools() throws Exception {
        yaml.load(NOTHING);
    }

    @Test
    void everySettingSurvivesTheFormAndARestart() throws Exception {
        yaml.load(EVERYTHING);
        controller.rule().configRoundtrip();
        controller.restart();
        yaml.assertHasEverything();
    }

    @Test
    void aSecondMirrorOfOneKindIsMarkedInPlace() throws Exception {
        yaml.load("unclassified: {gpuToolchains: {mirrors: [{kind: cuda, url: 'http://a.invalid'},"
                + " {kind: cudnn, url: 'http://b.invalid'}]}}");
        var browser = controller.rule().createWebClient();
        var page = browser.goTo("configure");
        browser.waitForBackgroundJavaScript(10_000);
        String shown = ".gpu-ci-repeated:not(.jenkins-hidden)";
        assertThat(page.querySelectorAll(shown)).isEmpty();

        var second = (HtmlSelect) page.querySelectorAll("select[name='_.kind']").get(1);
        second.setSelectedAttribute("cuda", true);
        assertThat(page.querySelectorAll(shown)).hasSize(1);
        second.setSelectedAttribute("nccl", true);
        assertThat(page.querySelectorAll(shown)).isEmpty();
    }

    @Test
    void aRefusedFormChangesNothingAndAnEmptiedListIsEmpty() throws Exception {
        yaml.load(EVERYTHING);
        var browser = controller.rule().createWebClient().withThrowExceptionOnFailingStatusCode(false);
        HtmlForm form = browser.goTo("configure").getFormByName("config");
        form.getInputByName("_.sources").setValue("system");
        form.getInputByName("_.storeLimit").setValue("plenty");
        assertThat(HtmlFormUtil.submit(form, form.getButtonByName("Submit"))
                        .getWebResponse()
                        .getContentAsString())
                .contains("is not a size");
        yaml.assertHasEverything();

        form = browser.goTo("configure").getFormByName("config");
        form.querySelector("div.repeated-chunk[name=mirrors]").remove();
        controller.rule().submit(form);
        assertThat(ToolchainConfiguration.get().getMirrors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        SETTINGS + "ToolchainConfiguration/checkSources, vendor, nvidia, admin, reader",
        SETTINGS + "ToolchainConfiguration/checkStoreLimit, 50GB, 50, admin, reader",
        SETTINGS + "ToolchainMirror/checkUrl, http://mirror.invalid, mirror.invalid, admin, reader",
        SETTINGS + "PinnedChecksum/checkArchive, a.zip, '', admin, reader",
        "io.jenkins.plugins.gpuci.plugin.tools.steps.WithCudaStep/checkVersion, 12.1, twelve, reader, stranger",
        "io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller/checkComponents, cublas, a/b, reader, stranger"
    })
    void validationNeedsPostAndPermission(String endpoint, String good, String bad, String allowed, String denied)
            throws Exception {
        new Visitors(controller).admitAdminAndReader();
        assertThat(ask(allowed, HttpMethod.POST, endpoint, good).getContentAsString())
                .isEqualTo("<div/>");
        assertThat(ask(allowed, HttpMethod.POST, endpoint, bad).getContentAsString())
                .contains("error");
        assertThat(ask(allowed, HttpMethod.GET, endpoint, good).getStatusCode()).isIn(404, 405);
        assertThat(ask(denied, HttpMethod.POST, endpoint, good).getStatusCode()).isEqualTo(403);
    }

    static WebResponse ask(String user, HttpMethod method, String endpoint, String value) throws Exception {
        URL url = new URL(controller.rule().getURL(), "descriptorByName/" + endpoint + "?value=" + value);
        return controller.rule().createWebClient().withBasicApiToken(user).loadWebResponse(new WebRequest(url, method));
    }
}
