package io.jenkins.plugins.gpuci.plugin.forms;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingRule;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Browser;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A mistake in a form is told there, and costs nothing that was typed. */
@Tag("toolchains")
class MistakesTest {
    static final String SAVE = "button[name=Submit]";

    @RegisterExtension
    static final Controller controller = new Controller();

    @RegisterExtension
    static final Browser browser = new Browser(controller);

    @Test
    void twoRulesForOneFolder() throws Exception {
        SharingConfiguration.get().setRules(List.of(new SharingRule("team/nightly")));
        browser.open("manage/configure");
        browser.click("[data-field=path] .repeatable-add");
        String path = "[data-field=path] .repeated-chunk + .repeated-chunk [name='_.path']";
        browser.type(path, "/Team \u00bb Nightly/");
        assertHeldBack("An earlier rule is for this folder", "/Team \u00bb Nightly/");

        browser.retype(path, "team/release");
        save();
        assertThat(SharingConfiguration.get().getRules())
                .extracting(SharingRule::getPath)
                .containsExactly("team/nightly", "team/release");
    }

    @Test
    void aWrongHash() throws Exception {
        browser.open("manage/configure");
        browser.click("[data-field=archive] .repeatable-add");
        browser.type("[name='_.archive']", "a.zip");
        browser.type("[name='_.sha256']", "ab".repeat(32) + "\t");
        browser.await("!document.querySelector('[data-field=archive] .validation-error-area .error')");
        browser.type("[name='_.sha256']", "0");
        assertHeldBack("not a SHA-256", "ab".repeat(32) + "0");

        browser.retype("[name='_.sha256']", "cd".repeat(32));
        save();
        assertThat(ToolchainConfiguration.get().getChecksums())
                .extracting("sha256")
                .containsExactly("cd".repeat(32));
    }

    @Test
    void aToolsVersionInWords() throws Exception {
        browser.open("manage/configureTools/");
        browser.evaluate(
                "[...document.querySelectorAll('button')].find(add => add.innerText.includes('Add CUDA')).click()");
        browser.type(".repeated-chunk:has(.gpu-ci-checked) [name='_.name']", "cuda");
        browser.retype(".gpu-ci-checked [name='_.version']", "six");
        assertHeldBack("'six'", "six");
        assertThat(ExtensionList.lookupSingleton(CudaInstallation.DescriptorImpl.class)
                        .getInstallations())
                .isEmpty();
    }

    @Test
    void aJobsLabelCountsOnlyWhileItLeasesCards() throws Exception {
        var job = controller.rule().createFreeStyleProject();
        job.getBuildWrappersList().add(new GpuBuildWrapper());
        browser.open(job.getUrl() + "configure");
        browser.type(".gpu-ci-checked [name='_.label']", "(sm_80");
        assertHeldBack("(sm_80", "(sm_80");

        browser.click("input[name$=GpuBuildWrapper] + label");
        save();
        assertThat(job.getBuildWrappersList()).isEmpty();
    }

    static void assertHeldBack(String reason, String typed) throws Exception {
        browser.click(SAVE);
        assertThat(browser.evaluate("document.activeElement.value").asText()).isEqualTo(typed);
        assertThat(browser.evaluate("document.getElementById('notification-bar').textContent")
                        .asText())
                .contains("Not saved", reason);
        browser.await("getComputedStyle(document.getElementById('notification-bar')).visibility !== 'visible'");
    }

    static void save() throws Exception {
        browser.click(SAVE);
        browser.await("!location.pathname.includes('configure')");
    }
}
