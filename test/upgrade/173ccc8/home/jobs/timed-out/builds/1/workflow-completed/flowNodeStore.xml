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
          <startTime>1798722539292</startTime>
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
          <startTime>1798722539382</startTime>
        </wf.a.TimingAction>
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
          <startTime>1798722540400</startTime>
        </wf.a.TimingAction>
        <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
          <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" plugin="workflow-step-api@710.v3e456cc85233">
            <stackTrace>
              <trace>PluginClassLoader for gpu-ci//io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime.interruption(NoCardsInTime.java:22)</trace>
              <trace>PluginClassLoader for gpu-ci//io.jenkins.plugins.gpuci.plugin.steps.CardWait.lambda$start$0(CardWait.java:26)</trace>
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
                <uuid>30dec069-a50e-4f53-a33b-195819a15695</uuid>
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
                <io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime plugin="gpu-ci@1.1.0">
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
          <startTime>1798722540453</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>