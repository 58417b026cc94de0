package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.Result;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.run.build.TestResult;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** {@code junit}: reads test reports for the summary. A failed test makes the build unstable, as on Jenkins. */
record JunitStep(Build build) {
    void addTo(Steps steps) {
        steps.addEffect("junit", this::publish, "testResults", "allowEmptyResults", "skipPublishingChecks");
    }

    private void publish(Call call) throws IOException {
        Path directory = Steps.directory(build, call);
        if (build.request().dryRun()) {
            return;
        }
        List<TestResult> results = new ArrayList<>();
        for (String report : FileSets.match(directory, call.text("testResults"), "")) {
            results.addAll(read(directory.resolve(report)));
        }
        if (results.isEmpty() && !call.flag("allowEmptyResults")) {
            throw new StepFailure("junit found no test results in " + call.text("testResults"));
        }
        build.tests().addAll(results);
        if (results.stream().anyMatch(result -> result.status() == TestResult.Status.FAILED)) {
            build.scope().stage().worsen(Result.UNSTABLE);
            build.root().worsen(Result.UNSTABLE);
        }
    }

    private static List<TestResult> read(Path report) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            NodeList cases = parser.parse(report.toFile()).getElementsByTagName("testcase");
            return IntStream.range(0, cases.getLength())
                    .mapToObj(index -> result((Element) cases.item(index)))
                    .toList();
        } catch (ParserConfigurationException | SAXException unreadable) {
            throw new GpuCiException(report + " is not a JUnit report: " + unreadable.getMessage(), unreadable);
        }
    }

    private static TestResult result(Element test) {
        TestResult.Status status = has(test, "failure") || has(test, "error")
                ? TestResult.Status.FAILED
                : has(test, "skipped") ? TestResult.Status.SKIPPED : TestResult.Status.PASSED;
        return new TestResult(test.getAttribute("classname"), test.getAttribute("name"), status);
    }

    private static boolean has(Element test, String child) {
        return test.getElementsByTagName(child).getLength() > 0;
    }
}
