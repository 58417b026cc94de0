package io.jenkins.plugins.gpuci.plugin.support;

import com.thoughtworks.xstream.core.JVM;
import java.lang.reflect.Field;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.jvnet.hudson.test.JavaNetReverseProxy2;

/**
 * The harness starts a proxy to the public update site, on all interfaces, and has no switch for it. {@link Controller}
 * does without; this spares the generated {@code InjectedTest} too, by filling the proxy's slot with one never started.
 * That is a JUnit 3 test, which no extension of Jupiter's would reach.
 */
public final class NoUpdateSiteProxy implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        try {
            Field instance = JavaNetReverseProxy2.class.getDeclaredField("INSTANCE");
            instance.setAccessible(true);
            instance.set(null, JVM.newReflectionProvider().newInstance(JavaNetReverseProxy2.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The harness keeps its proxy elsewhere now", e);
        }
    }
}
