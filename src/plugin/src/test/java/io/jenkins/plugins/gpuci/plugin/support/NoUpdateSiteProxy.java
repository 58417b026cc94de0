package io.jenkins.plugins.gpuci.plugin.support;

import com.thoughtworks.xstream.core.JVM;
import java.lang.reflect.Field;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.jvnet.hudson.test.JavaNetReverseProxy2;

/**
 * The harness starts a proxy to the public update site, on all interfaces, and has no switch for it. {@link Controller}
 * does without; this spares the generated {@code InjectedTest} too, by filling the proxy's slot with one never started.
 */
public final class NoUpdateSiteProxy implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) throws ReflectiveOperationException {
        Field instance = JavaNetReverseProxy2.class.getDeclaredField("INSTANCE");
        instance.setAccessible(true);
        instance.set(null, JVM.newReflectionProvider().newInstance(JavaNetReverseProxy2.class));
    }
}
