package io.jenkins.plugins.gpuci.plugin.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A controller's pages in a real Chromium. Register it in a static field, and tag the test {@code toolchains}. Each test
 * begins signed out at {@link #DESKTOP} width, and fails if a page's script has thrown. Elements are CSS selectors.
 */
public final class Browser implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    public static final int DESKTOP = 1280;
    public static final int PHONE = 390;
    private static final int HEIGHT = 800;

    private final Controller controller;
    private ChromeDriver driver;
    private int width;

    public Browser(Controller controller) {
        this.controller = controller;
    }

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        driver = new ChromeDriver();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        driver.devTools("Network.clearBrowserCookies", Map.of());
        setWidth(DESKTOP);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        driver.post("url", Map.of("url", "about:blank"));
        assertThat(driver.post("se/log", Map.of("type", "browser")))
                .as("uncaught errors of scripts")
                .noneMatch(entry -> entry.path("source").asText().equals("javascript")
                        && entry.path("level").asText().equals("SEVERE"));
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        if (driver != null) {
            driver.quit();
        }
    }

    /** A path from Jenkins's root, with no slash before it. */
    public void open(String path) throws Exception {
        driver.post("url", Map.of("url", new URL(controller.rule().getURL(), path).toString()));
    }

    /** To the harness's dummy realm, in which a user's name is also the password. */
    public void signIn(String user) throws Exception {
        open("login");
        type("#j_username", user);
        type("#j_password", user);
        click("form[name=login] button[type=submit]");
        await("!document.querySelector('#j_password') && document.readyState === 'complete'");
    }

    /** Emulated, since Chromium makes no window as narrow as a phone. */
    public void setWidth(int width) throws Exception {
        this.width = width;
        driver.devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    /** The value of JavaScript's last statement. A promise is awaited. */
    public JsonNode evaluate(String script) throws Exception {
        return driver.post("execute/sync", Map.of("script", "return eval(arguments[0])", "args", List.of(script)));
    }

    public void await(String expression) throws Exception {
        Controller.await(
                expression, () -> evaluate("Boolean(" + expression + ")").asBoolean());
    }

    /** As it is shown, without what is hidden. */
    public String text(String element) throws Exception {
        return evaluateOn(element, "element.innerText").asText();
    }

    public void click(String element) throws Exception {
        // At the window's edge it could be under Jenkins's header or a form's buttons.
        evaluateOn(element, "element.scrollIntoView({block: 'center', behavior: 'instant'})");
        driver.post(pathOf(element) + "/click", Map.of());
    }

    /** After what the field already holds. */
    public void type(String element, String text) throws Exception {
        driver.post(pathOf(element) + "/value", Map.of("text", text));
    }

    /** In place of what the field holds. */
    public void retype(String element, String text) throws Exception {
        evaluateOn(element, "element.focus(), element.select()");
        type(element, text);
    }

    public boolean scrollsSideways() throws Exception {
        return evaluate("document.documentElement.scrollWidth").asInt() > width;
    }

    private JsonNode evaluateOn(String element, String expression) throws Exception {
        String script = "const element = arguments[0]; return " + expression;
        return driver.post("execute/sync", Map.of("script", script, "args", List.of(find(element))));
    }

    private String pathOf(String element) throws Exception {
        return "element/" + find(element).elements().next().asText();
    }

    private JsonNode find(String element) throws Exception {
        return driver.post("element", Map.of("using", "css selector", "value", element));
    }
}
