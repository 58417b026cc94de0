package io.jenkins.plugins.gpuci.cli.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.workflows.GithubServer;
import io.jenkins.plugins.gpuci.fixtures.workflows.GithubServer.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The real gh against a loopback server. */
@Tag("toolchains")
class PublishGithubReleaseTest {
    @TempDir
    Path scratch;

    @AutoClose
    final GithubServer github;

    PublishGithubReleaseTest() throws IOException {
        github = new GithubServer();
    }

    LocalRun publish(String content, String assets) throws IOException {
        LocalRun run = LocalRun.script(
                        """
                        node {
                            writeFile(file: 'out dir/a.tar.gz', text: '%s')
                            writeFile(file: 'b.zip', text: 'zip')
                            writeFile(file: 'b.zip.new', text: 'newer')
                            publishGithubRelease(repository: env.GH_REPO, credentialsId: 'token', tag: 'rel.1', commit: env.OF,
                                title: '-it\\'s $(this)', notes: 'Two\\nlines', prerelease: true, assets: %s)
                        }"""
                                .formatted(content, assets),
                        scratch)
                .hostEnv("HOME", scratch.toString())
                .env("OF", "abc")
                .credential("token", GithubServer.TOKEN);
        github.environment().forEach(run::hostEnv);
        return run;
    }

    LocalRun publish(String content) throws IOException {
        return publish(content, "['out dir/a.tar.gz', 'b.zip']");
    }

    void assertOneWholeRelease(LocalRun.Outcome outcome, String content) {
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(outcome.log()).doesNotContain(GithubServer.TOKEN);
        assertThat(github.release())
                .isEqualTo(Map.of(
                        "tag_name", "\"rel.1\"",
                        "target_commitish", "\"abc\"",
                        "prerelease", "true",
                        "draft", "false",
                        "name", "\"-it's $(this)\"",
                        "body", "\"Two\\nlines\""));
        assertThat(github.assets()).containsOnlyKeys("a.tar.gz", "b.zip");
        assertThat(github.assets().get("a.tar.gz")).asString(UTF_8).isEqualTo(content);
    }

    @Test
    void aSecondRunReplacesTheAssetsOnlyOnceItsOwnHaveArrived() throws IOException {
        assertOneWholeRelease(publish("first").run(), "first");
        github.failNextUpload(Fault.REFUSE);
        assertThat(publish("refused").run().result()).isEqualTo("FAILURE");
        assertThat(github.assets().get("a.tar.gz")).asString(UTF_8).isEqualTo("first");

        assertOneWholeRelease(publish("second").run(), "second");
    }

    @Test
    void replacingAnAssetLeavesAllOthersAlone() throws IOException {
        publish("", "['b.zip', 'b.zip.new']").run();
        assertThat(publish("", "'b.zip'").run().result()).isEqualTo("SUCCESS");
        assertThat(github.assets()).containsOnlyKeys("b.zip", "b.zip.new");
        assertThat(github.assets().get("b.zip.new")).asString(UTF_8).isEqualTo("newer");
    }

    @Test
    void aLaterRunClearsAwayAnInterruptedReplacement() throws IOException {
        publish("first").run();
        github.refuseNextRename();
        assertThat(publish("second").run().result()).isEqualTo("FAILURE");

        assertOneWholeRelease(publish("third").run(), "third");
    }

    @Test
    void anImmutableReleaseGetsItsAssetsFirstAndKeepsThem() throws IOException {
        github.makeReleasesImmutable();
        github.showDraftsLate();
        assertOneWholeRelease(publish("first").run(), "first");

        var again = publish("second").run();
        assertOneWholeRelease(again, "first");
        assertThat(again.log()).contains("keeps the b.zip that an earlier build of abc made");

        var ofAnotherCommit = publish("third").env("OF", "def").run();
        assertThat(ofAnotherCommit.result()).isEqualTo("FAILURE");
        assertThat(ofAnotherCommit.log()).containsPattern("Could not replace out dir/a.tar.gz: .*immutable release");
    }

    @Test
    void anImmutableReleaseOfABranchIsNotTakenForThisBuilds() throws IOException {
        github.makeReleasesImmutable();
        assertThat(publish("first").env("OF", "main").run().result()).isEqualTo("SUCCESS");
        assertThat(publish("second").env("OF", "main").run().result()).isEqualTo("FAILURE");
    }

    @ParameterizedTest
    @EnumSource(names = "REFUSE", mode = EnumSource.Mode.EXCLUDE)
    void anInterruptedUploadEndsWithOneWholeCopy(Fault fault) throws IOException {
        github.failNextUpload(fault);
        var outcome = publish("libraries").run();
        assertOneWholeRelease(outcome, "libraries");
        assertThat(outcome.log()).contains("trying again");
    }

    @Test
    void aRefusalIsNamedWithoutTheTokenAndLeavesADraftForTheNextRun() throws IOException {
        github.failNextUpload(Fault.REFUSE);
        var outcome = publish("libraries").run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log())
                .containsPattern("Could not upload out dir/a.tar.gz: HTTP 422.*quota exceeded for \\*{4}")
                .doesNotContain(GithubServer.TOKEN, "trying again");
        assertThat(github.release()).containsEntry("draft", "true");

        assertThat(publish("later").env("OF", "def").run().log())
                .contains("another commit left unfinished. Delete it.");
        assertOneWholeRelease(publish("libraries").run(), "libraries");
    }

    @Test
    void aDraftOfTheSameTagIsNamedAndLeftAlone() throws IOException {
        github.holdAPersonsDraft();
        var outcome = publish("libraries").run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()).contains("The tag rel.1 has a draft release").doesNotContain("Published");
        assertThat(github.release()).containsEntry("draft", "true");
        assertThat(github.assets()).isEmpty();
    }

    @Test
    void aWrongTokenIsNamed() throws IOException {
        var outcome = publish("libraries").credential("token", "expired").run();
        assertThat(outcome.log()).containsPattern("Could not create the release rel.1: .*401");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            ['b.zip', 'out dir/a.tar.gz'] | a.tar.gz: it is empty, which GitHub refuses (HTTP 422)
            ['b.zip', 'c.zip']            | c.zip: there is no such file
            ['b.zip', 'old/b.zip']        | Two assets are named b.zip
            '*.zip'                       | Name each asset in full
            """)
    void aBadAssetStopsItBeforeAnythingIsPublished(String assets, String message) throws IOException {
        assertThat(publish("", assets).run().log()).contains(message);
        assertThat(github.release()).isEmpty();
    }

    @Test
    void aPullRequestCannotPublish() throws IOException {
        assertThat(publish("libraries").env("CHANGE_ID", "7").run().log()).contains("A pull request never publishes");
        assertThat(github.release()).isEmpty();
    }
}
