<?xml version="1.1" encoding="UTF-8"?>
<linked-hash-map>
  <entry>
    <string>2</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowStartNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds/>
        <id>2</id>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272136989</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>3</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>2</string>
        </parentIds>
        <id>3</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>timeout</string>
              <int>1</int>
            </entry>
            <entry>
              <string>unit</string>
              <string>SECONDS</string>
            </entry>
            <entry>
              <string>label</string>
              <string>amd</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272137095</startTime>
        </wf.a.TimingAction>
        <io.jenkins.plugins.gpuci.plugin.lease.Claim plugin="gpu-ci@1.0-SNAPSHOT">
          <id>timed-out#1/3</id>
          <owner>timed-out#1</owner>
          <label>amd</label>
          <count>1</count>
          <description>1 card matching &apos;amd&apos;</description>
          <since>1798272137101</since>
          <timeoutMillis>1000</timeoutMillis>
          <enclosing/>
        </io.jenkins.plugins.gpuci.plugin.lease.Claim>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>4</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>4</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>3</string>
        </parentIds>
        <id>4</id>
        <startId>3</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272138179</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" plugin="workflow-step-api@710.v3e456cc85233">
            <stackTrace>
              <trace>PluginClassLoader for gpu-ci//io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime.interruption(NoCardsInTime.java:19)</trace>
              <trace>PluginClassLoader for gpu-ci//io.jenkins.plugins.gpuci.plugin.steps.LeasingContext.onFailure(LeasingContext.java:44)</trace>
              <trace>PluginClassLoader for workflow-durable-task-step//org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution$CancelledItemListener.onLeft(ExecutorStepExecution.java:284)</trace>
              <trace>hudson.model.Queue$LeftItem.lambda$enter$0(Queue.java:2826)</trace>
              <trace>jenkins.util.Listeners.lambda$notify$0(Listeners.java:59)</trace>
              <trace>jenkins.util.Listeners.notify(Listeners.java:67)</trace>
              <trace>hudson.model.Queue$LeftItem.enter(Queue.java:2826)</trace>
              <trace>hudson.model.Queue$Item.cancel(Queue.java:2454)</trace>
              <trace>hudson.model.Queue$ItemList.cancel(Queue.java:2968)</trace>
              <trace>hudson.model.Queue.cancel(Queue.java:732)</trace>
              <trace>PluginClassLoader for gpu-ci//io.jenkins.plugins.gpuci.plugin.lease.QueuedRequests.lambda$resolve$5(QueuedRequests.java:158)</trace>
              <trace>jenkins.security.ImpersonatingScheduledExecutorService$1.run(ImpersonatingScheduledExecutorService.java:67)</trace>
              <trace>java.base/java.util.concurrent.Executors$RunnableAdapter.call(Executors.java:539)</trace>
              <trace>java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)</trace>
              <trace>java.base/java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask.run(ScheduledThreadPoolExecutor.java:304)</trace>
              <trace>java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)</trace>
              <trace>java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)</trace>
              <trace>java.base/java.lang.Thread.run(Thread.java:840)</trace>
            </stackTrace>
            <suppressedExceptions>
              <wf.a.ErrorAction_-ErrorId plugin="workflow-api@1384.vdc05a_48f535f">
                <stackTrace/>
                <suppressedExceptions class="empty-list"/>
                <uuid>95bb2eba-6f04-4bf6-b9ee-292c62f6f772</uuid>
              </wf.a.ErrorAction_-ErrorId>
            </suppressedExceptions>
            <result>
              <name>ABORTED</name>
              <ordinal>4</ordinal>
              <color>ABORTED</color>
              <completeBuild>false</completeBuild>
            </result>
            <causes class="java.util.Arrays$ArrayList">
              <a class="jenkins.model.CauseOfInterruption-array">
                <io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime plugin="gpu-ci@1.0-SNAPSHOT">
                  <need>1 card matching &apos;amd&apos;</need>
                </io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime>
              </a>
            </causes>
            <actualInterruption>false</actualInterruption>
          </error>
        </wf.a.ErrorAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>5</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowEndNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds>
          <string>4</string>
        </parentIds>
        <id>5</id>
        <startId>2</startId>
        <result>
          <name>ABORTED</name>
          <ordinal>4</ordinal>
          <color>ABORTED</color>
          <completeBuild>false</completeBuild>
        </result>
      </node>
      <actions>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" reference="../../../../../entry[3]/Tag/actions/wf.a.ErrorAction/error"/>
        </wf.a.ErrorAction>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272138301</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>