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
          <string>sm_80</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722565143</startTime>
    </wf.a.TimingAction>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>14</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
  </actions>
</Tag>