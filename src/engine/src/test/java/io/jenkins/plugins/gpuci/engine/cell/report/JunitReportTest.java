package io.jenkins.plugins.gpuci.engine.cell.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JunitReportTest {
    @TempDir
    Path folder;

    private Path report(String xml) throws IOException {
        return Files.writeString(folder.resolve("report.xml"), xml);
    }

    private static String failing(String output) {
        return "<testcase name='t'><failure message='m'/><system-out>" + output + "</system-out></testcase>";
    }

    @Test
    void bytesThatXmlForbidsAreReplaced() throws IOException {
        Path report = folder.resolve("report.xml");
        Files.writeString(
                report,
                "\u00EF\u00BB\u00BF<?xml version='1.0'?><testsuite>" + failing("a\033[1m\0\u00FFb&lt;<![CDATA[&]]>")
                        + "</testsuite>",
                StandardCharsets.ISO_8859_1);
        assertThat(JunitReport.read(report).get(0).output()).isEqualTo("a\uFFFD[1m\uFFFD\uFFFDb<&");
    }

    @Test
    void aReportAsPowerShellSavesItIsRead() throws IOException {
        String xml = "\uFEFF<?xml version='1.0' encoding='UTF-16'?><s>" + failing("é") + "</s>";
        Path report = Files.writeString(folder.resolve("report.xml"), xml, StandardCharsets.UTF_16LE);
        assertThat(JunitReport.read(report).get(0).output()).isEqualTo("é");
    }

    @Test
    void longOutputKeepsItsEndsAndSurvivesBeingWrittenAgain() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            String output = "first" + "x".repeat(random.nextInt(2)) + "😀".repeat(15_990 + random.nextInt(20) * round)
                    + "x".repeat(random.nextInt(2)) + "last";
            Path report = report("<testsuite>" + failing(output) + "</testsuite>");
            JunitReport.write(
                    report,
                    "a \"suite\"",
                    List.of(JunitReport.read(report).get(0).in("")));
            List<TestCase> once = JunitReport.read(report);
            assertThat(once.get(0).output())
                    .startsWith("first")
                    .endsWith("last")
                    .hasSizeLessThanOrEqualTo(32_000)
                    .doesNotContain("\uFFFD", "?");
            JunitReport.write(report, "a \"suite\"", List.of(once.get(0).in("")));
            assertThat(JunitReport.read(report)).isEqualTo(once);
        }
    }

    @Test
    void manyLoudTestsShareABudgetAndEachKeepsSomething() throws IOException {
        List<TestCase> tests = JunitReport.read(
                report("<testsuite>" + failing("x".repeat(20_000)).repeat(1200) + "</testsuite>"));
        assertThat(tests).hasSize(1200).allMatch(test -> test.output().length() > 300);
        assertThat(tests.stream().mapToInt(test -> test.output().length()).sum())
                .isLessThan(8_500_000);
    }

    @ParameterizedTest
    @CsvSource({
        "run,    completed,  2026-03-01T10:00:00.000, PASSED",
        "run,    skipped,    2026-03-01T10:00:00,     SKIPPED",
        "notrun, suppressed, 1970-01-01T00:00:00.000, SKIPPED",
        "run,    completed,  1970-01-01T01:00:00.000, SKIPPED",
        "run,    completed,  1969-12-31T16:00:00.000, SKIPPED"
    })
    void onlyAGoogleTestCaseThatRanHasPassed(String status, String result, String start, TestCase.Status expected)
            throws IOException {
        Path report =
                report("<testcase name='a' status='%s' result='%s' timestamp='%s'/>".formatted(status, result, start));

        assertThat(JunitReport.read(report)).extracting(TestCase::status).containsExactly(expected);
    }

    @Test
    void anEntityIsNeverResolved() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "text");
        Path report = report("<!DOCTYPE s [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><s>" + failing("&e;") + "</s>");
        assertThatThrownBy(() -> JunitReport.read(report)).isInstanceOf(GpuCiException.class);
    }

    @Test
    void aReportThatWasCutShortIsRefused() throws IOException {
        Path report = report("<testsuite><testcase name='a'/><testcase name='b'><system-out>ha");
        assertThatThrownBy(() -> JunitReport.read(report)).hasMessageContaining("report.xml is not a whole XML report");
    }
}
