package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import java.util.stream.Stream;
import org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** How the library's steps take their arguments in the sandbox. */
class LibraryCallsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static String log(Result expected, String script) throws Exception {
        return JenkinsRule.getLog(controller.build(expected, "@Library('gpu-ci') _\n" + script));
    }

    private static String refusals(Stream<String> calls) throws Exception {
        return log(
                Result.SUCCESS,
                String.join(
                        "\n",
                        calls.map(call -> "try { " + call + " } catch (IOException e) { echo \"refused: $e.message\" }")
                                .toList()));
    }

    @Test
    void aWrongFormShowsTheRightOne() throws Exception {
        assertThat(refusals(Stream.of(
                        "runCommand('echo hi')",
                        "gpuPipeline('12.1')",
                        "gpuPipeline(cuda: 13) { }",
                        "gpuPipeline(cuda: 13, buildType: ['Debug', 'Release'])",
                        "gpuPlacement(cdua: 13)")))
                .contains(
                        "such as ['echo', 'hi'], not 'echo hi'",
                        "as in gpuPipeline(cuda: '12.1')",
                        "gpuPipeline takes no block",
                        "gpuPipeline takes buildType as one text, not ['Debug', 'Release']",
                        "Did you mean 'cuda'?");
    }

    @Test
    void noStepAsksForAnApprovalWhateverItIsGiven() throws Exception {
        List<String> steps = Stream.of(Checkout.root().resolve("vars").toFile().list())
                .filter(file -> file.endsWith(".groovy"))
                .map(file -> file.replace(".groovy", ""))
                .toList();
        String log = refusals(steps.stream().map(step -> step + "('a', 2, 'c', 'd', 'e')"));
        assertThat(steps).allSatisfy(step -> assertThat(log).contains("refused: " + step + " "));
        assertThat(ScriptApproval.get().getPendingSignatures()).isEmpty();
    }

    @Test
    void theHelpersForStepsOfOnesOwnKeepTheirForms() throws Exception {
        log(
                Result.SUCCESS,
                """
                Closure hook = { 7 }
                Map got = checkOptions('mine', [a: hook, b: null, c: [$class: 'X']], [b: 2, c: null], ['a'])
                assert got.a.call() == 7 && got.b == 2 && got.c == [$class: 'X']
                assert checkOptions("m${1}", [:], [jobs: 4]) == [jobs: 4]
                assert splitList([12.10, "${13}; x"]) == ['12.10', '13', 'x'] && splitList(null) == []
                """);
    }

    @Test
    void whatJenkinsItselfWouldChokeOnIsRefusedByName() throws Exception {
        assertThat(refusals(Stream.of(
                        "gpuPipeline(null)",
                        "Map own = [:]; own.self = own; gpuPipeline(cuda: 13, definitions: own)",
                        "List all = []; all << all; cmakeProject(targets: all)")))
                .containsPattern("refused: gpuPipeline needs a (toolchain|name for null)")
                .contains(
                        "refused: gpuPipeline cannot take definitions: it is a list or a map that holds itself.",
                        "refused: cmakeProject cannot take targets");
    }
}
