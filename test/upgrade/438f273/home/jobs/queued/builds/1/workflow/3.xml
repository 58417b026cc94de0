<?xml version='1.1' encoding='UTF-8'?>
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
          <string>count</string>
          <int>2</int>
        </entry>
        <entry>
          <string>label</string>
          <string>nvidia</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798272144104</startTime>
    </wf.a.TimingAction>
    <io.jenkins.plugins.gpuci.plugin.lease.Claim plugin="gpu-ci@1.0-SNAPSHOT">
      <id>queued#1/3</id>
      <owner>queued#1</owner>
      <label>nvidia</label>
      <count>2</count>
      <description>2 cards matching &apos;nvidia&apos;</description>
      <since>1798272144110</since>
      <timeoutMillis>0</timeoutMillis>
      <enclosing/>
    </io.jenkins.plugins.gpuci.plugin.lease.Claim>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>10</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
  </actions>
</Tag>