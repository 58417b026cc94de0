package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The time that a cell's page takes to open at its first error, with a log of 200 MB and with one of 1 MB. */
@Tag("benchmark")
class CellLogBenchmarkTest {
    private static final int ROUNDS = 41;

    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void aLargeLogBesideASmallOne() throws Exception {
        controller.agent("plain", controller.newMachine(), 1);
        String small = pageOfACellThatLogs(10_000);
        String large = pageOfACellThatLogs(1_900_000);
        double[] ratios = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            ratios[round] = nanosToOpen(large) / nanosToOpen(small);
        }
        Arrays.sort(ratios);
        System.out.printf("A log of 200 MB opens in %.2f of the time of one of 1 MB.%n", ratios[ROUNDS / 2]);
    }

    private static String pageOfACellThatLogs(int linesOnEachSide) throws Exception {
        String script =
                """
                @Library('gpu-ci') _
                runCells(cells: [[name: 'a', label: 'plain']]) {
                    sh 'noise() { yes ptxas info : 0 bytes gmem, compiling an entry function | head -n %d; }; noise; echo "k.cu(7): error: oops"; noise; false'
                }""";
        return controller.rule().getURL()
                + controller
                        .build(Result.FAILURE, script.formatted(linesOnEachSide))
                        .getUrl() + "cells/a/";
    }

    private static double nanosToOpen(String page) throws Exception {
        long start = System.nanoTime();
        Matcher error = Pattern.compile("data-error=\"(\\d+)\"").matcher(get(page));
        assertThat(error.find()).isTrue();
        get(page + "excerpt?next=999999999&last=true&start=0&end=" + error.group(1));
        assertThat(get(page + "excerpt?next=999999999&end=999999999&start=" + error.group(1)))
                .contains("oops");
        return System.nanoTime() - start;
    }

    private static String get(String url) throws Exception {
        return IOUtils.toString(URI.create(url), StandardCharsets.UTF_8);
    }
}
