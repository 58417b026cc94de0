package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Jenkinsfile as editors and people leave it does what the clean one does, or says why it cannot. */
class SavedFilesTest {
    private static final String CLEAN =
            """
            @Library('gpu-ci') _
            pipeline {
                agent any
                stages {
                    stage('Café') {
                        steps {
                            withCuda('12.1') {
                                sh '''
                                    echo déjà $CUDA_PATH
                                '''
                            }
                        }
                    }
                }
            }
            """;

    @TempDir
    Path scratch;

    static Stream<String> variants() {
        String shebang = "#!/usr/bin/env groovy\n";
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                "\uFEFF" + CLEAN,
                shebang + CLEAN,
                "\uFEFF" + (shebang + CLEAN).replace("\n", "\r\n"),
                CLEAN.strip(),
                CLEAN.replace("'12.1'", "12.1"),
                CLEAN.replace("'12.1'", "'v12.1'"),
                CLEAN.replace("'12.1'", "version: ' 12.1 '"));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void aVariantRunsLikeTheCleanFile(String variant) throws IOException {
        var run = LocalRun.script(variant, scratch).dryRun(Os.LINUX).run();
        assertThat(run.commands("Café"))
                .as(run.log())
                .containsExactly("\n" + " ".repeat(24) + "echo déjà $CUDA_PATH\n" + " ".repeat(20));
        assertThat(run.shellCalls().get(0).environment()).containsEntry("CUDA_PATH", "/gpu-ci/cuda-12.1");
    }

    @Test
    void aPastedNoBreakSpaceAndAnEmptyFileAreNamed() throws IOException {
        assertThat(LocalRun.script(CLEAN.replace("agent any", "agent\u00a0any"), scratch)
                        .run()
                        .log())
                .contains("line 3", "a no-break space");
        assertThat(LocalRun.script("\uFEFF\r\n", scratch).run().log()).contains("Jenkinsfile is empty", "FAILURE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void anotherEncodingIsNamedAsTheCause(String encoding) throws IOException {
        LocalRun run = LocalRun.script("", scratch);
        Files.writeString(scratch.resolve("project/Jenkinsfile"), CLEAN, Charset.forName(encoding));
        assertThat(run.run().log()).contains("is not UTF-8 text");
    }
}
