package io.jenkins.plugins.gpuci.plugin.pipeline;

import com.google.common.util.concurrent.ListenableFuture;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.Result;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A step's own context, to start one of Pipeline's steps on. A subclass changes what it must. */
@Restricted(NoExternalUse.class)
public abstract class ForwardingContext extends StepContext {
    private static final long serialVersionUID = 1L;

    protected abstract StepContext delegate();

    @Override
    public <T> T get(Class<T> key) throws IOException, InterruptedException {
        return delegate().get(key);
    }

    @Override
    public BodyInvoker newBodyInvoker() {
        return delegate().newBodyInvoker();
    }

    @Override
    public void onSuccess(Object result) {
        delegate().onSuccess(result);
    }

    @Override
    public void onFailure(@NonNull Throwable failure) {
        delegate().onFailure(failure);
    }

    @Override
    public boolean hasBody() {
        return delegate().hasBody();
    }

    @Override
    public boolean isReady() {
        return delegate().isReady();
    }

    @Override
    public ListenableFuture<Void> saveState() {
        return delegate().saveState();
    }

    @Override
    public void setResult(Result result) {
        delegate().setResult(result);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ForwardingContext that && delegate().equals(that.delegate());
    }

    @Override
    public int hashCode() {
        return delegate().hashCode();
    }
}
