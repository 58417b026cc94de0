<?xml version='1.1' encoding='UTF-8'?>
<hudson.model.Queue_-State>
  <items>
    <hudson.model.Queue_-BlockedItem>
      <actions/>
      <id>14</id>
      <task class="org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution$PlaceholderTask">
        <context class="io.jenkins.plugins.gpuci.plugin.steps.LeasingContext">
          <delegate class="org.jenkinsci.plugins.workflow.cps.CpsStepContext">
            <executionRef class="org.jenkinsci.plugins.workflow.job.WorkflowRun$Owner">
              <job>queued</job>
              <id>1</id>
            </executionRef>
            <id>3</id>
            <bodyHeads/>
            <body class="org.jenkinsci.plugins.workflow.cps.StaticBodyReference" resolves-to="org.jenkinsci.plugins.workflow.cps.HandleBodyReference">
              <id>1</id>
            </body>
            <threadId>0</threadId>
            <stepDescriptorId>io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep</stepDescriptorId>
          </delegate>
          <claim>
            <id>be4d6656-9526-42df-be48-6e2259d42731/3</id>
            <label>sm_80</label>
            <count>2</count>
            <description>2 cards matching &apos;sm_80&apos;</description>
            <since>1798722565147</since>
            <timeoutMillis>0</timeoutMillis>
            <enclosing/>
          </claim>
          <reserves>false</reserves>
        </context>
        <label>sm_80</label>
        <labelIsSelfLabel>false</labelIsSelfLabel>
        <runId>queued#1</runId>
      </task>
      <inQueueSince>1798722565147</inQueueSince>
      <buildableStartMilliseconds>1798722565151</buildableStartMilliseconds>
      <outer-class>queue</outer-class>
    </hudson.model.Queue_-BlockedItem>
    <hudson.model.Queue_-BuildableItem>
      <actions>
        <hudson.model.CauseAction>
          <causeBag class="linked-hash-map">
            <entry>
              <hudson.model.Cause_-LegacyCodeCause>
                <stackTrace>
                  <trace>hudson.model.Cause$LegacyCodeCause.&lt;init&gt;(Cause.java:138)</trace>
                  <trace>hudson.model.AbstractProject.scheduleBuild2(AbstractProject.java:843)</trace>
                  <trace>hudson.model.AbstractProject$scheduleBuild2.call(Unknown Source)</trace>
                  <trace>org.codehaus.groovy.runtime.callsite.CallSiteArray.defaultCall(CallSiteArray.java:47)</trace>
                  <trace>org.codehaus.groovy.runtime.callsite.AbstractCallSite.call(AbstractCallSite.java:116)</trace>
                  <trace>org.codehaus.groovy.runtime.callsite.AbstractCallSite.call(AbstractCallSite.java:128)</trace>
                  <trace>Script1.run(Script1.groovy:1)</trace>
                  <trace>groovy.lang.GroovyShell.evaluate(GroovyShell.java:574)</trace>
                  <trace>groovy.lang.GroovyShell.evaluate(GroovyShell.java:612)</trace>
                  <trace>groovy.lang.GroovyShell.evaluate(GroovyShell.java:583)</trace>
                  <trace>hudson.util.RemotingDiagnostics$Script.evaluateScript(RemotingDiagnostics.java:171)</trace>
                  <trace>hudson.util.RemotingDiagnostics$Script.call(RemotingDiagnostics.java:160)</trace>
                  <trace>hudson.util.RemotingDiagnostics$Script.call(RemotingDiagnostics.java:130)</trace>
                  <trace>hudson.remoting.LocalChannel.call(LocalChannel.java:47)</trace>
                  <trace>hudson.util.RemotingDiagnostics.executeGroovy(RemotingDiagnostics.java:125)</trace>
                  <trace>jenkins.model.Jenkins._doScript(Jenkins.java:4918)</trace>
                  <trace>jenkins.model.Jenkins.doScriptText(Jenkins.java:4883)</trace>
                  <trace>java.base/java.lang.invoke.MethodHandle.invokeWithArguments(MethodHandle.java:732)</trace>
                  <trace>org.kohsuke.stapler.Function$MethodFunction.invoke(Function.java:484)</trace>
                  <trace>org.kohsuke.stapler.Function$InstanceFunction.invoke(Function.java:497)</trace>
                  <trace>org.kohsuke.stapler.Function.bindAndInvoke(Function.java:218)</trace>
                  <trace>org.kohsuke.stapler.Function.bindAndInvokeAndServeResponse(Function.java:140)</trace>
                  <trace>org.kohsuke.stapler.MetaClass$12.doDispatch(MetaClass.java:686)</trace>
                  <trace>org.kohsuke.stapler.NameBasedDispatcher.dispatch(NameBasedDispatcher.java:61)</trace>
                  <trace>org.kohsuke.stapler.Stapler.tryInvoke(Stapler.java:800)</trace>
                  <trace>org.kohsuke.stapler.Stapler.invoke(Stapler.java:938)</trace>
                  <trace>org.kohsuke.stapler.Stapler.invoke(Stapler.java:721)</trace>
                  <trace>org.kohsuke.stapler.Stapler.service(Stapler.java:253)</trace>
                  <trace>Jenkins Main ClassLoader//jakarta.servlet.http.HttpServlet.service(HttpServlet.java:587)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHolder.handle(ServletHolder.java:780)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$ChainEnd.doFilter(ServletHandler.java:1668)</trace>
                  <trace>hudson.util.PluginServletFilter$1.doFilter(PluginServletFilter.java:204)</trace>
                  <trace>PluginClassLoader for metrics//jenkins.metrics.impl.MetricsFilter.doFilter(MetricsFilter.java:125)</trace>
                  <trace>hudson.util.PluginServletFilter$1.doFilter(PluginServletFilter.java:201)</trace>
                  <trace>jenkins.util.HttpServletFilter$1.doFilter(HttpServletFilter.java:77)</trace>
                  <trace>hudson.util.PluginServletFilter$1.doFilter(PluginServletFilter.java:201)</trace>
                  <trace>hudson.util.PluginServletFilter.doFilter(PluginServletFilter.java:207)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>jenkins.ErrorAttributeFilter.doFilter(ErrorAttributeFilter.java:29)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>hudson.security.csrf.CrumbFilter.doFilter(CrumbFilter.java:154)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>hudson.security.ChainedServletFilter2$1.doFilter(ChainedServletFilter2.java:94)</trace>
                  <trace>hudson.security.ChainedServletFilter2.doFilter(ChainedServletFilter2.java:111)</trace>
                  <trace>hudson.security.HudsonFilter.doFilter(HudsonFilter.java:173)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>org.kohsuke.stapler.UncaughtExceptionFilter.doFilter(UncaughtExceptionFilter.java:26)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>hudson.util.CharacterEncodingFilter.doFilter(CharacterEncodingFilter.java:86)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>org.kohsuke.stapler.DiagnosticThreadNameFilter.doFilter(DiagnosticThreadNameFilter.java:31)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>jenkins.security.SuspiciousRequestFilter.doFilter(SuspiciousRequestFilter.java:38)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.FilterHolder.doFilter(FilterHolder.java:202)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler$Chain.doFilter(ServletHandler.java:1638)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler.doHandle(ServletHandler.java:526)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.handle(ScopedHandler.java:127)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.security.SecurityHandler.handle(SecurityHandler.java:574)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.HandlerWrapper.handle(HandlerWrapper.java:124)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.nextHandle(ScopedHandler.java:197)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.SessionHandler.doHandle(SessionHandler.java:612)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.nextHandle(ScopedHandler.java:195)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ContextHandler.doHandle(ContextHandler.java:1045)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.nextScope(ScopedHandler.java:164)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.servlet.ServletHandler.doScope(ServletHandler.java:483)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.nextScope(ScopedHandler.java:162)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.SessionHandler.doScope(SessionHandler.java:589)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.nextScope(ScopedHandler.java:162)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ContextHandler.doScope(ContextHandler.java:966)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ScopedHandler.handle(ScopedHandler.java:125)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ContextHandler.handle(ContextHandler.java:1719)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.HttpChannel$RequestDispatchable.dispatch(HttpChannel.java:1565)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.HttpChannel.dispatch(HttpChannel.java:724)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.HttpChannel.handle(HttpChannel.java:512)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.ee9.nested.ContextHandler$CoreContextHandler$CoreToNestedHandler.handle(ContextHandler.java:3029)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.server.handler.ContextHandler.handle(ContextHandler.java:1071)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.server.handler.gzip.GzipHandler.handle(GzipHandler.java:611)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.server.Server.handle(Server.java:182)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.server.internal.HttpChannelState$HandlerInvoker.run(HttpChannelState.java:677)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.server.internal.HttpConnection.onFillable(HttpConnection.java:416)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.io.AbstractConnection$ReadCallback.succeeded(AbstractConnection.java:322)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.io.FillInterest.fillable(FillInterest.java:99)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.io.SelectableChannelEndPoint$1.run(SelectableChannelEndPoint.java:53)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy.runTask(AdaptiveExecutionStrategy.java:480)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy.consumeTask(AdaptiveExecutionStrategy.java:443)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy.tryProduce(AdaptiveExecutionStrategy.java:293)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy.run(AdaptiveExecutionStrategy.java:201)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread.run(ReservedThreadExecutor.java:311)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.QueuedThreadPool.runJob(QueuedThreadPool.java:981)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.doRunJob(QueuedThreadPool.java:1211)</trace>
                  <trace>Jenkins Main ClassLoader//org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.run(QueuedThreadPool.java:1166)</trace>
                  <trace>java.base/java.lang.Thread.run(Thread.java:840)</trace>
                </stackTrace>
              </hudson.model.Cause_-LegacyCodeCause>
              <int>1</int>
            </entry>
          </causeBag>
        </hudson.model.CauseAction>
      </actions>
      <id>17</id>
      <task class="hudson.model.FreeStyleProject">freestyle</task>
      <inQueueSince>1798722566345</inQueueSince>
      <buildableStartMilliseconds>1798722566353</buildableStartMilliseconds>
      <isPending>false</isPending>
    </hudson.model.Queue_-BuildableItem>
  </items>
  <properties>
    <entry>
      <string>jenkins.model.queue.QueueIdStrategy$DefaultStrategy</string>
      <long>17</long>
    </entry>
  </properties>
</hudson.model.Queue_-State>