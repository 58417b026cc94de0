package io.jenkins.plugins.gpuci.plugin.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import java.util.stream.Collectors;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** What a build's page says of its cells. */
final class CellRows {
    private CellRows() {}

    /** Such as "cuda-13: Failed in the build phase: the reason". */
    static List<String> of(Controller controller, WorkflowRun run) throws Exception {
        return page(controller, run.getUrl()).querySelectorAll("#gpu-ci-cells tbody tr").stream()
                .map(row -> row.querySelectorAll(".gpu-cell__name a, .gpu-cell__headline, .gpu-cell__reason").stream()
                        .map(DomNode::getTextContent)
                        .collect(Collectors.joining(": ")))
                .toList();
    }

    static HtmlPage page(Controller controller, String path) throws Exception {
        return controller.rule().createWebClient().withJavaScriptEnabled(false).goTo(path);
    }

    static String text(Controller controller, String path) throws Exception {
        return controller
                .rule()
                .createWebClient()
                .goTo(path, null)
                .getWebResponse()
                .getContentAsString();
    }

    static JsonNode json(Controller controller, String path) throws Exception {
        return new ObjectMapper().readTree(text(controller, path + "api/json"));
    }
}
